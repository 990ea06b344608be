from playwright.sync_api import expect

from tests.browser import hosting, tour


def names(page):
    return [name for box in page.locator("[name=players]").all() if (name := box.input_value())]


def test_names_can_be_pasted_reordered_shuffled_and_split_into_heats(tablet):
    page = tablet.page
    page.goto("/contests/new/")
    numbered = (f"{number}. {name}" for number, name in enumerate("ABCDEFGHI", start=1))
    hosting.paste(page.get_by_label("Player 1"), "\r\n".join(numbered))
    expect(page.get_by_label("Player 9")).to_have_value("I")
    grips = page.locator(".grip")
    grips.first.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert names(page) == list("BCADEFGHI")
    grips.nth(8).drag_to(grips.nth(3))
    assert names(page) == list("BCAIDEFGH")
    grips.nth(3).drag_to(grips.nth(8))
    grips.nth(2).tap()
    assert names(page) == list("BACDEFGHI")
    tablet.wait_for(lambda: tablet.button("Shuffle").click() or names(page) != list("BACDEFGHI"))
    shuffled = names(page)
    assert sorted(shuffled) == list("ABCDEFGHI")
    expect(page.get_by_text("2 heats (5 + 4)")).to_be_visible()
    tablet.button("Start the first heat").click()
    expect(hosting.show(tablet).locator("#ranking bdi")).to_have_text(shuffled[:5])


def press_before_the_list_is_back(tablet, text, button):
    page, held = tablet.page, []
    page.goto("/contests/new/")
    page.route("**/contests/new/names/*", lambda route: held.extend([route]))
    hosting.paste(page.get_by_label("Player 1"), text)
    page.locator(button).click()
    tablet.wait_for(lambda: held, "the list to be sent")
    held[0].continue_()


def test_start_waits_for_a_list_that_has_just_been_pasted(tablet):
    press_before_the_list_is_back(tablet, "Ana, Bo, Cy", "#start")
    expect(hosting.show(tablet).locator("#ranking bdi")).to_have_text(["Ana", "Bo", "Cy"])


def test_so_does_the_way_to_the_lobby(tablet):
    press_before_the_list_is_back(tablet, "Ana, Bo, Cy", "#open-lobby button")
    expect(tablet.page.locator("[data-guest] bdi")).to_have_text(["Ana", "Bo", "Cy"])


def test_a_start_that_waited_for_a_list_is_dropped_when_the_list_is_refused(tablet):
    sent = []
    tablet.page.on("request", lambda request: sent.extend([(request.method, request.url)]))
    press_before_the_list_is_back(tablet, "\n".join(f"Guest {n}" for n in range(100)), "#start")
    expect(tablet.page.get_by_role("alert")).to_contain_text("a night holds 32 names")
    tablet.page.get_by_label("Player 1").fill("Ana")
    assert ("POST", tablet.page.url) not in sent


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
        hosting.paste(page.get_by_label("Player 1"), "Holm, Ida\nRao, Raj")
        page.get_by_role("button", name=answer).click()
        expect(page.get_by_label("Player 1")).not_to_be_empty()
        assert names(page) == expected


def test_it_asks_whether_letters_are_initials(tablet):
    tablet.page.goto("/contests/new/")
    hosting.paste(tablet.page.get_by_label("Player 1"), "A. Holm\nB. Rao\nC. Fox")
    tablet.page.get_by_role("button", name="The letters are initials").click()
    expect(tablet.page.get_by_label("Player 3")).to_have_value("C. Fox")


def test_a_list_typed_into_one_box_starts_its_heats_at_the_first_press(tablet):
    tablet.page.goto("/contests/new/")
    tablet.page.get_by_label("Player 1").fill("x")
    tablet.page.get_by_label("Player 1").press_sequentially(", ".join("ABCDEFGHIJK"))
    tablet.page.locator("#start").click()
    expect(tablet.page.locator(".pass .eyebrow")).to_contain_text("Heat 1 of 2")


def test_a_list_that_is_far_too_long_is_refused_and_makes_no_boxes(tablet):
    page = tablet.page
    for lines in [10_000, 100]:
        page.goto("/contests/new/")
        hosting.paste(page.get_by_label("Player 1"), "\n".join(f"Guest {n}" for n in range(lines)))
        expect(page.get_by_role("alert")).to_contain_text("a night holds 32 names")
        expect(page.locator("[name=players]")).to_have_count(8)


def test_the_enter_that_confirms_a_composed_name_stays_in_its_box(tablet):
    tablet.page.goto("/contests/new/")
    box = tablet.page.get_by_label("Player 1")
    box.fill("はな")
    for composing in [{"isComposing": True}, {"keyCode": 229}]:
        box.dispatch_event("keydown", {"key": "Enter", **composing})
        expect(box).to_be_focused()
    box.press("Enter")
    expect(tablet.page.get_by_label("Player 2")).to_be_focused()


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
    hosting.choose_kind(tablet, "Quick")
    tablet.button("Start the contest").tap()
    expect(page.get_by_text("You have 1 minute.")).to_be_visible()
    expect(hosting.show(tablet).locator("#ranking bdi")).to_have_text(["Ana", "Bo", "Cy"])
    expect(page.locator(".pass .eyebrow")).to_have_text("Block Drop · Normal")


def test_choosing_a_length_leaves_even_out_alone_and_each_card_has_its_minutes(tablet):
    page = tablet.page
    page.goto("/contests/new/")
    hosting.paste(page.get_by_label("Player 1"), "Ana, Bo, Cy")
    expect(page.get_by_label("Player 3")).to_have_value("Cy")
    for is_on in [True, False]:
        page.locator("[name=even_out]").set_checked(is_on)
        for kind in ["Quick", "Family", "Classic"]:
            hosting.choose_kind(tablet, kind)
            for name in ["even_out", "warm_up"]:
                assert page.locator(f"[name={name}]").is_checked() == is_on
    minutes = ["About 20 min", "16 min or more", "About 9 min", "About 4 min"]
    expect(page.locator(".minutes")).to_have_text(minutes)
