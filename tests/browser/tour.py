"""Walks through every page of the product. The screenshots and the page checks both use it."""

import json
import re

from playwright.sync_api import expect

from tests.browser import hosting
from tests.browser.club_tour import club_pages
from tests.browser.crowd_tour import crowd_pages
from tests.browser.party_tour import party_pages
from tests.browser.phone_tour import phone_pages
from tests.browser.today_tour import today_pages
from tests.support.chromium import Device
from tests.support.services import SkippingCounts

PASSWORD = "correct horse"
FRIENDS = ["Ana", "Bo", "Zoë", "Mateo", "Priya", "Sam"]
AWKWARD_NAMES = [
    "W" * 24,
    "W" * 23 + "M",
    "عبد الرحمن بن محمد",
    "👨‍👩‍👧‍👦 The whole family",
    "<b>bold</b>",
    "Maximiliane Featherstone",
    "प्रिया शर्मा और अर्जुन वर्मा",
    "=1+1",
]
PARTS = ("solo", "contest", "night", "phones", "party", "crowd", "clubs", "today")
FAULT_PAGES = [
    "400",
    "403",
    "500",
    "accounts/locked_out",
    "errors/damaged",
    "errors/database_away",
]


def sign_up(page, name, path="/accounts/signup/"):
    page.goto(path)
    page.locator("[name=username]").fill(name)
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("/me/|/admin/"))


def start_contest(tablet, names, game="Block Fall", **fields):
    page = tablet.page
    page.goto("/contests/new/")
    for number, name in enumerate(names, start=1):
        tablet.box("Player %(number)s", number=number).fill(name)
    hosting.choose_game(tablet, game)
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(str(value))
    return hosting.start(tablet)


def record_turns(server, code, pieces):
    """Have the bot play the next turns, far faster than a browser could."""
    server.python(f"""
from contests.live import playing
from contests.models import Night
from tests.support import records, strategy
contest = Night.objects.get(code={code!r}).focus
for pieces in {pieces}:
    session = playing.due_turn(contest.pk, contest.night.host).session
    rules = contest.game, contest.speed, session.seed
    replay = strategy.well_played(*rules, pieces=pieces, challenge=session.challenge)
    records.store(session, replay)
""")


def record_while_away(device, server, code, pieces, then=None):
    """The page is loaded afterwards, so that it does not change under the test's next steps."""
    then = then or device.page.url
    device.page.goto("/healthz")
    record_turns(server, code, pieces)
    device.page.goto(then)


def skip_finale(device):
    """It may have run its course by now, so its button is not waited for."""
    page = device.page
    if "/tv/" not in page.url:
        hosting.skip_finale(device)
        return
    expect(page.locator(".winner")).to_be_visible()
    page.wait_for_load_state()
    page.locator("[data-skip]").evaluate("button => button.click()")
    expect(page.locator(".winner h2")).to_be_visible()


def solo_pages(device):
    for game, path in [("fall", "/"), ("drop", "/drop/")]:
        device.play(path).place(14)
        yield f"{game}-playing", device
        if device.state["phase"] == "playing":
            device.button("Pause").click()
        expect(device.button("Resume")).to_be_visible()
        yield f"{game}-paused", device
        device.button("Settings").click()
        yield f"{game}-settings", device
        if game == "fall":
            device.page.locator("#settings details").evaluate_all(
                "folds => folds.forEach((fold) => (fold.open = true))"
            )
            device.button("%(action)s: %(key)s", action=device.say("Hold"), key="C").click()
            yield "keys", device
        device.button("Done").click()
        device.button("End round").click()
        yield f"{game}-confirm", device
        device.button("Yes, end it").click()
        expect(device.button("Play again")).to_be_visible()
        device.page.locator("#figures summary").click()
        expect(device.page.locator(".summary")).to_be_visible()
        yield f"{game}-over", device
        device.page.goto(f"{path}how-to-play/")
        yield f"{game}-help", device


