"""Three nights, forty days apart and hosted from two devices, and all of their club's pages."""

import re

from playwright.sync_api import expect

from tests.browser.hosting import start

PASSWORD = "correct horse"
CLUB = "👨‍👩‍👧‍👦 The whole family"
# A moment soon passes, and a busy machine could look too late.
NOTE_MOMENTS = """() => {
    const banner = document.querySelector("#moment");
    window.moments = [];
    const watcher = new MutationObserver(() => moments.push(banner.dataset.kind));
    watcher.observe(banner, {attributes: true});
}"""


def record_night(server, code, pieces):
    server.python(f"""
from contests.live import playing
from contests.models import Contest
from tests.support import records, strategy
contest = Contest.objects.get(night__code={code!r})
for pieces in {pieces}:
    session = playing.due_turn(contest.pk, contest.night.host).session
    records.store(session, strategy.well_played("fall", None, session.seed, pieces=pieces))
""")


def wait_forty_days(server):
    server.python("from tests.support import records; records.jump(days=40)")


def end_night(host, contest_url):
    host.page.goto(f"{contest_url}end-night/")
    host.button("End the night").click()
    host.link("Results and replays").click()


def play_out(host, server, pieces):
    code, url = start(host), host.page.url
    host.page.goto("/me/")
    record_night(server, code, pieces)
    end_night(host, url)


def name_players(host, names):
    host.page.goto("/contests/new/")
    for box, name in zip(host.page.locator("[name=players]").all(), names, strict=False):
        box.fill(name)


def fill_in_account(page, name):
    page.locator("[name=username]").fill(name)
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.keyboard.press("Enter")


def club_pages(tablet, laptop, stranger, server):
    page = tablet.page
    name_players(tablet, ["Ana", "Bo", "Maximiliane Featherstone", "Sam"])
    play_out(tablet, server, [3, 2, 1, 2])
    yield "club-offer", tablet
    tablet.link("Keep this night in a club").click()
    yield "club-keep-signed-out", tablet
    tablet.follow(tablet.link("Sign up"))
    fill_in_account(page, "Ana")
    tablet.box("The new club's name").fill(CLUB)
    tablet.button("Make the club").click()
    tablet.link("Share and manage").click()
    club_url, link = page.url.removesuffix("tools/"), page.locator("#link").input_value()
    wait_forty_days(server)
    stranger.page.goto(f"{link}tv/")
    yield "club-tv-between-nights", stranger

    laptop.page.goto("/accounts/login/?next=/contests/new/")
    fill_in_account(laptop.page, "Ana")
    for name in ["Bo", "Ana", "Sam"]:
        laptop.page.get_by_role("button", name=name, exact=True).click()
    yield "club-set-up", laptop
    code, contest_url = start(laptop), laptop.page.url
    expect(stranger.page.locator("#ranking")).to_contain_text(stranger.say("won last time"))
    yield "club-tv-welcome", stranger
    laptop.button("Ready").click()
    stranger.page.evaluate(NOTE_MOMENTS)
    laptop.playing().place(8)
    stranger.wait_for(lambda: "record" in stranger.page.evaluate("moments"), "the record")
    yield "club-tv-record", stranger
    laptop.page.goto("/me/")
    record_night(server, code, [30, 4, 9])
    end_night(laptop, contest_url)
    expect(stranger.page.locator("#tonight .points")).to_have_text(["18", "16", "16", "5"])
    yield "club-tv-season", stranger
    wait_forty_days(server)
    expect(stranger.page.locator(".between-nights")).to_be_visible()

    name_players(tablet, ["Zoë", "Sam", "Mateo", "Bo"])
    page.locator("#club").select_option("")
    play_out(tablet, server, [20, 12, 8, 3])
    tablet.link("Keep this night in a club").click()
    yield "club-keep", tablet
    page.locator("button[name=club]").click()
    page.get_by_label("Zoë").select_option(label="Ana")
    yield "club-match", tablet
    tablet.button("Save").click()
    expect(page.locator(".season .total")).to_have_text(["26", "24", "23", "6", "5"])
    expect(page.locator(".season li").first.locator(".nights b")).to_have_text(["10", "6", "10"])
    yield "club-page", tablet
    yield from _strangers_pages(stranger, link)

    page.goto(f"{club_url}tools/")
    yield "club-tools", tablet
    expect(tablet.link("Every result (CSV)")).to_have_attribute("href", re.compile(r"&zone=\w"))
    tablet.button("Agree").click()
    tablet.link("Begin the next season").click()
    yield "club-next-season", tablet
    tablet.button("Begin the season").click()
    page.locator("#champions .who").click()
    yield "club-member-for-owner", tablet
    tablet.link("Merge with another name").click()
    yield "club-merge", tablet
    stranger.page.goto("/me/")
    stranger.button("Show my results").click()
    yield "club-own-nights", stranger


def _strangers_pages(stranger, link):
    page = stranger.page
    page.goto(link)
    record = page.locator("#records .figure").inner_text()
    stranger.follow(stranger.link("Watch"))
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(f"Bo.*{record}"))
    page.locator("#next-piece").click()
    expect(page.locator("[data-show=placed]")).not_to_have_text("0")
    stranger.link("Results and replays").click()
    yield "club-night", stranger
    page.locator(".up").click()
    page.locator(".season .who", has_text="Sam").click()
    stranger.link("Sign in").click()
    stranger.follow(stranger.link("Sign up"))
    fill_in_account(page, "Sam")
    stranger.button("This is me").click()
    yield "club-member", stranger
