import time
from types import SimpleNamespace

from django.core.cache.backends import locmem

FALL = "/ws/play/fall/"


async def test_a_refusal_for_too_many_sockets_is_logged_once_a_minute(
    hub, guest, outsider, settings, caplog, monkeypatch
):
    settings.SOCKETS_PER_ADDRESS, lines = 1, []
    await guest.play()
    for later in [0, 30, 90]:
        monkeypatch.setattr(locmem, "time", SimpleNamespace(time=lambda s=later: time.time() + s))
        assert await (await outsider.open(FALL)).close_code() == 4008
        lines.append(caplog.text.count("1 open sockets. Raise BLOCKFALL_SOCKETS_PER_ADDRESS"))
    assert lines == [1, 1, 2]
