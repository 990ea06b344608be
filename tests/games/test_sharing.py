"""A round's link, and playing against it."""

import random
import re

import pytest

from engine import rules_for
from games.accounts import removal
from games.models import GameSession, PersonalBest, Share
from games.review.voiding import set_voided
from tests.support import records
from tests.support.local import Visitor, sync


def socket_of(visitor, address):
    return visitor.get(f"{address}beat/").context["page"]["socket"]


def share(owner, session, name=""):
    return owner.post(f"/me/{session.pk}/share/", {"name": name}, follow=True)


@pytest.mark.django_db(transaction=True)
class TestTheLink:
    def test_it_shows_the_replay_and_the_chosen_name_and_nothing_else(self, owner, guest):
        records.solo_session(owner.user, 77)
        session = records.solo_session(owner.user, 12)
        link = share(owner, session, " <b>Zoë</b> ").context["shared_at"]
        assert re.fullmatch("http://[^/]+/shared/[0-9a-f]{32}/", link)
        assert "&lt;b&gt;Zoë&lt;/b&gt;</bdi>: 12 points" in guest.get(link).text
        for path in ["", "beat/", "frames.json"]:
            page = guest.get(link + path, headers={"accept-encoding": "gzip"})
            assert page["X-Robots-Tag"].startswith("noindex")
            assert page["Referrer-Policy"] == "same-origin"
            private = ["owner", ">77<", str(session.pk), "<time", "/exclude/", "replay.json"]
            assert [each for each in private if each in page.text] == []
        assert guest.get(f"{link}replay.json").status_code == 404

    def test_sent_twice_it_is_one_link_and_it_needs_no_name(self, guest, outsider):
        session = records.solo_session(guest.device, 12)
        links = {share(guest, session, "\u200b ").context["shared_at"] for _ in range(2)}
        assert len(links) == 1
        assert "Replay: 12 points" in outsider.get(links.pop()).text

    @pytest.mark.parametrize(
        ("name", "cause"), [("x" * 25, "at most 24 characters"), ("a\x00b", "control character")]
    )
    def test_a_bad_name_is_refused_with_the_cause(self, owner, name, cause):
        assert cause in share(owner, records.solo_session(owner.user, 1), name).text
        assert not Share.objects.exists()

    def test_an_unfinished_or_voided_round_gets_none(self, owner):
        voided = records.solo_session(owner.user, 3)
        set_voided(voided, voided=True, reason="Not fair.")
        assert "cannot be shared" in share(owner, voided).text
        assert share(owner, records.solo_session(owner.user, 1, over=False)).status_code == 404
        assert not Share.objects.exists()


@pytest.mark.parametrize("how", ["taken back", "voided", "deleted", "deleted, of many rounds"])
async def test_a_link_ends_for_its_pages_and_its_socket(hub, owner, guest, monkeypatch, how):
    session = await sync(records.solo_session, owner.user, 12)
    address = await sync(records.shared, session)
    path = await sync(socket_of, guest, address)
    socket = await guest.play(path)
    if how == "taken back":
        await sync(owner.post, f"/me/{session.pk}/unshare/")
        assert await sync(records.shared, session) != address
    elif how == "voided":
        for voided in [True, False]:
            await sync(set_voided, session, voided=voided, reason="A dispute.")
    else:
        monkeypatch.setattr(removal, "_SESSIONS_AT_ONCE", 0 if "many" in how else 400)
        await sync(removal.delete_account, owner.user)
    for each in ["", "beat/", "frames.json"]:
        page = await sync(guest.get, address + each)
        assert (page.status_code, "may have taken this link back" in page.text) == (404, True)
    await socket.send("new")
    assert (await socket.close_code(), await guest.refusal(path)) == (4002, 4002)


async def test_a_stranger_beats_it_on_the_same_pieces_and_gets_no_seed(hub, owner, guest):
    theirs = await owner.play("/ws/play/drop/")
    await theirs.new_session(speed="fast")
    first = theirs.state
    await theirs.place(1)
    await theirs.command("end", "over")
    rival = await sync(GameSession.objects.ended().get)
    socket = await guest.play(await sync(socket_of, guest, await sync(records.shared, rival)))
    assert all(socket.state[name] == first[name] for name in ["speed", "active", "next"])
    await socket.place(3)
    state = await socket.command("end", "over")
    assert state["score"] > rival.score
    assert await sync(lambda: [best.session for best in PersonalBest.objects.all()]) == [rival]
    assert (await sync(guest.get, f"/sessions/{state['session']}/")).status_code == 200
    assert (await sync(guest.get, f"/sessions/{state['session']}/replay.json")).status_code == 404
    assert (await guest.play("/ws/play/drop/")).state["speed"] == "normal"


async def test_todays_opens_only_once_ones_own_first_try_is_over(hub, owner, guest):
    address = await sync(records.shared, await sync(records.first_try, owner.user, 3))
    owners_ticket = await sync(socket_of, owner, address)

    async def statuses():
        pages = [await sync(guest.get, address + each) for each in ["", "beat/", "frames.json"]]
        return {(page.status_code, "Play it first" in page.text) for page in pages}

    assert await statuses() == {(404, True)}
    socket = await guest.play("/ws/today/")
    assert (await statuses(), await guest.refusal(owners_ticket)) == ({(404, True)}, 4002)
    await socket.command("end", "over")
    assert await statuses() == {(200, False)}
    # A round against it has the same pieces, and is as closely kept.
    duel = await guest.play(owners_ticket)
    await duel.place(1)
    played = await sync(GameSession.objects.get, pk=(await duel.command("end", "over"))["session"])
    assert (await sync(Visitor().get, await sync(records.shared, played))).status_code == 404


@pytest.mark.parametrize("seed", range(3))
async def test_only_a_plain_round_on_new_pieces_ever_sets_a_best(hub, owner, seed):
    chance, guest = random.Random(seed), Visitor(device=owner.device)
    rival = await sync(records.solo_session, "a rival", 9)
    duel = await sync(socket_of, guest, await sync(records.shared, rival))
    others = ["/ws/today/", "/ws/practice/fall/race/", "/ws/practice/drop/race/", duel]
    plain = {"fall": [0], "drop": [0]}
    for path in chance.sample([*others, "/ws/play/fall/", "/ws/play/drop/"] * 2, 12):
        socket = await chance.choice([owner, guest]).play(path)
        await socket.place(chance.randint(3, 5) if path in others else chance.randint(1, 2))
        state = await socket.command("end", "over")
        await socket.close()
        if path not in others:
            plain[state["game"]].append(state["score"])
        session = await sync(GameSession.objects.get, pk=state["session"])
        for voided in chance.choice([[], [True, False]]):
            await sync(set_voided, session, voided=voided, reason="A dispute.")
    await sync(owner.post, "/accounts/guest-rounds/")
    bests = await sync(lambda: {b.rules: b.score for b in owner.user.player.bests.all()})
    assert bests == {rules_for(game): max(scores) for game, scores in plain.items()}
