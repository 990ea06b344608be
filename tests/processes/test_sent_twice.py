"""A browser drops its first request when a button is tapped twice, and sends the form again."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.remote import Visitor
from tests.support.services import Blockfall, migrated

PASSWORD = "correct horse"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Blockfall(migrated(tmp_path_factory.mktemp("site"))) as server:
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


def test_the_first_admin(site):
    visitor, link = Visitor(site), re.search(r"/accounts/setup/\S+", site.output)[0]
    form = filled_in(visitor, link, **signing_up("host"))
    assert "Needs a look" in double_tap(visitor, link, form).text
    stranger = Visitor(site)
    stranger.get("/")
    assert stranger.post(link, **signing_up("mallory")).status == 404


def test_a_program_that_reads_no_page_makes_one_contest(site):
    host = Visitor(site)
    host.get("/")
    form = {"players": ["Ana", "Bo"], "game": "fall", "speed": "standard"}
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: host.post("/contests/new/", **form), range(3)))
    assert len({reply.headers["Location"] for reply in replies}) == 1


def test_both_may_be_under_way_at_once(site):
    visitor = Visitor(site)
    form = filled_in(visitor, "/accounts/signup/", **signing_up("ada"))
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: visitor.post("/accounts/signup/", **form), range(3)))
    assert [reply.headers["Location"] for reply in replies] == ["/me/"] * 3


def test_only_the_right_password_passes_for_a_second_copy(site):
    owner, other = Visitor(site), Visitor(site)
    owner.post("/accounts/signup/", **filled_in(owner, "/accounts/signup/", **signing_up("max")))
    guess = {"username": "max", "password1": "wrong horse", "password2": "wrong horse"}
    other.get("/")
    for form in [guess, guess, signing_up("max")]:
        assert "That name is taken" in other.post("/accounts/signup/", **form).text
    for path in ["/accounts/password/", "/accounts/delete/"]:
        reply = other.post(path, username="max", new_password1="wrong horse")
        assert reply.headers["Location"] == f"/accounts/login/?next={path}"
    assert "Sign out" not in other.get("/me/").text


def test_guesses_at_it_run_into_the_lock_out(site):
    owner, other = Visitor(site), Visitor(site)
    owner.post("/accounts/signup/", **filled_in(owner, "/accounts/signup/", **signing_up("lee")))
    other.get("/")
    for guess in [*"0123456789", PASSWORD]:
        reply = other.post("/accounts/password/", username="lee", new_password1=guess)
    assert (reply.status, "Sign out" in other.get("/me/").text) == (429, False)
