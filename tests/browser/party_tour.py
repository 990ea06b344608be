"""The pages of a party on phones. Bots stand in for most of the room."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.browser import hosting
from tests.browser.phone_tour import end_turn, join
from tests.support import remote

GUESTS = ["Bo", "Zoë", "Maximiliane Featherstone", "Mateo"]


def party_pages(host, television, phone, server):
    with ExitStack() as cleanup:
        bots = [cleanup.enter_context(closing(remote.Visitor(server))) for _ in GUESTS]
        yield from _pages(host, television, phone, bots)


def start_party(host, phone, bots):
    """Seats the phone as Ana and each bot under its name, and gives the night's code."""
    host.page.goto("/contests/new/")
    code = hosting.open_lobby(host)
    for name, bot in bots.items():
        bot.post(f"/join/{code}/", name=name)
    join(phone, code, "Ana")
    expect(host.page.locator("[data-guest]")).to_have_count(len(bots) + 1)
    expect(host.page.locator("[name=party]")).to_be_checked()
    hosting.start(host)
    return code


def _pages(host, television, phone, bots):
    code, screen = start_party(host, phone, dict(zip(GUESTS, bots, strict=True))), television.page
    screen.goto(f"/tv/{code}/")
    for number in range(1, 6):
        expect(screen.locator("#card .reached")).to_have_count(number)
        expect(phone.page.locator(".round-card")).to_be_visible()
        expect(phone.button("Ready")).to_be_enabled()
        sockets = [bot.play(f"/ws/seats/{code}/play/") for bot in bots]
        if number in {1, 3, 5}:
            yield f"party-card-{number}", television
            yield f"party-phone-card-{number}", phone
        if number == 3:
            yield "party-host-card", host
        for socket in sockets:
            socket.send("resume")
        phone.button("Ready").click()
        phone.playing()
        for place, socket in enumerate(sockets):
            socket.until(phase="playing")
            socket.place(3 + (3 * place + 5 * number) % 11)
        if number < 3:
            phone.place(2)
            yield f"party-phone-round-{number}", phone
            yield f"party-round-{number}", television
        end_turn(phone)
        for socket in sockets:
            socket.command("end", "over")
    hosting.skip_finale(host)
    yield "party-podium", host
    phone.link("Results and replays").click()
    yield "party-results", phone
    phone.page.locator(".party-rounds a").nth(len(bots) + 1).click()
    expect(phone.page.locator("#timeline")).to_be_visible()
    yield "party-replay", phone
