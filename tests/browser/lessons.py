"""Someone who has never played, reads nothing, and taps whatever is lit."""

from tests.browser.hands import Fingers


def follow_prompts(device, on_prompt=lambda words: None):
    """Until a row has gone. Gives the prompts' words, in order."""
    page, fingers, said = device.page, Fingers(device), []
    lit = page.locator(".lit:has(.pointer)")
    while not device.settle()["lines"]:
        assert device.state["phase"] == "playing", said
        words = page.locator("#prompt").text_content()
        if words and words not in said:
            said.append(words)
            on_prompt(words)
        if lit.count():
            fingers.press(lit)
            fingers.lift()
        page.wait_for_timeout(40)
    return said
