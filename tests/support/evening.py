"""A contest, driven through its host's pages."""

from contests.hosting.actions import ACTIONS, At
from contests.live import playing
from contests.models import Contest
from contests.results.scoreboard import Scoreboard
from contests.setup import starting
from tests.support import records
from tests.support.strategy import well_played

ELEVEN = [f"P{number}" for number in range(1, 12)]
TOOLS = {slug for slug, action in ACTIONS.items() if action.at in {At.PUBLIC, At.TOOLS}}
PUBLIC_TOOLS = {"add", "discard", "end-night", "go", "head-start", "play-off", "rename", "team"}


class Evening:
    def __init__(self, host, names=("Ana", "Bo", "Cy"), **options):
        self.host = host
        self.contest = records.contest(host.device, names, **options)

    @classmethod
    def at(cls, host, response):
        evening = cls.__new__(cls)
        evening.host = host
        evening.follow(response)
        return evening

    @property
    def scoreboard(self):
        self.contest = Contest.objects.select_related("night", "heats").get(pk=self.contest.pk)
        return Scoreboard.of(self.contest)

    @property
    def queue(self):
        groups = self.scoreboard.schedule.groups
        return " ".join(f"{turn.entrant}{turn.round}" for group in groups for turn in group)

    @property
    def scores(self):
        return {row.entrant.name: row.score for row in self.scoreboard.standings}

    def column(self, field):
        return {row["name"]: row[field] for row in self.get("standings.json").json()["standings"]}

    @property
    def table(self):
        return [tuple(row.values()) for row in self.get("night.json").json()["table"]]

    def play(self, *scores, over=True):
        return [records.play_turn(self.contest, score, over=over) for score in scores]

    def play_well(self, *pieces):
        for count in pieces:
            session = playing.due_turn(self.contest.pk, self.contest.night.host).session
            game, speed = self.contest.game, self.contest.speed
            records.store(session, well_played(game, speed, session.seed, pieces=count))

    def get(self, path=""):
        return self.host.get(self.contest.get_absolute_url() + path)

    def post(self, path, **fields):
        return self.host.post(self.contest.get_absolute_url() + path, fields)

    def refusal(self, path, **fields):
        response = self.post(path, **fields)
        if response.status_code == 302:
            return None
        return response.context[{200: "refusal", 409: "cause"}[response.status_code]]

    def do(self, kind, who=None, **fields):
        """Gives the refusal, if there is one."""
        if who:
            fields["entrant"] = self.entrant(who)
        return self.refusal(f"{kind}/" if kind in PUBLIC_TOOLS else f"tools/{kind}/", **fields)

    def entrant(self, name):
        return self.contest.entrants.get(person__name=name).pk

    def rename(self, name, new_name, **fields):
        return self.do("rename", name=name, new_name=new_name, **fields)

    def rematch(self):
        self.contest = starting.rematch(self.contest, self.host.device)

    def end(self, how):
        if how == "ended":
            assert self.do("end-night") is None
        else:
            records.jump(hours=24 if how == "lapsed" else 7)
        if how == "followed by another":
            records.contest(self.host.device)

    def follow(self, response):
        """Go on with the contest to which a form has led."""
        assert response.status_code == 302, response.text
        self.contest = Contest.objects.get(pk=response.url.split("/")[2])

    def review(self, staff):
        return staff.get(f"/admin/contests/contest/{self.contest.pk}/change/").text


class Heats:
    """P1 and P2 go through from the heat of six, and P7 and P8 from the heat of five."""

    def __init__(self, host):
        self.first = Evening(host, ELEVEN)
        self.turns = self.first.play(16, 15, 14, 13, 12, 11)
        self.second = Evening.at(host, self.first.post("next-heat/"))
        self.second.play(5, 4, 3, 2, 1)
        self.final = Evening.at(host, self.second.post("next-heat/"))

    @property
    def finalists(self):
        return sorted(self.final.scores)
