"""The pages of a night with phones. Bots stand in for most of the room."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tests.support import remote

GUESTS = ["Bo", "Zoë", "Mateo", "Priya", "Sam", "Maximiliane Featherstone", "W" * 24]


def join(phone, code, name):
    phone.page.goto(f"/join/{code}/")
    phone.page.locator("#name").fill(name)
    phone.button("Join").click()
    phone.page.wait_for_selector("#live", state="attached")


def invite_phones(tablet):
    """Gives the night's code."""
    tablet.button("Let phones join").click()
    tablet.page.wait_for_url("**/?phones")
    return tablet.page.locator("#phones b").last.inner_text()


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


def _pages(tablet, television, phone, bots, guests):
    page = tablet.page
    page.goto("/contests/new/")
    code = invite_phones(tablet)
    television.page.goto(f"/tv/{code}/")
    phone.page.goto("/join/")
    yield "phone-code", phone
    for bot, name in zip(bots, guests, strict=True):
        bot.post(f"/join/{code}/", name=name)
    expect(tablet.button("Admit")).to_have_count(len(bots))
    yield "phones-set-up-asking", tablet
    page.locator(".requests .primary").first.click()
    expect(page.locator(".seated bdi")).to_have_count(len(bots))
    phone.page.goto(f"/join/{code}/")
    phone.page.locator("main .fold").evaluate("fold => (fold.open = true)")
    yield "phone-join", phone
    join(phone, code, "Ana")
    yield "phone-waiting", phone
    expect(television.page.locator(".asking")).not_to_be_empty()
    yield "phones-tv-lobby", television
    tablet.link("Phones").click()
    tablet.button("Remove").first.click()
    expect(tablet.button("Admit again")).to_be_visible()
    yield "phones-page", tablet
    tablet.button("Admit again").click()
    expect(tablet.button("Admit again")).to_have_count(0)
    tablet.button("Admit").click()
    expect(phone.button("Heart")).to_be_visible()
    phone.page.locator(".colours summary").click()
    yield "phone-seat-early", phone
    # Which colours are free depends on the tour's earlier parts.
    swatch = phone.page.locator(".colours button:enabled:not([aria-pressed])").first
    colour = swatch.get_attribute("class")
    swatch.click()
    expect(television.page.locator(f"#seated .{colour}", has_text="Ana")).to_be_visible()
    tablet.link("Set up a contest").click()
    page.locator("[name=together]").check()
    page.locator("#options").evaluate("options => (options.open = true)")
    # The device remembers it from any contest that the tour has set up before.
    page.locator("[name=warm_up]").uncheck()
    page.locator("[name=turn_pieces]").fill("40")
    yield "phones-set-up", tablet
    tablet.button("Start the contest").click()
    expect(phone.button("Ready")).to_be_enabled()
    yield "phone-your-turn", phone

    sockets = ready_bots(bots[1:], code)
    phone.button("Ready").click()
    expect(phone.page.locator("#said-ready")).to_be_visible()
    expect(page.locator(".tag.good")).to_have_count(len(bots))
    yield "phone-ready", phone
    yield "phones-roll-call", tablet
    expect(television.page.locator("[data-ready=true]")).to_have_count(len(bots))
    yield "phones-tv-gathering", television
    sockets += ready_bots(bots[:1], code)
    phone.playing().place(3)
    phone.button("End my turn").click()
    phone.button("Yes, end it").click()
    for number, socket in enumerate(sockets):
        socket.until(phase="playing")
        socket.place(12 + 4 * number)
    sockets[0].command("pause", "paused")
    expect(phone.button("Heart")).to_be_visible()
    yield "phone-seat", phone
    for bot, sign in zip(bots, ["heart", "star", "flame", "laugh"] * 2, strict=False):
        feed = bot.open(f"/ws/nights/{code}/")
        feed.receive()
        feed.send("cheer", sign=sign)
    expect(television.page.locator("#cheers .shown").first).to_be_visible()
    yield "phones-tv-wells", television
    expect(page.locator(".tag.away")).to_have_count(1)
    yield "phones-playing", tablet
    tablet.link("End turn").first.click()
    yield "phones-ask-end-turn", tablet
    page.goto(page.url.replace("end-turn", "finish"))
    tablet.button("Finish the contest").click()
    expect(phone.link("Results and replays")).to_be_visible()
    yield "phone-finished", phone