def account_pages(device, server):
    page = device.page
    for name in ["login", "signup"]:
        page.goto(f"/accounts/{name}/")
        yield name, device
    page.goto(re.search(r"/accounts/setup/\S+", server.output)[0])
    yield "first-admin", device
    page.locator("[name=username]").fill("host")
    device.box("Password").fill(PASSWORD)
    device.box("Password confirmation").fill("something else")
    device.button("Create the admin").click()
    expect(page.get_by_role("alert")).to_be_visible()
    yield "form-with-errors", device
    sign_up(page, "host", page.url)
    server.python("""
from games.models import User
from tests.support import records, strategy
for n in range(24):
    replay = strategy.well_played(["fall", "drop"][n % 2], seed=str(n), pieces=30 + n * 37 % 50 + n)
    records.solo_session(User.objects.get(), replay=replay)
records.solo_session("a script", replay=strategy.well_played(pieces=40, gap=5))
""")
    for name, path in [
        ("password", "/accounts/password/"),
        ("delete-account", "/accounts/delete/"),
        ("me", "/me/"),
    ]:
        page.goto(path)
        yield name, device
    device.link("Watch").first.click()
    page.wait_for_url("**/sessions/*/")
    device.box("Timeline").fill("30000")
    device.box("Timeline").press("ArrowRight")
    expect(device.box("Timeline")).to_have_value("32000")
    expect(page.locator("#score")).not_to_have_text("0")
    yield "replay", device


def error_pages(device, server):
    page = device.page
    page.goto("/nowhere/")
    yield "not-found", device
    page.goto("/accounts/logout/")
    yield "wrong-method", device
    page.goto("/contests/new/")
    device.box("Player %(number)s", number=1).fill("Ana")
    device.box("Player %(number)s", number=2).fill("Bo")
    page.locator("#set-up [name=csrfmiddlewaretoken]").evaluate("token => (token.value = 'stale')")
    device.button("Start the contest").click()
    expect(device.button("Send it again")).to_be_visible()
    yield "stale-form", device
    # These take a fault or a flood to reach, so the server is asked for their markup.
    rendered = server.python(f"""
import json
from django.template.loader import render_to_string
from django.utils import translation
translation.activate({device.language!r})
context = {{"cause": translation.gettext("The request is malformed.")}}
print(json.dumps({{name: render_to_string(name + ".html", context) for name in {FAULT_PAGES}}}))
""")
    for name, markup in json.loads(rendered).items():
        page.goto("/nowhere/")
        page.set_content(markup)
        yield f"error-{name.split('/')[-1]}", device


def contest_pages(tablet, television, server):
    tablet.page.goto("/contests/new/")
    yield "contest-setup", tablet
    code = start_contest(tablet, AWKWARD_NAMES, turn_minutes=20)
    contest_url = tablet.page.url
    television.page.goto("/tv/")
    yield "tv-code", television
    record_while_away(tablet, server, code, [60, 95, 60, 40, 75, 22])
    television.page.goto(f"/tv/{code}/")
    expect(tablet.button("Ready")).to_be_enabled()
    expect(television.page.get_by_role("heading", level=1)).to_be_visible()
    yield "eight-hand-over", tablet
    for name, device in [("tablet", tablet), ("tv", television)]:
        picker = device.page.locator(".languages:visible")
        picker.locator("summary").click()
        yield f"languages-{name}", device
        picker.evaluate("fold => (fold.open = false)")
    tablet.button("My controls").click()
    tablet.page.locator(".colours summary").click()
    yield "eight-colours", tablet
    tablet.page.locator(".colours .colour-8").click()
    expect(television.page.locator("#player.colour-8")).to_be_visible()
    expect(television.page.locator("[data-highlight]")).to_be_visible()
    yield "eight-tv-waiting", television
    tablet.button("Ready").click()
    tablet.playing().place(16)
    yield "eight-tv-live", television
    yield "eight-turn", tablet
    tablet.page.goto(f"{contest_url}tools/")
    hosting.unfold(tablet, "Move hosting to another device")
    hosting.unfold(tablet, "Show the link")
    hosting.person(tablet, AWKWARD_NAMES[0])
    yield "eight-tools", tablet
    link = tablet.box("Hosting link").input_value()
    television.page.goto(link)
    yield "eight-take-hosting", television
    television.page.goto(f"/tv/{code}/")
    tablet.link("Withdraw").first.click()
    yield "eight-ask-withdraw", tablet
    tablet.page.goto(f"{contest_url}tools/finish/")
    tablet.button("Finish the contest").click()
    skip_finale(tablet)
    expect(tablet.button("Play again")).to_be_visible()
    yield "eight-results", tablet
    skip_finale(television)
    yield "eight-tv-finale", television


