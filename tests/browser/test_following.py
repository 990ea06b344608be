"""Open pages follow their night, and none of them loads itself again or asks unprompted."""

import re

from playwright.sync_api import expect

from tests.browser import hosting, tour
from tests.browser.phone_tour import join
from tests.browser.test_phones import mark
from tests.support.remote import Visitor


def second_tab(device, site):
    visitor = Visitor(site)
    visitor.cookies = {cookie["name"]: cookie["value"] for cookie in device.context.cookies()}
    return visitor


def test_results_follow_a_rename_a_retake_and_the_end_of_the_night(tablet, new_device, site):
    page, reader = tablet.page, new_device("phone")
    code = tour.start_contest(tablet, ["Ana", "Bo"])
    contest, host = page.url.removeprefix(page.url.split("/contests/")[0]), second_tab(tablet, site)
    reader.page.goto(f"/tv/{code}/results/")
    marks = [mark(tablet), mark(reader)]

    # Another process stores these, and without Redis it has no way to announce them.
    tour.record_turns(site, code, [1, 3])
    tour.skip_finale(tablet)
    expect(page.locator("h1")).to_contain_text("Bo")
    host.post(f"{contest}rename/", name="Bo", new_name="Bob")
    expect(page.locator("h1")).to_contain_text("Bob")
    expect(reader.page.locator(".standings")).to_contain_text("Bob")

    turn = re.search(r"retake/\?turn=(\d+)", host.get(f"{contest}tools/").text)[1]
    host.post(f"{contest}tools/retake/", turn=turn)
    expect(tablet.button("Ready")).to_be_enabled()
    host.post(f"{contest}end-night/")
    for device in [tablet, reader]:
        expect(device.page.get_by_role("heading", name="Bob wins the night")).to_be_visible()
    assert all(never_reloaded() for never_reloaded in marks)


def test_a_phone_that_was_ready_when_the_server_was_killed_is_away(tablet, new_device, site):
    page, phones = tablet.page, {name: new_device("phone") for name in ["Ana", "Bo"]}
    page.goto("/contests/new/")
    host = second_tab(tablet, site)
    contest = host.start_contest(list(phones), together="on")
    code = host.get(f"{contest}standings.json").json()["code"]
    for name, phone in phones.items():
        join(phone, code, name)
        host.post(f"{contest}seats/", name=name, seat="admit")
    page.goto(f"{contest}tools/")
    never_reloaded = mark(tablet)
    # A page whose scripts are still on their way would not outlast the server.
    expect(phones["Bo"].button("Ready")).to_be_enabled()
    phones["Ana"].button("Ready").click()
    ana = page.get_by_role("group", name="Ana")
    expect(ana.locator(".tag")).to_have_text("ready")

    site.kill()
    phones["Ana"].page.close()
    site.start()
    expect(ana.locator(".tag")).to_have_text("not connected")
    phones["Bo"].button("Ready").click()
    tablet.link("Back to the contest").click()
    expect(page.locator(".step-bar")).to_be_visible()
    tablet.button("Start now").click()
    phones["Bo"].playing()
    assert never_reloaded()


def test_a_form_outlasts_a_page_that_was_fetched_without_cookies(tablet):
    tour.start_contest(tablet, ["Ana", "Bo"])
    hosting.open_panel(tablet)
    tablet.box("Add a late player").fill("Cy")
    tablet.context.add_cookies(
        [{"name": "csrftoken", "value": "x" * 32, "url": tablet.page.url.split("/contests")[0]}]
    )
    tablet.button("Add").click()
    expect(tablet.page.get_by_role("status")).to_have_text("Added Cy.")
