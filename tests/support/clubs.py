"""A club, driven through its owner's pages."""

from contests.models import Club
from tests.support import records
from tests.support.evening import Evening


class Circle:
    def __init__(self, owner, name="The Flat"):
        self.owner = owner
        self.url = owner.post("/clubs/new/", {"name": name}).url
        self.club = Club.objects.get(pk=self.url.split("/")[2])

    def evening(self, names, host=None, **options):
        return Evening(host or self.owner, list(names), club=self.club, **options)

    def night(self, days_later=7, **scores):
        """One contest, and then some time."""
        evening = self.evening(scores)
        evening.played = dict(zip(scores, evening.play(*scores.values()), strict=True))
        evening.end("ended")
        records.jump(days=days_later)
        return evening

    @property
    def table(self):
        return [tuple(row.values()) for row in self.get("season.json").json()["table"]]

    @property
    def points(self):
        return {name: points for _, name, points, *_ in self.table}

    @property
    def link(self):
        return self.get("season.json").json()["link"]

    @property
    def records(self):
        return [(str(each.member), each.score.points) for each in self.get().context["records"]]

    def get(self, path=""):
        return self.owner.get(self.url + path)

    def member(self, name):
        return self.club.members.get(name=name).pk

    def do(self, kind, who=None, *, night=None, **fields):
        """Gives the refusal, if there is one."""
        where = f"members/{self.member(who)}/" if who else ""
        where = f"nights/{night.contest.night_id}/" if night else where
        return self.refusal(f"{where}tools/{kind}/", **fields)

    def refusal(self, path, **fields):
        response = self.owner.post(self.url + path, fields)
        if response.status_code == 302:
            return None
        if response.status_code == 409:
            return response.context["cause"]
        return next(iter(response.context["form"].errors.values()))[0]

    def next_season(self, name="Spring", counted=6):
        season = self.club.seasons.last().pk
        return self.do("next-season", season=season, name=name, nights_that_count=counted)
