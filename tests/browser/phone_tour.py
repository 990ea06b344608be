"""The pages of a night with phones. Bots stand in for most of the room."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.browser import hosting
from tests.support import remote

GUESTS = ["Bo", "Zoë", "Mateo", "Maximiliane Featherstone", "W" * 24]


def join(phone, code, name):
    phone.page.goto(f"/join/{code}/")
    phone.page.locator("#name").fill(name)
    phone.button("Join").click()
    phone.page.wait_for_selector("[data-socket$='=phone']", state="attached")


def ready_bots(bots, code):
    sockets = [bot.play(f"/ws/seats/{code}/play/") for bot in bots]
    for socket in sockets:
        socket.send("resume")
        socket.until(ready=True)
    return sockets


def phone_pages(tablet, television, phone, server, guests=GUESTS):
    with ExitStack() as cleanup:
        bots = [cleanup.enter_context(closing(remote.Visitor(server))) for _ in guests]
        yield from _pages(tablet, television, phone, bots, guests)


def _pages(host, television, phone, bots, guests):
    page = host.page
    page.goto("/contests/new/")
    yield "ways-in", host
    code = hosting.open_lobby(host)
    yield "lobby-empty", host
    television.page.goto(f"/tv/{code}/")
    phone.page.goto("/join/")
    yield "phone-code", phone
    for bot, name in zip(bots, guests, strict=True):
        bot.post(f"/join/{code}/", name=name)
    page.locator("#no-phone [name=players]").fill("Priya, Sam")
    host.button("Add").click()
    expect(page.locator("[data-guest]")).to_have_count(len(bots) + 2)
    phone.page.goto(f"/join/{code}/")
    phone.page.locator("main .fold").evaluate("fold => (fold.open = true)")
    yield "phone-join", phone
    join(phone, code, "Ana")
    phone.page.locator(".colours summary").click()
    yield "phone-seat-early", phone
    # Which colours are free depends on the tour's earlier parts.
    swatch = phone.page.locator(".colours button:enabled:not([aria-pressed])").first
    colour = swatch.get_attribute("class")
    swatch.click()
    expect(television.page.locator(f"#seated .{colour}", has_text="Ana")).to_be_visible()
    yield "phones-tv-lobby", television
    page.get_by_label(host.say("Family")).check()
    # The device remembers it from any contest that the tour has set up before.
    page.locator("[name=even_out]").uncheck()
    expect(page.locator(".minutes").last).not_to_be_empty()
    yield "lobby", host
    hosting.start(host)
    expect(phone.button("Ready")).to_be_enabled()
    yield "phone-your-turn", phone
    expect(hosting.show(host).locator(".wells .lane")).to_have_count(len(bots) + 2)
    yield "host-gathering", host
    yield from _race(host, television, phone, bots, code)

    phone.page.get_by_role("button", name="Sam").click()
    expect(phone.button("Ready")).to_be_enabled()
    yield "phone-lent", phone
    yield "host-show", host
    phone.button("Ready").click()
    phone.playing().place(2)
    end_turn(phone)
    hosting.skip_finale(host)
    yield "host-results", host
    expect(phone.page.locator(".result")).to_be_visible()
    yield "phone-finished", phone
    phone.link("Results and replays").click()
    expect(phone.page.locator("#seat-call")).to_be_visible()
    yield "phone-elsewhere", phone
    host.button("End the night").click()
    phone.page.goto(f"/join/{code}/")
    expect(phone.page.locator(".winners").first).to_be_visible()
    yield "phone-night-over", phone


def _race(host, television, phone, bots, code):
    sockets = ready_bots(bots[1:], code)
    host.button("Ready").click()
    expect(phone.page.locator("#hand-over .count")).to_be_visible()
    yield "host-count", host
    host.button("Wait for them").click()
    expect(phone.page.locator("#hand-over .count")).to_be_hidden()
    phone.button("Ready").click()
    expect(phone.page.locator("#said-ready")).to_be_visible()
    yield "phone-ready", phone
    expect(television.page.locator("[data-ready=true]")).to_have_count(len(bots) + 1)
    yield "phones-tv-gathering", television
    sockets += ready_bots(bots[:1], code)
    for number, socket in enumerate(sockets):
        socket.until(phase="playing")
        socket.place(12 + 4 * number)
    for device in [phone, host]:
        device.playing().place(3)
    yield "phone-playing", phone
    yield "host-beside", host
    for device in [phone, host]:
        end_turn(device)
    expect(phone.page.frame_locator("iframe").locator("#ranking li").first).to_be_attached()
    yield "phone-seat", phone
    with television.glimpsing("#cheers .shown"):
        for bot, sign in zip(bots, ["heart", "star", "flame", "laugh"] * 2, strict=False):
            feed = bot.open(f"/ws/nights/{code}/")
            feed.receive()
            feed.send("cheer", sign=sign)
    yield "phones-tv-wells", television
    remote.Visitor(bots[0].server).post(f"/join/{code}/", name="Priya")
    expect(host.button("Admit")).to_be_visible()
    yield "host-asked", host
    hosting.open_panel(host)
    hosting.person(host, "Bo")
    yield "host-panel", host
    host.button("Turn away").click()
    expect(host.button("Admit after all")).to_be_visible()
    host.link("Back to the contest").click()
    for socket in sockets:
        socket.command("end", "over")


def end_turn(device):
    if not device.result:
        device.end_turn()
