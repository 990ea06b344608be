import re

from playwright.sync_api import expect

from tests.browser import tour
from tests.support.strategy import well_played


def end_round(device):
    device.button("Pause").click()
    device.button("End round").click()
    device.button("Yes, end it").click()
    return device.until(phase="over")["score"]


def test_from_sign_up_to_a_new_best_to_its_replay_to_the_admin_voiding_it(new_device, site):
    player, admin = new_device(), new_device("laptop")
    page = player.page
    tour.sign_up(page, "sam")
    player.play("/drop/").place(1)
    first = end_round(player)
    player.button("Play again").click()
    expect(page.locator("#best")).to_have_text(str(first))
    player.playing().place(3)
    expect(page.locator("#announcer")).to_have_text(re.compile("New best|cleared"))
    best = end_round(player)
    expect(page.locator("#new-best")).to_be_visible()
    expect(page.locator("#summary tbody tr").first).to_have_text(f"Score{best}{first}")

    player.link("Watch the replay").click()
    page.wait_for_url("**/sessions/*/")
    for button, placed in [("Next piece", 1), ("Next piece", 2), ("Previous piece", 1)]:
        player.button(button).click()
        expect(page.locator('[data-show="placed"]')).to_have_text(str(placed))
        assert player.shown()["placed"] == placed
    page.get_by_label("2×").check()
    player.button("Play").click()
    expect(page.locator("#score")).to_have_text(str(best))
    page.get_by_label("Timeline").fill("0")
    page.goto("/me/")
    expect(page.locator(".best-score")).to_have_text(str(best))

    page.locator(".chart svg a").first.click()
    expect(page.get_by_role("heading", name=f"Replay: {first} points")).to_be_visible()
    page.go_back()

    tour.sign_up(admin.page, "host", re.search(r"/accounts/setup/\S+", site.output)[0])
    admin.link("Sessions").first.click()
    admin.page.locator("#result_list tbody th a").first.click()
    expect(admin.page.locator("#ledger tbody td").last).to_have_text(str(best))
    expect(admin.page.locator("#timeline")).to_contain_text("Paused: the player asked")
    admin.button("Verify").click()
    expect(admin.page.get_by_text("Verified: 1")).to_be_visible()
    admin.page.get_by_label("Reason").fill("someone else played")
    admin.button("Void").click()
    expect(admin.button("Restore")).to_be_visible()

    page.reload()
    expect(page.locator(".best-score")).to_have_text(str(first))
    expect(page.get_by_text("voided")).to_be_visible()


def test_signing_out_in_one_tab_stops_the_game_in_another(tablet):
    tour.sign_up(tablet.page, "kim")
    tablet.play("/")
    other = tablet.context.new_page()
    other.goto("/me/")
    other.get_by_role("button", name="Sign out").click()
    expect(tablet.page.get_by_role("heading", name="Signed out")).to_be_visible()


def test_a_game_follows_a_sign_in_and_outlasts_a_new_password_in_another_tab(tablet):
    page, other = tablet.page, tablet.context.new_page()
    tablet.play("/drop/").place(1)
    expect(page.locator("#whose")).to_have_text("Guest")
    tour.sign_up(other, "lee")
    expect(page.get_by_role("heading", name="Signed in as lee")).to_be_visible()
    tablet.state = {}
    tablet.button("Play here").click()
    expect(page.locator("#whose")).to_have_text("lee")
    tablet.playing().place(2)

    other.goto("/accounts/password/")
    for box, typed in zip(
        other.locator("[type=password]").all(), [tour.PASSWORD, *["new horse 7"] * 2], strict=True
    ):
        box.fill(typed)
    other.keyboard.press("Enter")
    tablet.button("Resume").click()
    assert tablet.playing().state["placed"] == 2


def test_a_round_races_the_best_until_that_is_turned_off(tablet, site):
    page = tablet.page
    tour.sign_up(page, "max")
    site.python("""
from games.models import User
from tests.support import records, strategy
records.solo_session(User.objects.get(username="max"), replay=strategy.well_played(pieces=40))
""")
    tablet.play("/").place(2)
    gap = tablet.state["score"] - well_played(pieces=2).run().score
    words = f"{abs(gap)} {'ahead' if gap > 0 else 'behind'}" if gap else "Tied"
    expect(page.locator("#lead")).to_have_text(words)
    tablet.button("Settings").click()
    page.get_by_label("Race my best").uncheck()
    expect(page.locator("#lead")).to_have_text("")
    assert tablet.play("/drop/").page.locator("#lead").count() == 0

    page.goto("/me/")
    tablet.link("Watch").click()
    page.wait_for_url("**/sessions/*/")
    mark = page.locator(".marks .clear").first
    mark.dispatch_event("click")
    expect(page.get_by_label("Timeline")).to_have_value(mark.get_attribute("data-time"))
