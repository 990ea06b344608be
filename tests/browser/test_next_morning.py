"""Everything that could crown the wrong winner happens, and the next morning all agree."""

import re

from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.test_contest import expect_ranking, play_turn

ELEVEN = "Ann, Ben, Cat, Dan, Eve, Fay, Kimm, Hal, Ida, Jo, Gus"


def record(site, code, *scores):
    site.python(f"""
from contests.models import Night
from tests.support import records
contest = Night.objects.get(code={code!r}).focus
for score in {scores}:
    records.play_turn(contest, score)
""")


def test_the_host_a_guest_and_the_admin_name_the_same_winner(new_device, site, wifi):
    tablet, laptop = new_device("tablet-sideways"), new_device("laptop", touch=False)
    page, admin = tablet.page, laptop.page
    screen, phone = new_device("television-720").page, new_device("phone", port=wifi.port)
    tour.sign_up(admin, "admin", re.search(r"/accounts/setup/\S+", site.output)[0])
    page.goto("/contests/new/")
    hosting.paste(page.get_by_label("Player 1"), ELEVEN)
    expect(page.get_by_label("Player 11")).to_have_value("Gus")
    code = hosting.start(tablet)
    for watcher in [screen, phone.page]:
        watcher.goto(f"/tv/{code}/")

    def play(recorded, name, score):
        """The last turn is played on the tablet."""
        expect(tablet.button("Ready")).to_be_visible()
        here = page.url
        page.goto("/me/")
        record(site, code, *recorded)
        page.goto(here)
        play_turn(tablet, name, score)
        tour.skip_finale(tablet)

    play([9, 8, 7, 6, 5], "Fay", 1)
    expect(screen.locator(".winner")).to_have_text(
        re.compile(r"Through to the final\s*Ann Ben\s*Next: Heat 2 of 2, with Kimm")
    )
    expect(screen.locator(".step")).to_have_count(0)
    tablet.button("Start heat 2").click()
    play([9, 8, 7, 6], "Gus", 1)
    tablet.button("Start the final").click()
    expect(tablet.button("Ready")).to_be_visible()
    hosting.open_panel(tablet)
    hosting.person(tablet, "Kimm").get_by_label("Name").fill("Kim")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="Kim", exact=True)).to_be_visible()
    tablet.link("Back to the contest").click()
    expect(screen.locator("#ranking bdi")).to_have_text(["Ann", "Kim", "Ben", "Hal"])
    play([9, 8, 2], "Hal", 1)
    final = page.url

    tablet.button("Play again").click()
    expect(screen.locator("#player h2")).to_have_text("Ann")
    expect(tablet.button("Ready")).to_be_visible()
    hosting.open_panel(tablet)
    hosting.unfold(tablet, "Wrap up")
    tablet.button("Discard the contest").click()
    expect(screen.get_by_role("heading", name="Ann wins")).to_be_visible()

    page.goto(final)
    admin.goto(f"/admin/contests/contest/{final.split('/')[-2]}/change/")
    admin.locator("#turns").get_by_role("link", name="Ledger").first.click()
    admin.locator("[name=reason]").fill("Somebody else had the tablet.")
    admin.get_by_role("button", name="Void").click()
    for results in [page, screen]:
        expect(results.get_by_role("heading", name="Kim wins")).to_be_visible()

    # The tablet has just reloaded, and may still be fetching its scripts.
    page.wait_for_load_state()
    wifi.stall()
    wifi.cut()
    assert site.terminate() == 0
    site.start()
    tablet.button("End the night").click()
    for ending in [page, screen]:
        expect(ending.get_by_role("heading", name="Kim wins the night")).to_be_visible()
    tablet.button("Carry on this night").click()
    expect(screen.get_by_role("heading", name="Kim wins", exact=True)).to_be_visible()

    site.python("from tests.support import records; records.jump(hours=25)")
    wifi.flow()
    for ending in [page, screen, phone.page]:
        expect(ending.get_by_role("heading", name="Kim wins the night")).to_be_visible()
    podium = ["1 Kim 1 11", "2 Ben 0 10", "3 Hal 0 9", "4 Ann 0 8"]
    tablet.link("Results and replays").click()
    expect_ranking(page.locator(".night-table tbody tr:nth-child(-n+4)"), podium)
    phone.link("Results and replays").click()
    with phone.page.expect_download() as download:
        phone.button("Save a picture").first.click()
    assert download.value.suggested_filename.endswith("-night.png")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    admin.goto("/admin/")
    expect(admin.locator("#nights h3")).to_contain_text("won by Kim")
