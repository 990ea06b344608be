import re

from playwright.sync_api import expect

from tests.browser import tour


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
