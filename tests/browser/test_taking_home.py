"""Results that leave the screen: on paper, and as saved pictures."""

import pytest

NOTE_WRITING = """
    window.written = [];
    const {fillText} = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...where) {
        written.push(text);
        fillText.call(this, text, ...where);
    };
"""
SHARE_OF_WHITE = """async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => pixel === 0xffffffff).length / pixels.length;
}"""


@pytest.fixture(scope="module")
def results(site):
    """Of a night in which Ana and Bo end level, and the last contest gives it to Bo."""
    code = site.python("""
from tests.support.evening import Evening
from tests.support.local import Visitor
host = Visitor()
tied = Evening(host)
tied.do("withdraw", "Cy")
tied.play(5, 5)
Evening(host, ["Ana", "Bo"]).play(4, 3)
last = Evening(host, ["Ana", "Bo"])
last.play(2, 2)
last.do("play-off")
last.play(1, 2)
last.do("end-night")
print(last.contest.code)
""")
    return f"/tv/{code}/results/"


def test_the_sheet_is_white_when_backgrounds_are_printed(tablet, results):
    page = tablet.page
    page.goto(results)
    page.emulate_media(media="print")
    assert page.evaluate(SHARE_OF_WHITE, [*page.screenshot()]) > 0.8


def test_a_picture_says_what_the_page_says_of_ties_and_withdrawals(tablet, results):
    page, said = tablet.page, {}
    tablet.context.add_init_script(NOTE_WRITING)
    page.goto(results)
    remarks = {"It's a tie", "withdrew", "Decided by a play-off", "Decided by the last contest"}
    for name in ["night", "contest-1", "contest-2", "contest-3"]:
        with page.expect_download():
            page.locator(f"[data-picture={name}] [data-saves-picture]").click()
        said[name] = remarks.intersection(page.evaluate("written.splice(0)"))
    assert said == {
        "night": {"Decided by the last contest"},
        "contest-1": {"It's a tie", "withdrew"},
        "contest-2": set(),
        "contest-3": {"Decided by a play-off"},
    }
