"""A contest, driven through its host's pages."""

from contests.models import Contest
from contests.scoreboard import Scoreboard
from tests.support import records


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
        self.contest.refresh_from_db()
        return Scoreboard(self.contest)

    @property
    def queue(self):
        return " ".join(f"{turn.entrant}{turn.round}" for turn in self.scoreboard.queue)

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

    def get(self, path=""):
        return self.host.get(self.contest.get_absolute_url() + path)

    def post(self, path, **fields):
        return self.host.post(self.contest.get_absolute_url() + path, fields)

    def refusal(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code in {200, 302}
        return response.context["refusal"] if response.status_code == 200 else None

    def do(self, kind, who=None, **fields):
        """Gives the refusal, if there is one."""
        if who:
            fields["entrant"] = self.contest.entrants.get(name=who).pk
        return self.refusal(f"tools/{kind}/", **fields)

    def follow(self, response):
        """Go on with the contest to which a form has led."""
        assert response.status_code == 302, response.text
        self.contest = Contest.objects.get(pk=response.url.split("/")[2])

    def review(self, staff):
        return staff.get(f"/admin/contests/contest/{self.contest.pk}/change/").text