def night_pages(tablet, television, server):
    page = tablet.page
    page.goto("/contests/new/")
    page.get_by_label(tablet.say("Family")).check()
    page.locator("[name=even_out]").check()
    hosting.paste(tablet.box("Player %(number)s", number=1), "Holm, Ida\nRao, Raj")
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "night-which-list", tablet
    tablet.button("Cancel").click()
    hosting.paste(
        tablet.box("Player %(number)s", number=1), "\n".join([*FRIENDS, *AWKWARD_NAMES[:5]])
    )
    page.locator("#options > summary").click()
    expect(page.get_by_text("(6 + 5)")).to_be_visible()
    yield "night-set-up", tablet
    code = hosting.start(tablet)

    def played(pieces):
        record_while_away(tablet, server, code, pieces)
        expect(hosting.show(tablet).locator("#ranking li").first).to_be_attached()

    def skip_warm_up():
        hosting.open_panel(tablet)
        tablet.button("Skip the warm-up for everyone").click()
        expect(tablet.button("Ready")).to_be_visible()

    played([12, 12])
    television.page.goto(f"/tv/{code}/")
    yield "night-warm-up", tablet
    tablet.button("Ready").click()
    expect(page.locator(".lit .pointer")).to_be_visible()
    yield "night-lesson", tablet
    yield "night-tv-warm-up", television
    page.goto(f"{page.url}tools/")
    hosting.person(tablet, "Mateo")
    tablet.button("Skip the warm-up").click()
    expect(page.locator("#notice")).to_contain_text("Mateo")
    tablet.link("Back to the contest").click()
    skip_warm_up()
    played([40, 22, 35, 15, 12, 18])
    yield "night-heat-results", tablet
    tablet.button("Start heat %(number)s", number=2).click()
    expect(tablet.button("Ready")).to_be_visible()
    skip_warm_up()
    played([30, 16, 38, 8, 11])
    tablet.button("Start the final").click()
    expect(tablet.button("Ready")).to_be_visible()
    hosting.open_panel(tablet)
    names = page.locator(".person:has([name=points]) summary bdi").all_text_contents()
    for name in names:
        box = hosting.person(tablet, name).locator("[name=points]")
        box.fill("200")
        box.press("Enter")
        expect(box).to_have_attribute("value", "200")
    yield "night-head-starts", tablet
    tablet.link("Back to the contest").click()
    expect(page.locator(".pass b", has_text="200")).to_be_visible()
    played([40, 40, 25])
    television.page.goto(f"/tv/{code}/")
    tablet.button("Ready").click()
    tablet.playing().place(3)
    yield "night-turn", tablet
    yield "night-tv-live", television
    page.goto(f"{page.url}tools/finish/")
    tablet.button("Finish the contest").click()
    skip_finale(tablet)
    tablet.link("Settle the tie with a play-off").click()
    yield "night-ask-play-off", tablet
    tablet.button("Start the play-off").click()
    expect(tablet.button("Ready")).to_be_visible()
    played([12, 20])
    yield "night-results", tablet
    television.page.reload()
    expect(television.page.locator("#tonight")).to_be_visible()
    yield "night-tv-table", television
    television.page.goto(f"/tv/{code}/results/")
    yield "night-take-home", television
    television.page.goto(f"/tv/{code}/")
    tablet.button("Play again").click()
    expect(tablet.button("Ready")).to_be_visible()
    hosting.open_panel(tablet)
    hosting.unfold(tablet, "Wrap up")
    yield "night-tools", tablet
    tablet.button("Discard the contest").click()
    expect(page.locator("#discarded")).to_be_visible()
    yield "night-page", tablet
    tablet.link("Back to the contest").click()
    hosting.open_panel(tablet)
    tablet.follow(tablet.link("Set up another contest"))
    for number, box in enumerate(page.locator("[name=players]").all()):
        box.fill(["Ana", "Priyah", ""][min(number, 2)])
    hosting.start(tablet)
    hosting.open_panel(tablet)
    hosting.person(tablet, "Priyah").locator("[name=new_name]").fill("Priya")
    page.keyboard.press("Enter")
    expect(tablet.button("Yes, merge them")).to_be_visible()
    yield "night-ask-merge", tablet
    tablet.button("Yes, merge them").click()
    hosting.unfold(tablet, "Wrap up")
    tablet.link("End the night").click()
    yield "night-ask-end", tablet
    tablet.button("End the night").click()
    expect(television.page.get_by_text(television.say("Thanks for playing."))).to_be_visible()
    yield "night-tv-goodbye", television
    expect(hosting.show(tablet).locator(".of-the-night")).to_be_visible()
    yield "night-ended", tablet
    tablet.link("Results and replays").click()
    yield "night-ended-results", tablet
    television.link("Results and replays").click()
    expect(television.button("Save a picture").first).to_be_visible()
    yield "night-ended-take-home", television
    tablet.link("Start a new night").click()
    tablet.link("Forget names").click()
    yield "night-regulars", tablet
    page.goto("/take-over/")
    tablet.button("Show a code on the server").click()
    expect(page.get_by_role("status")).to_be_visible()
    yield "night-take-over", tablet


