import re
import unicodedata

import pytest
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.template.defaultfilters import floatformat
from django.utils import translation

from contests.hosting.forms import clean_head_start
from contests.people import pasting
from contests.results import award_words
from contests.wording import listed
from games.models import User
from games.web import limits
from tests.support import records, words
from tests.support.evening import Evening
from tests.support.local import Visitor, sync
from tests.support.phones import seated

with_one_store = pytest.mark.parametrize("live_state", ["database"], indirect=True)


def speaking(language, user=None, device=None):
    return Visitor(user, device, headers={"Accept-Language": language})


def language_of(response):
    (language,) = re.findall(r'<html lang="([\w-]+)"', response.text)
    assert response["Content-Language"] == language
    return language


def pick(visitor, language, back="/me/"):
    return visitor.post("/me/language/", {"lang": language}, query_params={"next": back})


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("de-AT,en;q=0.5", "de"), ("pt-BR,es-AR;q=0.8", "es"), ("fr-CA", "fr"), ("ja", "en")],
)
def test_the_browser_decides(db, accepted, language):
    assert language_of(speaking(accepted).get("/")) == language


def test_the_picker_overrides_the_browser_and_an_address_overrides_both_for_one_page(db):
    visitor = speaking("de")
    assert pick(visitor, "fr", "/me/?game=drop").url == "/me/?game=drop"
    for query, language in {
        "": "fr",
        "ES-ar": "es",
        "xx": "fr",
        "../de": "fr",
        "%00": "fr",
    }.items():
        assert language_of(visitor.get(f"/tv/?lang={query}")) == language
    assert '?next=%2Fme%2F%3Fgame%3Ddrop"' in visitor.get("/me/?lang=es&game=drop").text


def test_the_picker_refuses_other_languages_and_leads_to_no_other_site(db, guest):
    assert "one of en, de, es, fr" in pick(guest, "it").text
    for elsewhere in ["https://example.org/", "//example.org/", "/\\example.org", "login"]:
        assert pick(guest, "de", elsewhere).url == "/"


@pytest.mark.parametrize("picked_first", [True, False])
def test_an_account_brings_its_language_to_another_device(db, guest, picked_first):
    passwords = dict.fromkeys(["password", "password1", "password2"], records.PASSWORD)
    ticked = {"move_guest_rounds": "on"}
    steps = [
        lambda: pick(guest, "es"),
        lambda: guest.post("/accounts/signup/", {"username": "sam", **passwords, **ticked}),
    ]
    for step in steps if picked_first else reversed(steps):
        step()
    assert User.objects.get().language == "es"
    other = speaking("de")
    arrival = other.post("/accounts/login/", {"username": "sam", **passwords}, follow=True)
    assert language_of(arrival) == "es"


def test_djangos_own_refusals_are_informal_too(db):
    fields = {"username": "a b", "password1": "12345", "password2": "12345"}
    page = speaking("de").post("/accounts/signup/", fields).text
    assert "Nimm für den Namen nur" in page
    assert "Es braucht mindestens 8 Zeichen" in page
    assert "Gib eine ganze Zahl ein" in speaking("de").post("/contests/new/", {"rounds": "x"}).text


def test_a_player_has_their_own_from_the_hand_over_to_the_end_of_their_turn(transactional_db):
    evening = Evening(speaking("de"), ["Ana", "Bo"])
    ana = evening.contest.entrants.get(person__name="Ana")
    assert evening.post(f"language/{ana.pk}/", lang="es").status_code == 302
    page = evening.get()
    assert language_of(page) == "es"
    for address in ["/words.js", "/how-to-play/"]:
        assert f"{address}?lang=es" in page.text
    assert language_of(evening.get("tools/")) == "de"
    evening.play(3)
    assert language_of(evening.get()) == "de"
    evening.play(2)
    assert language_of(evening.get()) == "de"
    evening.rename("Ana", "Anna")
    assert language_of(Evening(evening.host, ["anna", "Cy"]).get()) == "es"


def test_a_screen_keeps_its_own_in_its_address(db, guest):
    code = records.contest(guest.device).code
    assert guest.get(f"/tv/?code={code}&lang=fr").url == f"/tv/{code}/?lang=fr"
    page = guest.get(f"/tv/{code}/?light&lang=fr")
    assert language_of(page) == "fr"
    assert 'href="?light=&amp;lang=de"' in page.text
    assert language_of(guest.get("/")) == "en"


def follow(visitor, page, address):
    """Presses the first link whose path matches."""
    return visitor.get(re.search(rf'href="({address}(\?[^"]*)?)"', page.text)[1])


