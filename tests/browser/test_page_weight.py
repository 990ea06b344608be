"""What a page loads before its first piece, and how it takes the typeface's late arrival."""

import pytest
from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.phone_tour import join
from tests.support import words

BUDGET = 100_000
TYPEFACE = "**/*.ttf"
HAS_TYPEFACE = "[...document.fonts].some((it) => it.family == 'Nunito' && it.status == 'loaded')"


def check_weight(device, address, language, playable):
    """Opens the address in a new tab with no cache. `pytest -s` shows the figure."""
    device.page.goto("about:blank")
    responses, tab = [], device.context.new_page()
    tab.route("**/*", lambda route: route.continue_())  # This turns the cache off.
    # The show is asked for only once the turn can be played, which must not wait for it.
    tab.route("**/?framed*", lambda route: route.abort())
    tab.on("response", lambda response: responses.extend([response]))
    tab.goto(f"{address}?lang={language}")
    expect(tab.locator(playable)).to_be_enabled()
    expect(tab.locator("html")).to_have_attribute("lang", language)
    device.wait_for(lambda: tab.evaluate(HAS_TYPEFACE), "the typeface")
    tab.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    assert {response.url.split("/")[2] for response in responses} == {tab.url.split("/")[2]}
    # Opening a turn is a change to its night, so the page may have fetched itself again since.
    counted = {each.url: each for each in responses if not each.url.endswith(".ttf")}.values()
    weight = sum(int(each.headers["content-length"]) for each in counted)
    print(f"{weight:,} bytes in {len(counted)} responses")
    assert 30_000 < weight <= BUDGET
    tab.close()


@pytest.mark.parametrize("language", ["en", *words.TRANSLATED])
@pytest.mark.parametrize("address", ["/", "/drop/"])
def test_the_solo_page_is_within_the_budget(tablet, address, language):
    check_weight(tablet, address, language, "[data-command=pause]")


# A party's turn loads all that the others do.
LIGHTER = [pytest.param(kind, marks=pytest.mark.exhaustive) for kind in ["turn", "warm-up"]]


@pytest.mark.parametrize("game", ["Block Fall", "Block Drop"])
@pytest.mark.parametrize("kind", [*LIGHTER, "party"])
def test_a_turn_is_within_the_budget(new_device, game, kind):
    player = tablet = new_device()
    page = tablet.page
    page.goto("/contests/new/")
    for number, name in enumerate(tour.FRIENDS, start=1):
        page.get_by_label(f"Player {number}").fill(name)
    if kind == "party":
        player = new_device("phone")
        join(player, hosting.open_lobby(tablet), tour.FRIENDS[0])
    hosting.choose_game(tablet, game)
    # A phone's turn is at its heaviest in a party's first round, with a card and the lesson.
    if kind == "warm-up":
        page.locator("[name=warm_up]").check()
    hosting.start(tablet)
    expect(player.button("Ready")).to_be_visible()
    expect(player.page.locator("link[href$='lesson.css']")).to_have_count(int(kind != "turn"))
    address = player.page.url
    for language in ["en", *words.TRANSLATED]:
        check_weight(player, address, language, "#ready")


def test_a_turn_does_not_wait_for_the_typeface_and_is_fitted_again_when_it_comes(new_device):
    phone, held = new_device("phone"), []
    # The lettering has no Cyrillic, so this name is in the typeface.
    tour.start_contest(phone, ["Константин", "Bo"])
    page, name = phone.page, phone.page.locator(".pass h1 bdi")
    # Neither the page before nor the show in its frame may be the one that asks for the typeface.
    address = page.url
    page.goto("about:blank")
    page.route("**/?framed*", lambda route: route.abort())
    page.route(TYPEFACE, lambda route: held.extend([route]))
    page.goto(address, wait_until="domcontentloaded")
    expect(phone.button("Ready")).to_be_enabled()
    page.evaluate("[...document.fonts].find((it) => it.family == 'Blocks').load()")

    def size():
        return name.evaluate("name => name.style.fontSize")

    before = size()
    phone.wait_for(lambda: held, "the request for the typeface")
    assert not page.evaluate(HAS_TYPEFACE)
    for request in held:
        request.continue_()
    phone.wait_for(lambda: size() != before, "the name to be fitted again")
    after = size()
    page.evaluate("dispatchEvent(new Event('resize'))")
    assert (page.evaluate(HAS_TYPEFACE), size()) == (True, after)
