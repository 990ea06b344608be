"""The pages of a party for a whole class, in teams. All but one of its phones are bots."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.browser import hosting
from tests.browser.phone_tour import end_turn, join
from tests.support import remote

TEAMS = ["Sales", "Research and development", "Support", "Warehouse"]
FIRST = ["Maximiliane", "Bo", "Zoë", "Mateo", "Priya", "Aleksandrina", "Sam", "Ida", "Raj"]
LAST = ["Featherstone", "Li", "Okonkwo"]
NAMES = [f"{first} {last}"[:24] for last in LAST for first in FIRST]
SHEET = "\n".join(f"{name}\t{TEAMS[number % 4]}" for number, name in enumerate(NAMES))
CUT_SHORT = "names => names.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"


def crowd_pages(host, television, phone, server):
    with ExitStack() as cleanup:
        bots = [cleanup.enter_context(closing(remote.Visitor(server))) for _ in NAMES]
        code = yield from _lobby(host, television, phone, bots)
        for number in [1, 2]:
            yield from _round(number, television, phone, bots, code)
    hosting.open_panel(host)
    hosting.unfold(host, "Deal and name the teams")
    yield "crowd-panel", host
    hosting.unfold(host, "Wrap up")
    host.link("Finish early").click()
    host.button("Finish the contest").click()
    yield from _ending(host, television, phone, code)


def _lobby(host, television, phone, bots):
    host.page.goto("/contests/new/")
    code = hosting.open_lobby(host)
    television.page.goto(f"/tv/{code}/")
    hosting.paste(host.page.locator("#no-phone [name=players]"), SHEET)
    expect(host.page.locator("[name=on]")).to_be_checked()
    for bot, name in zip(bots, NAMES, strict=True):
        bot.post(f"/join/{code}/", name=name)
    join(phone, code, "Ana")
    expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_text("Warehouse")
    phone.page.get_by_role("button", name="Support").click()
    expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_text("Support")
    yield "crowd-phone-teams", phone
    expect(television.page.locator("#seated li")).to_have_count(28)
    yield "crowd-tv-lobby", television
    expect(host.page.locator("[data-guest]")).to_have_count(28)
    yield "crowd-lobby", host
    hosting.start(host)
    return code


def _round(number, television, phone, bots, code):
    screen = television.page
    expect(screen.locator("#card .reached")).to_have_count(number)
    sockets = [bot.play(f"/ws/seats/{code}/play/") for bot in bots]
    for socket in sockets:
        socket.send("resume")
    if number == 1:
        yield f"crowd-card-{number}", television
    phone.button("Ready").click()
    phone.playing()
    for place, socket in enumerate(sockets):
        socket.until(phase="playing")
        socket.place(1 + (3 * place + 5 * number) % 7)
    expect(screen.locator(".wells canvas:visible")).to_have_count(4)
    expect(screen.locator("#marks li:visible")).to_have_count(28)
    expect(screen.locator("#teams li:visible bdi")).to_have_text(TEAMS)
    assert screen.locator("#teams bdi").evaluate_all(CUT_SHORT) == []
    if number == 2:
        yield "crowd-race", television
    end_turn(phone)
    expect(phone.page.locator("iframe")).to_have_count(0)
    for socket in sockets:
        socket.send("end")
    for socket in sockets:
        socket.until(phase="over")
        socket.connection.close()


def _ending(host, television, phone, code):
    screen = television.page
    expect(screen.locator("#ranking li")).to_have_count(8)
    expect(screen.locator("#teams b").first).to_be_visible()
    hosting.skip_finale(host)
    expect(screen.locator("#ranking")).to_be_visible()
    yield "crowd-podium", television
    expect(phone.page.locator(".result .winners")).to_have_count(2)
    expect(phone.page.locator(".result")).to_be_visible()
    yield "crowd-phone-result", phone
    host.button("End the night").click()
    expect(screen.locator(".of-the-night h2")).to_be_visible()
    yield "crowd-night-over", television
    phone.page.goto(f"/tv/{code}/results/")
    yield "crowd-results", phone