def test_a_screens_language_follows_its_reader_to_the_results_a_replay_and_back(db, guest):
    evening = Evening(guest)
    evening.play(3, 2, 1)
    screen, reader = f"/tv/{evening.contest.code}/", speaking("en")
    page = reader.get(f"{screen}?lang=fr")
    results = re.search(rf'href="({screen}\w+/)\?lang=fr"', page.text)[1]
    for address in [results, f"{screen}sessions/[^/]+/", results, screen]:
        page = follow(reader, page, address)
        assert language_of(page) == "fr", address
    assert "?lang=" not in reader.get(results).text.partition("<body")[2]


def test_a_seats_language_follows_its_player_to_the_results(db, guest):
    evening = Evening(guest)
    code = evening.contest.code
    phone = seated(guest, code, "Ana")
    phone.post(f"/join/{code}/language/", {"lang": "fr"})
    evening.play(3, 2, 1)
    assert language_of(follow(phone, phone.page(), rf"/tv/{code}/\w+/")) == "fr"


def test_a_screens_language_follows_its_reader_who_joins(db, guest):
    path = f"/join/{Evening(guest).contest.code}/?lang=fr"
    assert language_of(speaking("en").post(path, {"name": "Ana"}, follow=True)) == "fr"


def test_a_players_own_language_has_the_devices_country_too(db):
    evening = Evening(speaking("es-MX"))
    evening.post(f"language/{evening.entrant('Ana')}/", lang="es")
    assert language_of(evening.get()) == "es-mx"


def test_the_panel_is_in_the_hosts_language_whoever_is_up(db, guest):
    evening = Evening(guest, even_out=True)
    evening.post(f"language/{evening.entrant('Ana')}/", lang="de")
    assert "framed=&amp;lang=en" in evening.get().text

    def save(typed):
        return evening.post("head-start/", name="Bo", points=typed)

    assert language_of(evening.get("tools/")) == language_of(save("lots")) == "en"
    for typed, points in {"1 500": 1500, "2,500": 2500}.items():
        save(typed)
        assert evening.column("head_start")["Bo"] == points


@pytest.mark.parametrize(
    ("accepted", "query", "locale", "written"),
    [
        *((f"es-{each},es;q=0.9", "", "es-mx", "1,500.5") for each in ["MX", "419", "US", "PE"]),
        ("es-AR,es-419;q=0.9", "", "es", "1.500,5"),
        ("de-CH", "", "de-ch", "1\u2019500.5"),
        ("fr-CH", "", "fr", "1\u00a0500,5"),
        ("es-MX", "?lang=es", "es-mx", "1,500.5"),
        ("es-MX", "?lang=de", "de", "1.500,5"),
        ("de-CH", "?lang=es", "es", "1.500,5"),
        ("", "?lang=es-MX", "es-mx", "1,500.5"),
    ],
)
def test_numbers_are_written_as_in_the_browsers_country(db, accepted, query, locale, written):
    page = speaking(accepted).get(f"/tv/{query}")
    assert language_of(page) == locale
    assert f'lang="{locale[:2]}" aria-current' in page.text
    with translation.override(locale):
        assert floatformat(1500.5, "1g") == written


@with_one_store
async def test_each_screen_has_its_countrys_numbers_in_the_awards(hub, guest, monkeypatch):
    # No turn that a test can play is long enough for an award of four figures.
    monkeypatch.setattr(award_words, "intcomma", lambda _: intcomma(1500))
    evening = await sync(Evening, guest, ["Ana", "Bo"])
    await sync(evening.play_well, 40, 5)
    path = f"/ws/tv/{evening.contest.code}/?lang=es"
    spain, mexico = [
        str((await (await speaking(each).open(path)).receive())["detail"])
        for each in ["es-ES", "es-MX"]
    ]
    assert "1,500" in mexico
    assert mexico.replace("1,500", "1.500") == spain


@with_one_store
async def test_screens_of_one_night_differ_only_in_their_words_and_share_a_limit(
    hub, guest, monkeypatch
):
    evening = await sync(Evening, guest, ["Ana", "Bo"])
    await sync(evening.play, 12, 5)
    path = f"/ws/tv/{evening.contest.code}/"
    english, german = [await (await speaking(each).open(path)).receive() for each in ["en", "de"]]
    titles = [each.pop("detail")["rows"][0]["award"]["title"] for each in [english, german]]
    assert titles[1] == words.say("de", titles[0]) != titles[0]
    assert english == german

    monkeypatch.setattr(limits, "SCREENS_PER_NIGHT", 2)
    refusal = await (await speaking("de").open(f"{path}?lang=es")).receive()
    assert refusal["code"] == "limit"
    assert refusal["message"] == "Esta noche ha llegado a su límite de 2 pantallas."


