"""Fingers, keyboards and a clock, under a test's exact control."""

from playwright.sync_api import expect


class Fingers:
    """Real touch events, any number at once."""

    def __init__(self, device):
        self.device = device
        self.session = device.context.new_cdp_session(device.page)
        self.down = {}

    def _send(self, kind, fingers):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, target, finger=0):
        box = target.bounding_box()
        self.press_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, finger)

    def press_at(self, x, y, finger=0):
        self.down[finger] = (x, y)
        self._send("touchStart", self.down)

    def slide(self, dx, dy, finger=0):
        x, y = self.down[finger]
        for step in range(1, 7):
            self.down[finger] = (x + dx * step / 6, y + dy * step / 6)
            self._send("touchMove", self.down)

    def lift(self, finger=0):
        self._send("touchEnd", {finger: self.down.pop(finger)})

    def cancel(self):
        self.down.clear()
        self._send("touchCancel", {})


def press_key(device, key, code, **modifiers):
    """A key as any layout reports it, and too quick to repeat however busy the machine is.

    Gives whether the page left it to the browser.
    """
    return device.page.evaluate(
        """(init) => ["keydown", "keyup"].map((type) => document.body.dispatchEvent(
            new KeyboardEvent(type, {...init, bubbles: true, cancelable: true})))[0]""",
        {"key": key, "code": code, **modifiers},
    )


class Gamepad:
    """In the place of the browser's list, which no test can plug a real one into."""

    BOTTOM, RIGHT_FACE, START, UP, LEFT = 0, 1, 9, 12, 14

    def __init__(self, device, let_time_pass):
        self.page = device.page
        self.let_time_pass = let_time_pass
        device.context.add_init_script("window.pads = [null]; navigator.getGamepads = () => pads")

    def plug_in(self, mapping="standard"):
        self.page.evaluate(
            """(mapping) => {
                const buttons = Array.from({length: 17}, () => ({pressed: false}));
                pads[1] = {index: 1, connected: true, mapping, buttons, axes: [0, 0, 0, 0]};
                dispatchEvent(new Event("gamepadconnected"));
            }""",
            mapping,
        )
        expect(self.page.locator("[data-show=gamepad]:empty")).to_have_count(0)

    def unplug(self):
        self.page.evaluate("pads[1] = null; dispatchEvent(new Event('gamepaddisconnected'))")

    def hold(self, button, pressed=True):
        self.page.evaluate("([n, is]) => (pads[1].buttons[n].pressed = is)", [button, pressed])
        self.let_time_pass(8)

    def press(self, button):
        self.hold(button)
        self.hold(button, pressed=False)

    def lean(self, x, y):
        self.page.evaluate("(axes) => (pads[1].axes = axes)", [x, y])
        self.let_time_pass(8)
