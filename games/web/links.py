"""Addresses that another device in the room can open."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

_EVERY_ADDRESS = {"", "0.0.0.0", "::"}  # noqa: S104
# Reserved for documentation, so no network has a route of its own to it.
_FAR_AWAY = ("192.0.2.1", 9)
# A network this small has no room for a tablet. Most VPNs look like that.
_TUNNEL_PREFIX = 30


class BoundAddress:
    """Holds the address that the server listens on. `serve` sets it to its `--host`."""

    host = ""


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        address = ip_address(name.strip("[]"))
        return address.is_loopback or address.is_unspecified
    return name == "localhost" or name.endswith(".localhost")


def routed_address() -> str | None:
    """The address by which the system would reach other networks. Asking sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.connect(_FAR_AWAY)
        return str(unused.getsockname()[0])
    return None


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the room's network first."""
    prefixes = {
        ip.ip: ip.network_prefix
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    # Windows also lists unplugged adapters, so the route counts for more than the list.
    routed = routed_address()
    names = [
        name
        for name in dict.fromkeys([routed, *prefixes])
        if name and not (is_loopback(name) or ip_address(name).is_link_local)
    ]

    def doubts(name: str) -> tuple[bool, ...]:
        is_tunnel = prefixes.get(name, 0) >= _TUNNEL_PREFIX
        return is_tunnel, name != routed, not name.startswith("192.168.")

    return sorted(names, key=doubts)


def served_origins(host: str, port: int) -> list[str]:
    """Where a server that listens on `host` can be opened, the best for sharing first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if host in _EVERY_ADDRESS:
        names = [*network_addresses(), "localhost"]
    else:
        names = [f"[{host}]" if ":" in host else host]
    return [f"http://{name}:{port}" for name in names]


def is_other_host(host: str) -> bool:
    """True if BLOCKFALL_ALLOWED_HOSTS names this host."""
    return validate_host(split_domain_port(host)[0], settings.OTHER_HOSTS)


def own_origin(request: HttpRequest) -> str:
    host = request.get_host()
    name = split_domain_port(host)[0].strip("[]")
    if settings.PUBLIC_URL and (
        name == urlsplit(settings.PUBLIC_URL).hostname or not is_other_host(host)
    ):
        return settings.PUBLIC_URL
    return f"{request.scheme}://{host}"


def shareable_url(request: HttpRequest, path: str, *, lasting: bool = False) -> str:
    """A link for another device, with an IP address in place of a name that it may not reach.

    To that device `localhost` means itself, and many Android phones cannot look up `.local`.
    A `lasting` link keeps a `.local` name even so, because the IP address may change.
    """
    name, port = split_domain_port(request.get_host())
    # A certificate is for the name, and would not do for the address.
    spares_a_lookup = name.endswith(".local") and not (lasting or request.is_secure())
    is_direct = not settings.PUBLIC_URL and BoundAddress.host in _EVERY_ADDRESS
    swappable = is_direct and (is_loopback(name) or spares_a_lookup)
    if swappable and (addresses := network_addresses()):
        return f"{request.scheme}://{addresses[0]}{port and f':{port}'}{path}"
    return own_origin(request) + path


def is_for_this_machine_only(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname or "")
