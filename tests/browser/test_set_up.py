from playwright.sync_api import expect

from tests.browser import tour


def names(page):
    return [name for box in page.locator("[name=players]").all() if (name := box.input_value())]


def test_names_can_be_pasted_reordered_shuffled_and_split_into_heats(tablet):
    page = tablet.page
    page.goto("/contests/new/")
    numbered = (f"{number}. {name}" for number, name in enumerate("ABCDEFGHI", start=1))
    tour.paste(page.get_by_label("Player 1"), "\r\n".join(numbered))
    expect(page.get_by_label("Player 9")).to_have_value("I")
    tablet.button("Move down").first.click()
    assert names(page) == list("BACDEFGHI")
    tablet.wait_for(lambda: tablet.button("Shuffle").click() or names(page) != list("BACDEFGHI"))
    shuffled = names(page)
    assert sorted(shuffled) == list("ABCDEFGHI")
    expect(page.get_by_text("2 heats (5 + 4)")).to_be_visible()
    tablet.button("Start the first heat").click()
    expect(page.locator(".standings bdi")).to_have_text(shuffled[:5])


def test_a_keyboard_that_fires_no_paste_event_still_gives_a_list(tablet):
    page = tablet.page
    page.goto("/contests/new/")
    page.get_by_label("Player 1").focus()
    page.keyboard.insert_text("Ida\nRaj\nTom")
    expect(page.get_by_label("Player 3")).to_have_value("Tom")
    page.get_by_label("Player 4").focus()
    page.keyboard.type("Fox, Jr.")
    assert names(page) == ["Ida", "Raj", "Tom", "Fox, Jr."]


def test_it_asks_what_a_comma_on_every_line_means(tablet):
    page = tablet.page
    for answer, expected in [
        ("Each line is one player", ["Holm, Ida", "Rao, Raj"]),
        ("The commas separate players", ["Holm", "Ida", "Rao", "Raj"]),
    ]:
        page.goto("/contests/new/")
        tour.paste(page.get_by_label("Player 1"), "Holm, Ida\nRao, Raj")
        page.get_by_role("button", name=answer).click()
        expect(page.get_by_label("Player 1")).not_to_be_empty()
        assert names(page) == expected


def test_back_keeps_the_form_and_regulars_start_in_three_taps(tablet):
    page = tablet.page
    tour.start_contest(tablet, ["Ana", "Bo", "Cy"], "Block Drop", rounds=2)
    page.go_back()
    expect(page.get_by_label("Player 3")).to_have_value("Cy")
    expect(page.get_by_label("Rounds")).to_have_value("2")
    expect(page.get_by_label("Normal")).to_be_checked()

    page.goto("/")
    page.goto("/contests/new/")
    assert names(page) == []
    for name in ["Cy", "Ana", "Bo", "Ana"]:
        tablet.button(name).tap()
    assert names(page) == ["Cy", "Bo"]
    expect(tablet.button("Bo")).to_have_attribute("aria-pressed", "true")

    tablet.button("Same as last time").tap()
    page.get_by_label("Quick").tap()
    tablet.button("Start the contest").tap()
    expect(page.get_by_text("You have 1 minute.")).to_be_visible()
    expect(page.locator(".standings bdi")).to_have_text(["Ana", "Bo", "Cy"])
    expect(page.locator(".pass .eyebrow")).to_have_text("Block Drop · Normal")