def admin_pages(device):
    device.page.goto("/admin/")
    yield "admin-overview", device
    device.page.locator("#needs-a-look a").first.click()
    device.page.wait_for_url("**/change/")
    yield "admin-flagged", device
    device.page.goto("/admin/games/flag/")
    yield "admin-flags", device
    for model in ["games/gamesession", "contests/contest", "contests/night", "games/user"]:
        name = f"{model.split('/')[1].removeprefix('game')}s"
        device.page.goto(f"/admin/{model}/")
        yield f"admin-{name}", device
        device.page.locator("#result_list tbody th a").first.click()
        device.page.wait_for_url("**/change/")
        yield f"admin-{name[:-1]}", device


def every_page(browser, server, parts=PARTS, **options):
    """Yields each page's name and the device that shows it, until asked for the next."""
    for name, device in _pages(browser, server, parts, options):
        # The click that led here did not wait for its styles and scripts.
        device.page.wait_for_load_state()
        yield name, device


def _pages(browser, server, parts, options):
    def new_device(viewport, **more):
        device = Device(browser, server.port, viewport, **options, **more)
        if isinstance(server, SkippingCounts):
            device.end_counts = server.end_counts
        return device

    tablet, television = new_device("tablet-sideways"), new_device("television-720", touch=False)
    if "solo" in parts:
        yield from solo_pages(tablet)
        yield from error_pages(tablet, server)
    if "contest" in parts:
        yield from account_pages(tablet, server)
        yield from contest_pages(tablet, television, server)
        yield from admin_pages(tablet)
    if "night" in parts:
        yield from night_pages(tablet, television, server)
    if "phones" in parts:
        phone = new_device("phone")
        yield from phone_pages(tablet, television, phone, server)
        phone.context.close()
    for part in (each for each in ["party", "crowd"] if each in parts):
        laptop, phone = new_device("laptop"), new_device("phone")
        pages = party_pages if part == "party" else crowd_pages
        yield from pages(laptop, television, phone, server)
        for device in [laptop, phone]:
            device.context.close()
    if "clubs" in parts:
        hosts = [new_device("tablet"), new_device("laptop")]
        yield from club_pages(*hosts, television, server)
        for host in hosts:
            host.context.close()
    if "today" in parts:
        phone, laptop = new_device("phone"), new_device("laptop", touch=False)
        yield from today_pages(phone, laptop, tablet, server)
        for device in [phone, laptop]:
            device.context.close()
    for device in [tablet, television]:
        device.context.close()
