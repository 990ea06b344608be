"""A game is one entry in the catalog and one help page."""

from dataclasses import replace

import pytest

from contests.models import Contest
from engine.rules import BLOCK_FALL, VARIANTS, Speed
from games import catalog
from games.models import GameSession, PersonalBest
from games.review.verification import verify
from tests.support.local import sync

SLAB = catalog.Entry(
    key="slab",
    path="slab/",
    rules=replace(
        BLOCK_FALL,
        title="Block Slab",
        speeds={"stately": Speed(5000)},
        default_speed="stately",
        row_points=(1000, 2000, 3000, 4000),
    ),
    speed_labels={"stately": "Stately"},
    pause_rules=catalog.PauseRules(False, False, False, False),
    pad=catalog.Pad("one-row", {"left": "Port", "right": "Starboard", "hard_drop": "Anchor"}),
    look="arcade",
    settings=("ghost",),
)


@pytest.fixture
def slab(tmp_path, settings):
    (tmp_path / "help").mkdir()
    (tmp_path / "help" / "slab.html").write_text(
        '{% extends "help/page.html" %}{% block tips %}<li>Mind the slabs.</li>{% endblock %}'
    )
    templates = settings.TEMPLATES[0]
    settings.TEMPLATES = [templates | {"DIRS": [*templates["DIRS"], tmp_path]}]
    catalog.register(SLAB)
    yield
    del catalog.CATALOG["slab"], VARIANTS["slab"]


def test_it_has_its_pages_with_its_own_controls_and_settings(db, guest, slab):
    for path in ["/", "/me/", "/contests/new/"]:
        assert 'href="/slab/"' in guest.get(path).text
    assert 'name="speed" value="stately"' in guest.get("/contests/new/").text
    page = guest.get("/slab/").text
    assert all(words in page for words in ["Starboard", "Stately", "Landing outline"])
    assert not any(words in page for words in ['data-action="soft_drop"', "Shapes to preview"])
    how_to = guest.get("/slab/how-to-play/").text
    assert all(words in how_to for words in ["Mind the slabs.", "4,000 × level"])


async def test_a_contest_of_it_is_played_watched_and_verified(hub, guest, outsider, slab):
    form = {"players": ["Ana", "Bo"], "game": "slab"}
    here = (await sync(guest.post, "/contests/new/", form)).url
    # On some pieces the bot clears no row.
    await sync(Contest.objects.update, round_seeds=["slab"])
    code = (await sync(guest.get, f"{here}standings.json")).json()["code"]
    assert "slab" in (await sync(outsider.get, f"/tv/{code}/")).context["page"]["games"]
    screen = await outsider.open(f"/ws/tv/{code}/")
    for pieces in [1, 20]:
        assert "Anchor" in (await sync(guest.get, here)).text
        tablet = await guest.play(f"/ws{here}play/")
        await tablet.resume()
        await screen.until(game="slab", player=tablet.state["player"])
        await tablet.place(pieces)
        await tablet.command("end", "over")
    winner = (await sync(guest.get, f"{here}standings.json")).json()["standings"][0]
    assert winner["name"] == "Bo"
    assert winner["score"] > 1000 * tablet.state["lines"] > 0
    assert "Block Slab · Stately" in (await sync(guest.get, here)).text
    for session in await sync(list, GameSession.objects.all()):
        assert await sync(verify, session) == []
        assert (await sync(guest.get, session.get_absolute_url())).status_code == 200


async def test_it_keeps_a_best(hub, guest, slab):
    socket = await guest.play("/ws/play/slab/")
    await socket.act("soft_drop")
    await socket.command("end", "over")
    assert str(await sync(PersonalBest.objects.get)) == "Block Slab · Stately: 1"
