"""Fingers, keyboards and a clock, under a test's exact control."""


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
    """A key as another layout reports it. Gives whether the page left it to the browser."""
    return device.page.evaluate(
        """(init) => ["keydown", "keyup"].map((type) => document.body.dispatchEvent(
            new KeyboardEvent(type, {...init, bubbles: true, cancelable: true})))[0]""",
        {"key": key, "code": code, **modifiers},
    )