@pytest.mark.parametrize("language", words.TRANSLATED)
def test_data_and_the_admin_are_the_same_in_every_language(owner, staff, language):
    evening = Evening(speaking(language, owner.user, owner.device), ["Ana", "Bo"], rounds=2)
    evening.post("head-start/", name="Ana", points="1500")
    assert "1,500" not in evening.get("tools/").text
    evening.play(12, 5, 7)
    evening.do("finish")
    solo, contest = records.solo_session(owner.user, 12), evening.contest.get_absolute_url()
    paths = [contest + name for name in ["standings.json", "standings.csv", "night.json"]]
    paths += [f"{contest}night.csv", "/me/export.json", f"/sessions/{solo.pk}/replay.json"]
    for path in [*paths, f"/sessions/{solo.pk}/frames.json"]:
        assert evening.host.get(path).content == owner.get(path).content, path

    review = evening.review(speaking(language, staff.user))
    assert "Changed the head start for Ana from 0 to 1,500." in review
    assert all(words in review for words in ["Finished early.", "Left out round 2."])
    assert "Log out" in review


@pytest.mark.parametrize(
    ("language", "rightly_read", "refused"),
    [
        ("en", ["1,500", "1 500"], ["1.500", "1,5"]),
        ("de", ["1.500", "1\u2019500", "+1 500"], ["1,500", "1.5", "1.500,00", "15.00"]),
        ("es", ["1.500", "1\u00a0500"], ["1,500", "1.5"]),
        ("es-mx", ["1,500", "1 500"], ["1.500", "1,5"]),
        ("de-ch", ["1\u2019500", "1'500"], ["1.500", "1,500"]),
        ("fr", ["1\u202f500", "1 500"], ["1,500", "1.500"]),
    ],
)
def test_a_head_start_is_read_as_the_language_writes_numbers(language, rightly_read, refused):
    with translation.override(language):
        assert {clean_head_start(typed) for typed in ["1500", *rightly_read]} == {1500}
        for typed in refused:
            with pytest.raises(ValidationError, match=re.escape(typed)):
                clean_head_start(typed)


@pytest.mark.parametrize(
    ("language", "pasted"),
    [
        ("de", "Ana, Bo und Ida."),
        ("de", "Spieler:innen: Ana, Bo sowie Ida"),
        ("de", "GÄSTE\nAna\nBo\nIda"),
        ("de", "Players: Ana, Bo and Ida"),
        ("es", "Jugadores: Ana, Bo e Ida"),
        ("es", "Ana, Bo Y Ida"),
        ("es", "Nombre y apellidos\nAna\nBo\nIda"),
        ("fr", "Joueurs\u00a0: Ana, Bo et Ida"),
        ("fr", unicodedata.normalize("NFD", "Prénom\nAna\nBo\nIda")),
        ("fr", "Prenom\nAna\nBo\nIda"),
    ],
)
def test_a_pasted_list_splits_at_its_and_and_drops_its_heading(db, language, pasted):
    reading = speaking(language).post("/contests/new/names/", {"text": pasted}).json()
    assert reading["readings"][0]["names"] == ["Ana", "Bo", "Ida"]


def test_another_languages_and_is_part_of_a_name():
    assert pasting.entries(["Ana, Ramón y Cajal"]) == ["Ana", "Ramón y Cajal"]


@pytest.mark.parametrize(
    ("language", "names", "joined"),
    [
        ("en", ["Ana"], "Ana"),
        ("de", ["Ana", "Bo", "Ida"], "Ana, Bo und Ida"),
        ("es", ["Ana", "Bo"], "Ana y Bo"),
        ("es", ["Ana", "Hilda"], "Ana e Hilda"),
        ("es", ["Ana", "Ian"], "Ana y Ian"),
    ],
)
def test_lists_of_names(language, names, joined):
    with translation.override(language):
        assert listed(names) == joined


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("de", "1.200 Startbonus und liegt auf dem <b>1. Platz</b>"),
        ("es", "1.200 de ventaja y ocupa el <b>puesto 1º</b>"),
        ("es-MX", "1,200 de ventaja y ocupa el <b>puesto 1º</b>"),
        ("de-CH", "1\u2019200 Startbonus und liegt auf dem <b>1. Platz</b>"),
        ("fr", "1\u00a0200 de bonus et occupe le <b>1<sup>er</sup> rang</b>"),
    ],
)
def test_numbers_and_ordinals(transactional_db, language, said):
    evening = Evening(speaking(language))
    evening.post("head-start/", name="Ana", points="1200")
    evening.play(3)
    assert said in evening.get().text
