import re

import pytest
from playwright.sync_api import expect

from tests.browser import crowd_tour, tour
from tests.support import words
from tests.support.services import ROOT, SkippingCounts, migrated

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

SMALL_BUTTONS = """[...document.querySelectorAll("button, .button")].filter((button) => {
    const {width, height} = button.getBoundingClientRect();
    return width && Math.min(width, height) < 43.9;
}).map((button) => button.textContent)"""

# Text that is under 12 px, or that is a name or a code which a browser would translate.
BAD_TEXT = """(names) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    const code = /\\b(?=.*\\d)[A-Z\\d]{6}\\b/;
    while (texts.nextNode()) {
        const {data, parentElement: parent} = texts.currentNode;
        if (!data.trim() || !parent.checkVisibility() || parent.closest("svg")) continue;
        const size = parseFloat(getComputedStyle(parent).fontSize);
        if (size < 12 && !document.querySelector(".screen")) found.push(`${size} px: ${data}`);
        const named = names.some((name) => new RegExp(`\\\\b${name}\\\\b`).test(data));
        if (parent.translate && (named || code.test(data))) found.push(`translated: ${data}`);
    }
    return found;
}"""

# The made-up language has no plain letters, so any that show have escaped translation.
ENGLISH = """(names) => {
    const ours = new RegExp(["Blockfall", "Block (Fall|Drop)", "EO", ...names].join("|"), "g");
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [document.title];
    while (texts.nextNode()) {
        const {data, parentElement: parent} = texts.currentNode;
        const exempt = "[translate=no], [lang=en], script, noscript, time, [data-moment]";
        if (!parent.closest(exempt)) found.push(data);
    }
    for (const name of ["aria-label", "alt", "placeholder", "title"])
        for (const each of document.querySelectorAll(`[${name}]`))
            found.push(each.getAttribute(name));
    return found.filter((text) => /[A-Za-z]{2}/.test(text.replace(ours, "")));
}"""

# Words that stick out of their box or the window. Names have their own ways of fitting.
OVERFLOWING = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    const range = document.createRange();
    while (texts.nextNode()) {
        let {data, parentElement: box} = texts.currentNode;
        if (!data.trim() || !box.checkVisibility()) continue;
        if (box.closest("svg, bdi, select, .visually-hidden, .callouts")) continue;
        while (/^(inline|contents)$/.test(getComputedStyle(box).display)) box = box.parentElement;
        // A one-line caption may be cut short by design.
        if (getComputedStyle(box).textOverflow === "ellipsis") continue;
        range.selectNode(texts.currentNode);
        const text = range.getBoundingClientRect();
        const boxes = [box, box.closest("button, .button, .card, dialog") ?? document.body];
        const sticksOut = (room) => text.left < room.left - 2 || text.right > room.right + 2;
        if (text.width && boxes.some((each) => sticksOut(each.getBoundingClientRect())))
            found.push(`overflows at ${innerWidth}: ${data.trim()}`);
    }
    return found;
}"""


@pytest.fixture
def server(tmp_path):
    words.write_made_up(tmp_path / "locale")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.made_up_settings", "LONG_ROUNDS": "1"}
    with SkippingCounts(migrated(tmp_path), **settings) as server:
        yield server


def violations(page, scope):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # It gives up on the contrast of text over a picture. The glow's brightest part stands in.
    if scope == "html":
        page.evaluate("document.body.style.background = 'var(--glow)'")
    return page.evaluate(
        """([scope, options]) => axe.run(scope, options).then(({violations}) =>
            violations.flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html}`)))""",
        # The screen in a frame is checked as a page of its own.
        [scope, {"resultTypes": ["violations"], "iframes": False}],
    )


@pytest.mark.parametrize("part", tour.PARTS)
def test_every_page_is_accessible_translated_and_fits_a_small_phone(browser, server, part):
    if not AXE.exists():
        pytest.skip("needs axe-core: install Node.js and run `npm ci`")
    found = {}
    options = {"reduced_motion": "reduce", "locale": words.MADE_UP}
    people = [*crowd_tour.NAMES, *tour.FRIENDS, *tour.AWKWARD_NAMES]
    names = [re.escape(name).replace("\\ ", " ") for name in people]
    for name, device in tour.every_page(browser, server, [part], **options):
        page, problems = device.page, []
        assert device.problems == [], name
        expect(page.locator("[data-guard]")).to_have_count(0)
        # Around our sections, the admin's pages are Django's own.
        in_admin = name.startswith("admin-")
        if in_admin and not page.locator(".review").count():
            continue
        usual_size = page.viewport_size
        for scheme in ["dark", "light"]:
            page.emulate_media(color_scheme=scheme)
            problems += violations(page, ".review" if in_admin else "html")
            if not in_admin:
                problems += page.evaluate(OVERFLOWING)
                device.resize("phone")
        if not in_admin:
            problems += page.evaluate(ENGLISH, names)
            problems += page.evaluate(SMALL_BUTTONS)
            problems += page.evaluate(BAD_TEXT, [*tour.FRIENDS, "Maximiliane"])
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                problems.append("scrolls sideways")
        page.set_viewport_size(usual_size)
        device.problems.clear()  # axe-core's own inline styles break the page's policy.
        if problems:
            found[name] = problems
    assert not found, str(found)


def test_a_contest_can_be_set_up_and_begun_with_the_keyboard_alone(new_device):
    laptop = new_device("laptop", touch=False)
    page = laptop.page

    def tab_to(target):
        expect(target).to_be_enabled()
        laptop.wait_for(
            lambda: page.keyboard.press("Tab") or target.evaluate("e => e.matches(':focus')")
        )

    laptop.play("/")
    tab_to(laptop.link("Game night"))
    page.keyboard.press("Enter")
    page.wait_for_url("**/contests/new/")
    tab_to(page.get_by_label("Player 1"))
    page.keyboard.type("Ana\nBo\n\n")
    tab_to(laptop.button("Ready"))
    page.keyboard.press("Enter")
    laptop.playing()
    page.keyboard.press("p")
    laptop.until(phase="paused")
    tab_to(laptop.button("End my turn"))
    page.keyboard.press("Enter")
    tab_to(laptop.button("Yes, end it"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Pass to Bo")).to_be_visible()
