"""Two members play today's round on a phone and a laptop, and a stranger beats a shared round."""

from playwright.sync_api import expect

from tests.browser.club_tour import fill_in_account

A_CLUB_OF_TWO = """
from datetime import timedelta
from django.utils import timezone
from contests.clubs import managing
from games.models import DailyRound
from tests.support import records
accounts = [records.account(name) for name in ["Ana", "Bo"]]
club = managing.found(accounts[0], "The whole family")
# A server follows a day that has been drawn, so midnight cannot fall within this test.
day = timezone.localdate() + timedelta(days=1)
terms = {"game": "drop", "speed": "normal", "seed": "tour"}
DailyRound.objects.create(day=day, challenge="dig", **terms)
before = DailyRound.objects.create(day=day - timedelta(days=7), challenge="tidy", **terms)
for account in accounts:
    member = club.members.create(name=account.username, key=account.username)
    account.account_links.create(member=member, agreed=True, shows_bests=account == accounts[0])
    records.first_try(account, 20, before)
    records.solo_session(account, 5, "drop")
"""
BESTS = "from games.models import PersonalBest as B; print(list(B.objects.values_list()))"


def end_round(device):
    device.button("Pause").click()
    device.button("End round").click()
    device.button("Yes, end it").click()
    return device.until(phase="over")["score"]


def sign_in_and_start(device, name):
    device.page.goto("/accounts/login/?next=/today/")
    fill_in_account(device.page, name)
    expect(device.link("Start")).to_be_visible()


def today_pages(phone, laptop, stranger, server):
    server.python(A_CLUB_OF_TWO)
    bests = server.python(BESTS)
    sign_in_and_start(phone, "Ana")
    yield "today", phone
    phone.link("Start").click()
    for _ in range(3):
        phone.playing().drop()
    phone.page.reload()
    expect(phone.button("Resume")).to_be_visible()
    assert (phone.state["placed"], phone.state["counts"]) == (3, True)
    yield "today-paused", phone
    phone.button("Resume").click()
    phone.playing()
    anas = end_round(phone)
    expect(phone.page.locator("#advice")).not_to_be_empty()
    yield "today-over", phone
    phone.link("See your result").click()
    phone.button("Copy").click()
    expect(phone.button("Copied")).to_be_visible()
    yield "today-results", phone

    phone.follow(phone.link("Watch the replay"))
    phone.button("Next covered gap").click()
    expect(phone.page.locator(".covered").first).to_be_visible()
    phone.box("Name to show, if any").fill("Maximiliane Featherstone")
    phone.button("Make a link").click()
    link = phone.page.locator("#shared-link").input_value()
    link = link[link.index("/shared/") :]
    yield "own-replay-results", phone
    stranger.page.goto(link)
    yield "not-yet", stranger

    sign_in_and_start(laptop, "Bo")
    laptop.button("Show my results").click()
    expect(laptop.page.locator(".club-today tbody")).to_contain_text(f"Ana{anas}")
    laptop.link("Start").click()
    laptop.playing().place(5)
    bos = end_round(laptop)
    laptop.link("See your result").click()
    yield "today-in-a-club", laptop
    phone.page.goto("/today/")
    phone.page.locator(".club-today").get_by_text(str(bos), exact=True).first.click()
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("Bo")
    yield "members-replay", phone

    stranger.link("Today's round").click()
    stranger.link("Start").click()
    end_round(stranger.playing())
    stranger.page.goto(link)
    yield "shared-replay", stranger
    stranger.state = {}
    stranger.link("Beat this").click()
    while stranger.playing().state["score"] <= anas:
        stranger.place(1)
    expect(stranger.page.locator("#chase")).to_have_class("ahead")
    lead = end_round(stranger) - anas
    expect(stranger.page.locator("#meaning")).to_contain_text(str(lead))
    yield "beaten", stranger
    assert server.python(BESTS) == bests

    phone.play("/practice/landslide/").button("Pause").click()
    yield "practice", phone
