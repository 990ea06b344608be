import re
from datetime import timedelta

import pytest
from django.utils import timezone

from contests.hosting import take_over
from contests.models import Night
from tests.support import records
from tests.support.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


class TestTakingOver:
    def printed_code(self, visitor, caplog):
        page = visitor.post("/take-over/").text
        code = re.search(r"(\w{4} \w{4})  for ", caplog.messages[-1])[1]
        assert code[:4] + code[5:] not in page.replace(" ", "")
        return code

    def test_the_terminals_code_moves_the_night_once(self, guest, outsider, owner, caplog):
        earlier, evening = Evening(guest), Evening(guest, ["Di", "Eve"])
        paths = [
            "/contests/new/",
            f"/tv/{evening.contest.code}/",
            f"/contests/{evening.contest.pk}/",
        ]
        offered = ['href="/take-over/"' in outsider.get(path).text for path in paths]
        assert offered == [False, False, True], "only where someone tries to open the contest"
        code = self.printed_code(outsider, caplog)
        assert "(Di, Eve)" in caplog.messages[-1]
        moved = outsider.post("/take-over/", {"code": code.lower()})
        assert moved.url == evening.contest.get_absolute_url()
        assert outsider.get(earlier.contest.get_absolute_url()).status_code == 200
        assert evening.get().status_code == 404
        assert "has been used" in owner.post("/take-over/", {"code": code}).text

    @pytest.mark.parametrize("how", ["ended", "lapsed"])
    def test_it_brings_the_names_and_the_ended_nights(self, guest, outsider, caplog, how):
        first = Evening.at(
            guest, guest.post("/contests/new/", {"players": "Ana, Bo", "game": "drop"})
        )
        first.post(f"language/{first.entrant('Ana')}/", lang="de")
        first.play(1, 2)
        first.end("ended")
        last = Evening(guest, ["Cy", "Di"])
        last.play(1, 2)
        last.end(how)
        page = outsider.post(
            "/take-over/", {"code": self.printed_code(outsider, caplog)}, follow=True
        )
        assert "Keep this night in a club" in page.text
        assert outsider.get(first.contest.get_absolute_url()).status_code == 200
        set_up = outsider.get("/contests/new/").context
        known = [(each.name, each.language) for each in set_up["regulars"]]
        assert known == [("Ana", "de"), ("Bo", ""), ("Cy", ""), ("Di", "")]
        assert set_up["page"]["last"] == guest.get("/contests/new/").context["page"]["last"]

    def test_names_come_once_their_nights_are_gone_too(self, guest, outsider, owner, caplog):
        Evening(guest, ["Ana", "Bo"])
        Night.objects.all().delete()
        code = self.printed_code(outsider, caplog)
        assert "an earlier host (Ana, Bo)" in caplog.messages[-1]
        page = outsider.post("/take-over/", {"code": code}, follow=True)
        assert [each.name for each in page.context["regulars"]] == ["Ana", "Bo"]
        assert "has been used" in owner.post("/take-over/", {"code": code}).text

    def test_it_lasts_at_least_ten_minutes_and_at_most_twenty(self, guest, caplog):
        night, now = Evening(guest).contest.night, timezone.now()
        take_over.print_codes(now)
        code = re.search(r"(\w{4} \w{4})  for", caplog.messages[-1])[1]
        found = [take_over.host_with(code, now + timedelta(minutes=m)) for m in (10, 20)]
        assert found == [night.host, None]

    def test_the_screen_code_is_no_use_and_guesses_are_throttled(self, guest, outsider):
        guess = {"code": Evening(guest).contest.code}
        statuses = [outsider.post("/take-over/", guess).status_code for _ in range(11)]
        assert statuses == [200] * 10 + [429]


class TestMovingHosting:
    def link_on(self, page):
        return re.search(r"/contests/host/[^/]+/", page.text)[0]

    def test_the_link_asks_first_and_works_once(self, guest, outsider, owner):
        here = records.contest(guest.device).get_absolute_url()
        link = self.link_on(guest.get(f"{here}tools/"))
        assert "Host on this device?" in outsider.get(link).text
        assert outsider.get(here).status_code == 404
        assert outsider.post(link).url == here
        assert (outsider.get(here).status_code, guest.get(here).status_code) == (200, 404)
        assert owner.post(link).status_code == guest.post(link).status_code == 404

    def test_staff_are_offered_it_too_and_it_cannot_be_forged(self, staff, outsider):
        contest = records.contest("lost tablet")
        link = self.link_on(staff.get(f"/admin/contests/contest/{contest.pk}/change/"))
        assert outsider.post(f"{link[:-3]}/").status_code == 404
        assert outsider.post(link).url == contest.get_absolute_url()
