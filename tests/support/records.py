"""Puts finished rounds and contests into the database, by the same code that play uses."""

from datetime import timedelta

from django.contrib.auth.models import Group, Permission
from django.db.models import DateTimeField, F
from django.utils import timezone

from contests.live import playing
from contests.models import ClubNight, Contest, Night, Regular, Score, Season
from contests.setup.plans import Plan
from contests.setup.starting import create_contest
from engine import Replay, rules_for
from games.models import DailyRound, GameSession, Player, Share, User
from games.play.log import EventLog
from games.play.phases import Phase, Reason
from games.play.saved import SavedSession
from games.play.session import LiveSession
from games.review import sharing
from games.review.voiding import set_voided
from games.storage import database
from games.storage.solo_rounds import Daily
from tests.support.strategy import well_played

PASSWORD = "correct horse"


def account(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def member_of(group, name):
    user = account(name, is_staff=True)
    user.groups.add(Group.objects.get(name=group))
    return user


def staff_who_may(*codenames):
    user = account("-".join(codenames), is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return user


def player_of(owner):
    """`owner` is a user, or a device's id."""
    key = "user" if isinstance(owner, User) else "device"
    return Player.objects.get_or_create(**{key: owner})[0]


def store(session, replay, *, over=True):
    game, log = replay.run(), EventLog(replay.events)
    reason = (Reason.TOP_OUT if game.over else Reason.ENDED) if over else Reason.PLAYER
    live = LiveSession(game, log, Phase.OVER if over else Phase.PAUSED, reason)
    state = SavedSession.of(live, session.epoch)
    save = database.Save(session, state, game.level, log, 0, [], held=False)
    assert database.write([save]) == [True]
    session.refresh_from_db()
    return session


def scoring(score, rules, seed):
    """A replay worth exactly `score`, made of soft drops, for as long as the well has room.

    In a challenge, where drops may pay nothing, it is of that many pieces.
    """
    if rules.challenge:
        return well_played(rules.game, rules.speed, seed, pieces=score, challenge=rules.challenge)
    events = []
    game = Replay(rules, seed, [], 0).run()
    while game.score < score:
        action = "hard_drop" if game.ghost == game.active["y"] else "soft_drop"
        game.apply(0, action)
        events.append((0, action))
    return Replay(rules, seed, events or [(0, "left")], 0)


def solo_session(
    owner, score=None, game="fall", speed=None, *, steady=False, replay=None, over=True
):
    rules = rules_for(game, speed, steady)
    if replay is None:
        replay = (
            well_played(game, speed, pieces=30) if score is None else scoring(score, rules, "s")
        )
    return store(database.create(replay.rules, replay.seed, player_of(owner)), replay, over=over)


def first_try(owner, pieces, daily=None, *, over=True):
    """The bot's, at today's round or another day's."""
    terms = Daily(daily or DailyRound.objects.today()).terms_for(player := player_of(owner))
    session = database.create(player=player, **terms._asdict())
    return store(session, scoring(pieces, terms.rules, terms.seed), over=over)


def shared(session, name=""):
    """Gives the address."""
    assert sharing.share(session.player, session, name)
    return Share.objects.get(session=session).get_absolute_url()


def contest(host, names=("Ana", "Bo", "Cy"), game="drop", **options):
    return create_contest(host, Plan(names, rules_for(game), **options))


def play_turn(contest, score, *, over=True, turn=None):
    contest.night.refresh_from_db()
    turn = playing.due_turn(contest.pk, contest.night.host, turn and str(turn.pk))
    playing.note_play(turn)
    store(turn.session, scoring(score, turn.rules, turn.session.seed), over=over)
    return turn


def void(turn, *, voided=True):
    assert set_voided(turn.session, voided=voided, reason="A dispute.")


def jump(**span):
    """The clock has gone on, which is the same as everything about contests having aged."""
    for rows in [
        each.objects for each in (Night, Contest, Regular, GameSession, ClubNight, Score, Season)
    ]:
        times = [each.name for each in rows.model._meta.fields if isinstance(each, DateTimeField)]
        aged = rows.filter(player=None) if rows.model is GameSession else rows
        aged.update(**{name: F(name) - timedelta(**span) for name in times})
    Night.objects.update(version=F("version") + 1)


def warm_up(contest, *, tidy, pieces=12):
    """By the bot, or else by someone who only ever presses Drop."""
    turn = playing.due_turn(contest.pk, contest.night.host)
    assert turn.warm_up
    seed, drops = turn.session.seed, [(n, "hard_drop") for n in range(min(pieces, 8))]
    well = well_played(contest.game, contest.speed, seed, pieces=pieces)
    store(turn.session, well if tidy else Replay(contest.rules, seed, drops, 8))
    return turn


def run_out_counts():
    running = Night.objects.exclude(count_ends_at=None)
    assert running.update(count_ends_at=timezone.now(), version=F("version") + 1)
