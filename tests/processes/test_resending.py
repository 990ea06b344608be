"""A browser drops its first request when a button is tapped twice, and sends the form again."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from tests.support.remote import Visitor
from tests.support.services import Blockfall, until

PASSWORD = "correct horse"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Blockfall(tmp_path_factory.mktemp("site")) as server:
        yield server
    assert "Traceback" not in server.output


def filled_in(visitor, page, **fields):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', visitor.get(page).text)
    return dict(hidden) | fields


def double_tap(visitor, path, fields):
    """Gives the page to which the second tap leads. The first one's answer is never seen."""
    cookies = visitor.cookies.copy()
    visitor.post(path, **fields)
    visitor.cookies = cookies
    second = visitor.post(path, **fields)
    assert second.status == 302, second.text
    return visitor.get(second.headers["Location"])


def signing_up(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def test_each_step_in_an_accounts_life(site):
    visitor, new = Visitor(site), "battery staple"
    change = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    for page, path, fields, shown in [
        ("signup", "signup", signing_up("sam"), "Sign out"),
        ("password", "password", change, "Your password is changed"),
        ("password", "logout", {}, "Sign in"),
        ("login", "login", {"username": "sam", "password": new}, "Sign out"),
        ("delete", "delete", {"password": new}, "are deleted"),
    ]:
        form = filled_in(visitor, f"/accounts/{page}/", **fields)
        assert shown in double_tap(visitor, f"/accounts/{path}/", form).text, path


def test_the_first_admin_and_a_form_of_the_admins(site):
    visitor, link = Visitor(site), re.search(r"/accounts/setup/\S+", site.output)[0]
    assert (
        "Needs a look"
        in double_tap(visitor, link, filled_in(visitor, link, **signing_up("host"))).text
    )
    path = "/admin/games/user/add/"
    assert (
        "was added" in double_tap(visitor, path, filled_in(visitor, path, **signing_up("kim"))).text
    )


def test_the_hosts_tools(site):
    host = Visitor(site)
    tools = f"{host.start_contest()}tools/"
    added = double_tap(host, f"{tools}add/", filled_in(host, tools, name="Cy")).text
    assert (added.count('value="Cy"') > 0, 'role="alert">' in added) == (True, False)
    again = host.post(f"{tools}add/", **filled_in(host, tools, name="Cy"))
    assert again.status == 200
    cy = re.findall(r"entrant=(\d+)", added)[-1]
    assert double_tap(host, f"{tools}withdraw/", filled_in(host, tools, entrant=cy)).status == 200
    assert "Discarded the" in double_tap(host, f"{tools}discard/", filled_in(host, tools)).text


def test_both_may_be_under_way_at_once(site):
    visitor = Visitor(site)
    form = filled_in(visitor, "/accounts/signup/", **signing_up("ada"))
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: visitor.post("/accounts/signup/", **form), range(3)))
    assert [reply.headers["Location"] for reply in replies] == ["/me/"] * 3


def test_the_first_is_seen_through_after_its_browser_has_hung_up(site):
    visitor = Visitor(site)
    form = filled_in(visitor, "/accounts/signup/", **signing_up("eve"))
    database = sqlite3.connect(next(site.data_dir.glob("*.sqlite3")))
    count = "select count(*) from games_sentform"
    before = database.execute(count).fetchone()
    first = visitor.connection()
    headers = {"Cookie": visitor.cookie_header, "Content-Type": "application/x-www-form-urlencoded"}
    first.request("POST", "/accounts/signup/", urlencode(form), headers)
    until(lambda: database.execute(count).fetchone() > before, "the first to be taken up")
    first.close()
    database.close()
    assert visitor.post("/accounts/signup/", **form).status == 302
    assert "Sign out" in visitor.get("/me/").text


def test_another_device_is_not_given_the_answer(site):
    visitor, other = Visitor(site), Visitor(site)
    form = filled_in(visitor, "/accounts/signup/", **signing_up("max"))
    assert visitor.post("/accounts/signup/", **form).status == 302
    assert other.post("/accounts/signup/", **form).status == 403
