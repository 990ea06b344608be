"""A party on one tablet. tests/browser/party_tour.py has one on phones."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser import hosting, tour

# How much of the lowest rows of the well has been painted on.
STACK_SHOWS = """() => {
    const {width, height} = well, top = Math.round(height * 0.8);
    if (!width) return false;
    const {data} = well.getContext("2d").getImageData(0, top, width, height - top);
    return data.filter((value, place) => place % 4 == 3 && value > 200).length > data.length / 16;
}"""
# The page itself looks, since the stack is lit only during the count.
WATCH_FOR_THE_STACK = f"""() => {{
    const look = () => (window.stackHasShown = ({STACK_SHOWS})()) || requestAnimationFrame(look);
    look();
}}"""


def test_two_play_a_party_on_one_tablet_and_take_its_story_home(new_device, site, tmp_path):
    tablet = new_device("tablet-sideways")
    page, show = tablet.page, hosting.show(tablet)
    page.goto("/contests/new/")
    expect(page.locator("[data-kinds] label:visible")).to_have_count(3)
    hosting.paste(page.get_by_label("Player 1"), "Ana, Bo")
    expect(page.get_by_label("Player 2")).to_have_value("Bo")
    page.locator("#presets label").first.tap()
    expect(page.locator("[name=even_out]")).to_be_hidden()
    code = hosting.start(tablet)
    site.python(f"""
from contests.models import Contest
dealt = ["together", "dark", "picture", "tidy", "race"]
Contest.objects.filter(night__code={code!r}).update(challenges=dealt)
""")

    expect(show.locator("#card h2")).to_have_text("Together")
    expect(show.locator("#card canvas")).to_have_attribute("data-shows", re.compile("shape"))
    tablet.button("Ready").click()
    tablet.playing().place(6)
    expect(page.locator("#chase")).to_have_text(f"{tablet.state['lines']} of 16 rows together")
    tablet.end_turn()
    expect(page.get_by_role("heading", name="Pass to Bo")).to_be_visible()
    tablet.button("Ready").click()
    tablet.playing().place(1)
    tablet.end_turn()

    expect(show.locator("#card h2")).to_have_text("In the dark")
    expect(page.locator(".pass")).to_contain_text("Your boost: everything you score counts")
    expect(show.locator("#ranking li", has_text="Bo")).to_contain_text(re.compile("[Bb]oost"))
    page.evaluate(WATCH_FOR_THE_STACK)
    tablet.button("Ready").click()
    tablet.wait_for(lambda: page.evaluate("stackHasShown"), "the stack")
    tablet.playing()
    tablet.wait_for(lambda: not page.evaluate(STACK_SHOWS), "the dark")
    tablet.place(1)
    total = int(tablet.settle()["figure"] * tablet.state["boost"] + 0.5)
    expect(page.locator("#score")).to_have_text(f"{total:,}")
    tablet.end_turn()

    tour.record_while_away(tablet, site, code, [3, 4, 5, 6, 2])
    expect(show.get_by_text("Last round: double points!")).to_be_visible()
    tour.record_while_away(tablet, site, code, [5, 9], then=f"/tv/{code}/results/")
    expect(page.locator(".party-rounds [data-well]")).to_have_count(5)
    with page.expect_download() as download:
        tablet.button("Save a picture").click()
    download.value.save_as(tmp_path / "party.png")
    assert Image.open(tmp_path / "party.png").height > 1000
