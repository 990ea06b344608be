"""A setting that is changed in a tab which the last person left open goes to nobody."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.club_tour import fill_in_account

COUNT_THOSE_WITH_SETTINGS = """
from games.models import Player
print(Player.objects.exclude(preferences={}).count())
"""


def sign_in(page, name):
    page.goto("/accounts/login/")
    fill_in_account(page, name)
    page.wait_for_url("**/me/")


def sign_out(page):
    page.goto("/me/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("button", name="Sign out")).to_have_count(0)


def is_mirrored(page):
    """Opening the game also sends whatever the browser has kept unsaved."""
    page.goto("/")
    page.wait_for_function("() => (localStorage['unsaved preferences'] ?? '{}') === '{}'")
    page.get_by_role("button", name="Settings", exact=True).click()
    return page.locator("[name=mirrored]").is_checked()


@pytest.mark.parametrize(
    ("first", "second", "server_is_away"),
    [("ann", None, False), ("ben", "cat", False), (None, "dan", False), ("eve", "fay", True)],
)
def test_it_goes_to_nobody(tablet, site, first, second, server_is_away):
    """None is the guest."""
    left_open, other = tablet.page, tablet.context.new_page()
    if first:
        tour.sign_up(other, first)
    tablet.play("/").button("Settings").click()
    if first:
        sign_out(other)
    if second:
        tour.sign_up(other, second)

    if server_is_away:
        left_open.route("**/me/preferences/*", lambda route: route.abort())
    left_open.locator("[name=mirrored]").check()
    expect(left_open.locator("#not-saved-yet" if server_is_away else "#not-saved")).to_be_visible()
    left_open.close()

    if second:
        assert not is_mirrored(other)
        sign_out(other)
    assert not is_mirrored(other)
    if first:
        sign_in(other, first)
        assert not is_mirrored(other)
    assert site.python(COUNT_THOSE_WITH_SETTINGS) == "0"
