"""A phone saves its controls at the very moment when somebody else changes its owner."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.support.clubs import Circle
from tests.support.phones import seated


def at_the_same_moment(*jobs):
    together = threading.Barrier(len(jobs))

    def run(job):
        together.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def test_they_hold_and_so_does_a_rename_or_a_match(transactional_db, owner):
    circle = Circle(owner)
    circle.night(Ana=1, Bo=2, Cy=3)
    evening = circle.evening(["Ana", "Bo"])
    evening.play(1, 2)
    code, people = evening.contest.code, evening.contest.night.people
    phone, ana, bo = seated(owner, code, "Ana"), people.get(name="Ana"), people.get(name="Bo")
    members = [circle.member(name) for name in ["Cy", "Ana"]]

    def save_during(change, delay):
        body = json.dumps({"repeat_delay": delay})
        saved, refusal = at_the_same_moment(
            lambda: phone.post(f"/join/{code}/controls/", body, "application/json"), change
        )
        ana.refresh_from_db()
        assert (saved.status_code, refusal, ana.preferences["repeat_delay"]) == (204, None, delay)

    def match(member):
        chosen = {f"person-{ana.pk}": member, f"person-{bo.pk}": bo.member_id}
        return lambda: circle.do("match", night=evening, **chosen)

    def rename(name):
        return lambda: evening.rename(ana.name, name)

    for number, member in enumerate(members * 3):
        save_during(match(member), 100 + number)
        assert ana.member_id == member
    for number in range(6):
        save_during(rename(f"Ana {number}"), 200 + number)
        assert ana.name == f"Ana {number}"
