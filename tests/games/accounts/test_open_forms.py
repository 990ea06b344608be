"""The forms on open pages outlast a request that drops its cookies."""

import pytest
from django.conf import settings
from django.test import Client

pytestmark = pytest.mark.django_db

A_CONTEST = "/contests/00000000-0000-0000-0000-000000000000/"


@pytest.mark.parametrize("accept", ["*/*", "image/webp,image/*"])
@pytest.mark.parametrize("path", ["/apple-touch-icon.png", "/favicon.ico", "/words.js", A_CONTEST])
def test_what_a_browser_fetches_by_itself_leaves_their_token_alone(path, accept):
    assert not Client().get(path, headers={"Accept": accept}).cookies


@pytest.mark.parametrize(("path", "accept"), [("/nothing", "text/html,*/*"), ("/join/", "*/*")])
def test_a_first_visit_can_send_the_forms_on_its_page(path, accept):
    visitor = Client(enforce_csrf_checks=True)
    page = visitor.get(path, headers={"Accept": accept})
    assert settings.CSRF_COOKIE_NAME in page.cookies
    form = {"lang": "de", "csrfmiddlewaretoken": str(page.context["csrf_token"])}
    assert visitor.post("/me/language/", form).status_code == 302
