"""Guests' phones, in real browsers."""

from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.phone_tour import join
from tests.browser.test_contest import earn, expect_ranking, play_turn

FIVE = ["Ana", "Bo", "Cy", "Di", "Ed"]
# By the address under which the page has it, or this would be another copy of the module.
IS_UP_TO_DATE = """async () => {
    const {src} = document.querySelector("script[data-swaps]");
    const {follower} = await import(new URL("follow.js", src));
    return !follower.isAsking && follower.shown === follower.latest;
}"""


def mark(device):
    """A reload would wipe this."""
    device.page.evaluate("window.stillHere = true")
    return lambda: device.page.evaluate("window.stillHere")


def test_five_phones_and_a_tablet_play_all_at_once_through_every_mishap(new_device, site, wifi):
    tablet, television = new_device("tablet-sideways"), new_device("television-720", touch=False)
    page, screen = tablet.page, television.page
    page.goto("/contests/new/")
    page.get_by_label("Player 1").fill("Gran")
    code = hosting.open_lobby(tablet)
    screen.goto(f"/tv/{code}/")
    phones = {n: new_device("phone", port=wifi.port if n == "Bo" else None) for n in FIVE}
    phones["Ed"].page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, area, { get() { throw new Error("private"); } });"""
    )
    for name, phone in phones.items():
        join(phone, code, name)
    expect(screen.locator("#seated li")).to_have_text(["Gran", *FIVE])
    never_reloaded = mark(phones["Ana"])
    hosting.choose_kind(tablet, "Classic")
    hosting.choose_game(tablet, "Block Drop")
    page.get_by_label("Slow", exact=True).check()
    hosting.start(tablet)

    for phone in phones.values():
        phone.button("Ready").click()
    for phone in phones.values():
        expect(phone.page.locator("#said-ready")).to_be_visible()
    # Gran has stepped out, so she plays afterwards.
    hosting.run_out_the_count(site)
    for points, phone in enumerate(phones.values(), start=1):
        earn(phone.playing(), points)
    expect(screen.locator(".wells .lane:visible .total span")).to_have_text(list("12345"))
    expect(screen.locator("#ranking bdi")).to_have_text([*FIVE[::-1], "Gran"])

    # Bo's phone sleeps, and Cy's browser forgets its cookie.
    wifi.stall()
    with site.minding_silence():
        expect(screen.locator(".wells .cover").nth(1)).to_have_text("Paused")
    phones["Cy"].context.clear_cookies()
    phones["Cy"].page.goto(f"/join/{code}/")
    phones["Cy"].page.get_by_text("I had joined already").click()
    phones["Cy"].button("Cy").click()
    tablet.button("Admit").click()
    expect(phones["Cy"].button("Resume")).to_be_visible()
    wifi.flow()
    expect(phones["Bo"].button("Resume")).to_be_visible()

    assert site.terminate() == 0
    site.start()
    for phone in phones.values():
        phone.button("Resume").click()
    for points, phone in zip([9, 8, 3, 4, 6], phones.values(), strict=True):
        earn(phone.playing(), points)
        phone.end_turn()
        if points == 9:
            # A screen that has yet to come back after the restart would miss the cheer.
            expect(screen.locator(".wells .lane:visible .total span").first).to_have_text("9")
            with television.glimpsing("#cheers .shown.colour-1") as cheers:
                phone.button("Star").click()
            assert cheers == ["Ana"]
    play_turn(tablet, "Gran", 5)
    ranking = ["1 Ana 9", "2 Bo 8", "3 Ed 6", "4 Gran 5", "5 Di 4", "6 Cy 3"]
    hosting.skip_finale(tablet)
    for finale in [hosting.show(tablet), screen]:
        expect_ranking(finale.locator("#ranking li"), ranking)
    expect(phones["Ana"].page.locator(".result")).to_contain_text("place 1 of 6, with a score of 9")
    assert never_reloaded()


def test_turns_come_by_push_to_the_tablet_and_a_phone_each_in_its_own_language(new_device):
    tablet, phone = new_device("tablet-sideways"), new_device("phone")
    television, page = new_device("television-720", touch=False), tablet.page
    code = tour.start_contest(tablet, ["Ana", "Bo", "Cy", "Di"], game="Block Drop")
    television.page.goto(f"/tv/{code}/")
    never_reloaded = [mark(tablet)]
    phone.page.add_init_script("navigator.vibrate = () => (window.called = true)")
    phone.page.goto(f"/join/{code}/")
    phone.button("Bo").click()
    tablet.button("Admit").click()
    phone.page.locator(".seat").wait_for()
    phone.page.get_by_label("Language").click()
    phone.button("Deutsch").click()
    phone.language = "de"
    expect(phone.page.get_by_text(phone.say("You are next!"))).to_be_visible()
    never_reloaded += [mark(phone)]
    expect(phone.page.frame_locator("iframe").locator("#ranking li")).to_have_count(4)

    play_turn(tablet, "Ana", 1)
    expect(page.get_by_role("heading", name="Bo is up, on their phone")).to_be_visible()
    expect(television.page.locator("#player .cover")).to_have_text("Bo is up. Pick up your phone!")
    expect(phone.button("Ready")).to_be_enabled()
    assert phone.page.evaluate("window.called")
    phone.button("Ready").click()
    earn(phone.playing(), 2)
    expect(phone.page.locator("#chase")).to_have_text("Platz 1: 1 vor Ana")
    phone.end_turn()
    expect(page.get_by_role("heading", name="Pass to Cy")).to_be_visible()
    expect(phone.button("Heart")).to_be_visible()

    expect(hosting.show(tablet).locator("[data-highlight]")).to_be_attached()
    expect(phone.page.frame_locator("iframe").locator("[data-highlight]")).to_be_attached()

    # Opening a turn changes the night, for which the pages fetch themselves once more.
    expect(tablet.button("Ready")).to_be_enabled()
    for device in [tablet, phone]:
        device.wait_for(lambda each=device: each.page.evaluate(IS_UP_TO_DATE), "the last fetch")

    # Longer than any of the pages' timers, so polling would show.
    asked = []
    for device in [tablet, phone]:
        device.page.on("request", lambda request: asked.extend([request.url]))
    page.wait_for_timeout(5000)
    assert asked == []
    assert all(check() for check in never_reloaded)


def test_a_turn_leaves_nothing_behind_and_the_next_may_be_in_another_language(new_device, site):
    tablet = new_device("tablet-sideways")
    code = tour.start_contest(tablet, list("ABCDEFG"))
    site.python(f"""
