"""What a host does, on the pages that have the show in a frame."""

import re

from playwright.sync_api import expect


def show(host):
    return host.page.frame_locator("#show")


def code_of(device):
    return device.page.locator("#live").get_attribute("data-socket").split("/")[3]


def open_lobby(host):
    """Gives the night's code."""
    host.follow(host.page.locator("#open-lobby button"))
    expect(host.page.locator(".lobby")).to_be_visible()
    return code_of(host)


def more_options(host):
    host.page.locator("#options").evaluate("options => (options.open = true)")


def choose_kind(host, kind):
    more_options(host)
    host.page.locator("[data-kinds]").get_by_label(
        re.compile(f"^{re.escape(host.say(kind))}")
    ).check()


def choose_game(host, game):
    more_options(host)
    host.page.get_by_label(game, exact=True).check()


def start(host):
    """Gives the night's code."""
    host.page.locator("#start").click()
    host.page.wait_for_url(re.compile(r"/contests/[-0-9a-f]{36}/$"))
    return code_of(host)


def open_panel(host):
    host.link("Host tools").click()
    expect(host.page.locator(".panel")).to_be_visible()


def unfold(host, summary):
    host.page.get_by_text(host.say(summary), exact=True).click()


def person(host, name):
    """Their tools in the panel, unfolded."""
    group = host.page.get_by_role("group", name=name, exact=True)
    # A patch may replace it just as it is found.
    host.wait_for(lambda: group.evaluate("fold => (fold.open = true) && fold.isConnected"))
    return group


def skip_finale(host):
    """It may have run its course by now, so its button is not waited for."""
    expect(show(host).locator(".winner")).to_be_visible()
    host.page.locator(".skip button").evaluate("button => button.click()")
    expect(show(host).locator(".winner h2")).to_be_visible()


def run_out_the_count(server):
    server.python("from tests.support import records; records.run_out_counts()")


def paste(box, text):
    box.evaluate(
        """(box, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            const options = {clipboardData, bubbles: true, cancelable: true};
            box.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        text,
    )
