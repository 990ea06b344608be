"""Someone who has never played, reads nothing, and taps whatever is lit."""

from tests.browser.hands import Fingers

LIT = 'document.querySelector(".lit .pointer")?.parentElement.dataset.action'


def follow_prompts(device):
    """Until a row has gone."""
    page, fingers = device.page, Fingers(device)
    while not device.settle()["lines"]:
        assert device.state["phase"] == "playing"
        if lit := page.evaluate(LIT):
            fingers.press(page.locator(f".pad [data-action={lit}]"))
            fingers.lift()
        page.wait_for_timeout(40)
