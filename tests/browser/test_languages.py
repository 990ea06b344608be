import re

from playwright.sync_api import expect

from tests.browser import hosting, tour


def pick(device, name, language):
    picker = device.page.locator(".languages:visible")
    picker.locator("summary").click()
    picker.get_by_text(name).click()
    expect(device.page.locator("html")).to_have_attribute("lang", language)
    device.language = language


def test_host_player_and_screen_each_have_their_own_in_one_browser(new_device):
    tablet = new_device("tablet-sideways", locale="en-GB")
    page = tablet.page
    page.goto("/contests/new/")
    tablet.box("Player 1").fill("Inés")
    pick(tablet, "Deutsch", "de")
    expect(tablet.box("Player %(number)s", number=1)).to_have_value("Inés")
    code = tour.start_contest(tablet, ["Inés", "Bo"], "Block Drop")

    screen = tablet.context.new_page()
    screen.goto(f"/tv/{code}/")
    expect(screen.locator("#player .cover")).to_have_text("Inés ist dran")
    # All that a remote control has is a way to move the focus, and OK.
    for target in [screen.locator(".languages summary"), screen.get_by_text("Français")]:
        target.focus()
        screen.keyboard.press("Enter")
    expect(screen.locator("#player .cover")).to_have_text("C\u2019est à Inés")

    page.bring_to_front()
    pick(tablet, "Español", "es")
    expect(page.get_by_role("heading", name="Turno de Inés")).to_be_visible()
    page.goto(f"{page.url}tools/")
    hosting.person(tablet, "Inés").locator("[name=points]").fill("1.200")
    page.get_by_role("button", name="Startbonus setzen").click()
    expect(screen.locator("#ranking")).to_contain_text("dont 1\u202f200 de bonus")
    page.get_by_role("link", name="Zurück zum Turnier").click()
    tablet.button("Ready").click()
    tablet.playing().place(1)
    tablet.button("End my turn").click()
    tablet.button("Yes, end it").click()
    expect(page.get_by_role("heading", name="Weiter an Bo")).to_be_visible()
    expect(page.locator("#last-result")).to_contain_text("+ 1.200 Startbonus")


def test_dates_and_numbers_follow_the_page_and_not_the_browser(new_device):
    phone = new_device("phone", locale="en-US")
    page = phone.page
    phone.play("/drop/").place(1)
    phone.button("Menu").click()
    pick(phone, "Español", "es")
    phone.button("End round").click()
    phone.button("Yes, end it").click()
    phone.link("Watch the replay").click()
    expect(page.locator("time")).to_have_text(re.compile(r"^\d+ [a-z]+ \d{4}, \d+:\d\d$"))
    grouped = "import('/static/js/browser/dom.js').then(({grouped}) => [1200, 1.5].map(grouped))"
    assert page.evaluate(grouped) == ["1.200", "1,5"]


def test_scripts_write_numbers_as_the_browsers_country_does(new_device):
    page = new_device("phone", locale="es-US").page
    page.goto("/me/")
    written = """async () => {
        const {grouped} = await import("/static/js/browser/dom.js");
        const {localeForDates} = await import("/static/js/text/dates.js");
        return [grouped(1200), grouped(1.5), localeForDates()];
    }"""
    assert page.evaluate(written) == ["1,200", "1.5", "es-US"]
