from ipaddress import ip_network

import pytest

from blockfall_site.web.gateway import behind_proxies


@pytest.mark.parametrize(
    ("peer", "said", "seen"),
    [
        ("127.0.0.1", b"https", ("203.0.113.9", "https")),
        ("127.0.0.1", b"https, http", ("203.0.113.9", "https")),
        ("127.0.0.1", b"http", ("203.0.113.9", "http")),
        ("192.168.1.7", b"https", ("192.168.1.7", "http")),
    ],
)
async def test_only_a_trusted_proxy_may_say_who_came_and_how(settings, peer, said, seen):
    async def page(scope, *_):
        arrivals.append((scope["client"][0], scope["scheme"]))

    settings.TRUSTED_PROXIES, arrivals = [ip_network("127.0.0.1")], []
    headers = [(b"x-forwarded-for", b"203.0.113.9"), (b"x-forwarded-proto", said)]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    await behind_proxies(page)(scope, None, None)
    assert arrivals == [seen]
