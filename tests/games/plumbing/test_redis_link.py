import pytest

from games.plumbing.redis_link import RedisAwayError, RedisLink
from tests.support.local import eventually


@pytest.mark.django_db(transaction=True)
async def test_any_fault_counts_as_away_and_the_link_recovers(shared_redis, monkeypatch, caplog):
    link = RedisLink(shared_redis.url)
    real_ping, faults = link.client.ping, [TypeError("in a call"), TypeError("in the probe")]

    async def ping():
        if faults:
            raise faults.pop(0)
        return await real_ping()

    monkeypatch.setattr(link.client, "ping", ping)
    try:
        with pytest.raises(RedisAwayError):
            await link.attempt(ping)
        await eventually(lambda: "answering again" in caplog.text)
        assert await link.attempt(ping)
    finally:
        await link.close()
