"""Someone who has never played, reads nothing, and taps whatever is lit."""

from tests.browser.hands import Fingers

# Read in one go, since the prompt may change at any moment.
PROMPT = """[
    document.querySelector("#prompt").textContent,
    document.querySelector(".lit .pointer")?.parentElement.dataset.action,
]"""


def follow_prompts(device, on_prompt=lambda words: None):
    """Until a row has gone. Gives the prompts' words, in order."""
    page, fingers, said = device.page, Fingers(device), []
    while not device.settle()["lines"]:
        assert device.state["phase"] == "playing", said
        words, lit = page.evaluate(PROMPT)
        if words and words not in said:
            said.append(words)
            on_prompt(words)
        if lit:
            fingers.press(page.locator(f".pad [data-action={lit}]"))
            fingers.lift()
        page.wait_for_timeout(40)
    return said
