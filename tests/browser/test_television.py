from playwright.sync_api import expect

from tests.browser import tour

LONG_NAMES = [f"{'W' * 23}{letter}" for letter in "ABCDEFGM"]

UNREADABLE = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !inside || element.scrollWidth > element.clientWidth + 1;
}).map((element) => element.textContent)"""


def test_eight_long_names_who_all_tie_are_each_shown_whole(new_device, site):
    tablet, television = new_device(), new_device("television")
    code = tour.start_contest(tablet, LONG_NAMES)
    tablet.page.goto("/me/")
    television.page.goto(f"/tv/{code}/")
    for turns, parts in [(7, ".turn .fit, #score"), (1, "#podium li")]:
        tour.record_turns(site, code, [9] * turns)
        expect(television.page.locator('#ranking [data-rank="1"]')).to_have_count(
            7 if turns == 7 else 8
        )
        for screen in ["television", "television-720"]:
            television.resize(screen)
            television.wait_for(
                lambda p=parts: not television.page.evaluate(UNREADABLE, f"#ranking span, {p}")
            )
    expect(television.page.locator("#podium bdi")).to_have_text(LONG_NAMES)


def test_it_shows_names_as_typed_mends_its_connection_and_says_goodbye(new_device, proxy):
    tablet, television = new_device(), new_device("television", port=proxy.port)
    code = tour.start_contest(tablet, tour.AWKWARD_NAMES)
    television.page.goto(f"/tv/{code}/")
    expect(television.page.locator("#ranking bdi")).to_have_text(tour.AWKWARD_NAMES)
    proxy.stall()
    proxy.cut()
    expect(television.page.get_by_role("alert")).to_contain_text("Connection lost")
    tablet.page.goto(f"{tablet.page.url}tools/")
    tablet.page.get_by_label("Name", exact=True).first.fill("Ana")
    tablet.button("Rename").first.click()
    proxy.flow()
    expect(television.page.locator("#ranking bdi").first).to_have_text("Ana")
    expect(television.page.get_by_role("alert")).to_be_hidden()
    tablet.link("Close the contest").click()
    tablet.button("Close it").click()
    expect(television.page.get_by_text("This contest is closed")).to_be_visible()
