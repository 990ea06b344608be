"""Addresses that another device in the room can open."""

from contextlib import suppress
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "utun", "tun")


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        address = ip_address(name.strip("[]"))
        return address.is_loopback or address.is_unspecified
    return name == "localhost" or name.endswith(".localhost")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), address)
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    found.sort(key=lambda entry: (entry[0], not str(entry[1]).startswith("192.168.")))
    return [str(address) for _, address in found]


def served_origins(host: str, port: int) -> list[str]:
    """Where a server that listens on `host` can be opened, the best for sharing first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if host in {"", "0.0.0.0", "::"}:  # noqa: S104
        names = [*network_addresses(), "localhost"]
    else:
        names = [f"[{host}]" if ":" in host else host]
    return [f"http://{name}:{port}" for name in names]


def own_origin(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def shareable_url(request: HttpRequest, path: str) -> str:
    """A link for another device, to which `localhost` would mean that device itself."""
    name, port = split_domain_port(request.get_host())
    if not settings.PUBLIC_URL and is_loopback(name) and (addresses := network_addresses()):
        return f"{request.scheme}://{addresses[0]}{port and f':{port}'}{path}"
    return own_origin(request) + path
