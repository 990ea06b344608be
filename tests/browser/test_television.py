from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.test_contest import begin_turn, earn, end_turn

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


def test_a_name_fits_beside_the_score_and_a_result_stays_up_before_the_podium(new_device, site):
    tablet, television = new_device(), new_device("television-720")
    screen = television.page
    code = tour.start_contest(tablet, ["Christopher", "Alexandra", "W" * 14])
    contest_url = tablet.page.url
    tablet.page.goto("/me/")
    tour.record_turns(site, code, [5, 9])
    screen.goto(f"/tv/{code}/")
    tablet.page.goto(contest_url)
    begin_turn(tablet, "W" * 14)
    earn(tablet, 10)
    expect(screen.locator("#score")).to_have_text("10")
    assert not screen.evaluate(UNREADABLE, ".turn .fit")

    # Noted as it happens, since it is on show for only a few seconds.
    screen.evaluate("""() => new MutationObserver(() => {
        const ranked = !document.querySelector('#ranking [data-rank="null"]');
        const text = document.querySelector(".turn").innerText.toLowerCase();
        if (ranked && document.body.dataset.view === "playing") window.lingered = text;
    }).observe(document.body, {subtree: true, childList: true})""")
    end_turn(tablet)
    expect(screen.locator("#podium")).to_be_visible()
    assert screen.evaluate("lingered").startswith("turn over")
    for page in [screen, tablet.page]:
        for name in ["Christopher", "Alexandra"]:
            word = page.locator(".podium").get_by_text(name)
            assert word.evaluate("word => word.getClientRects().length") == 1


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