from contests.models import Person
Person.objects.filter(night__code={code!r}, name="F").update(language="fr")
""")
    tools, page, counts = tablet.context.new_cdp_session(tablet.page), tablet.page, []
    tools_url = f"{page.url}tools/postpone/"

    def postpone():
        token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        form = {"turn": tablet.state["turn"], "csrfmiddlewaretoken": token}
        page.evaluate(
            "([url, form]) => fetch(url, {method: 'POST', body: new URLSearchParams(form)})",
            [tools_url, form],
        )

    def count():
        tools.send("HeapProfiler.collectGarbage")
        return tools.send("Memory.getDOMCounters")

    for name in "ABCDEFG":
        tablet.until(player=name)
        tablet.language = "fr" if name == "F" else "en"
        page.wait_for_function("() => !document.querySelector('#ready').disabled")
        assert page.evaluate("gettext('In the lead!')") == tablet.say("In the lead!")
        expect(hosting.show(tablet).locator("#player h2")).to_have_text(name)
        counts.append(count())
        if name != "G":
            postpone()
    # A request that is on its way has listeners too, but only a leak keeps them.
    tablet.wait_for(lambda: count()["jsEventListeners"] <= counts[1]["jsEventListeners"], counts)
    assert count()["nodes"] < 1.5 * counts[1]["nodes"]


def test_joining_loses_nothing_that_either_side_is_typing(new_device):
    tablet, phone = new_device("tablet-sideways"), new_device("phone")
    page = tablet.page
    page.goto("/contests/new/")
    code = hosting.open_lobby(tablet)
    box = tablet.box("No phone? Type your name")
    box.fill("Gran")
    phone.page.goto(f"/join/{code}/")
    phone.page.locator("#name").fill("Anna")
    phone.page.get_by_label("Language").click()
    phone.button("Deutsch").click()
    phone.language = "de"
    expect(phone.button("Join")).to_be_visible()
    expect(phone.page.locator("#name")).to_have_value("Anna")
    phone.button("Join").click()
    expect(page.locator("[data-guest]")).to_have_text(["Anna"])
    expect(box).to_have_value("Gran")

    box.press("Enter")
    expect(box).to_be_empty()
    tablet.follow(tablet.link("Pass this device round"))
    page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Gran")
    hosting.start(tablet)
    expect(phone.page.get_by_role("heading", name="Du bist dran, Ana")).to_be_visible()


def test_a_hidden_tab_takes_no_turn_and_a_closed_door_opens_again(new_device):
    tablet, phone = new_device("tablet-sideways"), new_device("phone")
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    hosting.open_panel(tablet)
    hosting.unfold(tablet, "Phones and screens")
    tablet.button("Stop joining").click()
    expect(tablet.button("Stop joining")).to_have_attribute("aria-pressed", "true")
    phone.page.goto(f"/join/{code}/")
    expect(phone.page.get_by_text("The host has stopped")).to_be_visible()
    tablet.button("Let them in").click()
    phone.button("Ana").click()
    expect(phone.button("Ready")).to_be_enabled()

    hidden, sockets = phone.context.new_page(), []
    hidden.add_init_script("Object.defineProperty(document, 'hidden', {get: () => !window.seen})")
    hidden.on("websocket", lambda socket: sockets.append(socket.url))
    hidden.goto(f"/join/{code}/")
    phone.button("Ready").click()
    phone.playing()
    assert [each for each in sockets if "/play/" in each] == []
    hidden.evaluate("window.seen = true; document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.page.get_by_role("heading", name="This game has moved on")).to_be_visible()


def test_the_show_is_fetched_again_if_it_does_not_come(tablet):
    tablet.page.route("**/?framed*", lambda route: route.abort(), times=1)
    tour.start_contest(tablet, ["Ana", "Bo"])
    expect(hosting.show(tablet).locator("#ranking bdi")).to_have_text(["Ana", "Bo"])


def test_a_turn_goes_between_the_tablet_and_a_phone_only_when_someone_asks(new_device):
    tablet, phone = new_device("tablet-sideways"), new_device("phone")
    join(phone, tour.start_contest(tablet, ["Ana", "Bo"]), "Ana")
    tablet.button("Admit").click()
    expect(phone.button("Ready")).to_be_enabled()
    on_the_phone = tablet.page.get_by_role("heading", name="Ana is up, on their phone")
    hosting.open_panel(tablet)
    hosting.person(tablet, "Ana")
    for taker, sign in [(tablet, phone.link("Play here")), (phone, on_the_phone)]:
        taker.link("Play here").click()
        expect(taker.button("Ready")).to_be_enabled()
        expect(sign).to_be_visible()
        for device in [tablet, phone]:
            device.page.reload()
        expect(sign).to_be_visible()
        expect(taker.button("Ready")).to_be_enabled()


def test_a_ready_that_was_lost_on_its_way_is_said_again(new_device, wifi):
    tablet, ana, bo = new_device(), new_device("phone", port=wifi.port), new_device("phone")
    tablet.page.goto("/contests/new/")
    code = hosting.open_lobby(tablet)
    join(ana, code, "Ana")
    join(bo, code, "Bo")
    hosting.start(tablet)
    expect(ana.button("Ready")).to_be_enabled()
    wifi.stall()
    ana.button("Ready").click()
    wifi.cut()
    wifi.flow()
    expect(ana.page.locator("#said-ready")).to_be_visible()
