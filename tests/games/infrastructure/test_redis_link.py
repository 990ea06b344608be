import pytest

from games.infrastructure import redis_link
from games.infrastructure.redis_link import RedisAwayError, RedisLink
from tests.support.local import eventually


@pytest.mark.django_db(transaction=True)
async def test_any_fault_counts_as_away_and_the_link_recovers(shared_redis, monkeypatch, caplog):
    link = RedisLink(shared_redis.url, "test")
    real_set, faults = link.client.set, [TypeError("in a call"), TypeError("in the probe")]

    async def write(*args, **options):
        if faults:
            raise faults.pop(0)
        return await real_set("key", 1)

    monkeypatch.setattr(link.client, "set", write)
    try:
        with pytest.raises(RedisAwayError):
            await link.attempt(write)
        await eventually(lambda: "answering again" in caplog.text)
        assert await link.attempt(write)
    finally:
        await link.close()


@pytest.mark.django_db(transaction=True)
async def test_a_full_redis_is_away_until_it_takes_writes(shared_redis, monkeypatch, caplog):
    monkeypatch.setattr(redis_link, "PROBE_SECONDS", 0)
    link, admin = RedisLink(shared_redis.url, "test"), shared_redis.client
    admin.config_resetstat()
    admin.config_set("maxmemory", 1)
    try:
        with pytest.raises(RedisAwayError):
            await link.attempt(lambda: link.client.set("key", 1))
        await eventually(lambda: admin.info("errorstats")["errorstat_OOM"]["count"] >= 3)
        assert len(caplog.records) == 1
        admin.config_set("maxmemory", 0)
        await eventually(lambda: "answering again" in caplog.text)
    finally:
        admin.config_set("maxmemory", 0)
        await link.close()
