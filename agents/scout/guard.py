"""Which addresses Scout may connect to. Anyone can give it a link, so its own network is barred."""

import socket
from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType
from yarl import URL

from parley.errors import CallFailed

LONGEST_LINK = 2000
IPV6_INTERNET = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Older versions of Python take these for public. The second is a service inside Azure's hosts.
NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


class NotPublic(OSError):
    """Raised in place of a connection."""


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in NAT64:
            return is_public(str(IPv4Address(int(ip) & 0xFFFF_FFFF)))
        return ip in IPV6_INTERNET and ip.is_global and not (ip.sixtofour or ip.teredo)
    return ip.is_global and not ip.is_multicast and not any(ip in each for each in NOT_PUBLIC)


def public_socket(address: AddrInfoType) -> socket.socket:
    """Checks the very address that is about to be used, so no second look-up can change it."""
    family, type, protocol, _, (host, *_) = address
    if not is_public(str(host)):
        raise NotPublic("not a public address")
    return socket.socket(family, type, protocol)


@dataclass(frozen=True)
class Guard:
    allowed_hosts: Collection[str] = ()  # each a host, or a host and a port
    public_web: bool = True

    def check(self, link: str) -> URL:
        """Raises CallFailed for a link that is not to be fetched, whatever its address is."""
        try:
            url = URL(link).with_fragment(None)
            host = url.host
        except ValueError:
            raise CallFailed("it is not a valid link") from None
        if url.scheme not in ("http", "https") or not host or len(link) > LONGEST_LINK:
            raise CallFailed("I open only ordinary http and https links")
        if url.user or url.password:
            raise CallFailed("it has a user name or a password in it")
        if not (self.public_web or self.trusts(url)):
            raise CallFailed("my owner lets me open only certain sites")
        return url

    def trusts(self, url: URL) -> bool:
        """Whether the owner has allowed this host, at whatever address it is."""
        host = (url.host or "").rstrip(".")
        host = f"[{host}]" if ":" in host else host
        return bool({host, f"{host}:{url.port}"} & {each.lower() for each in self.allowed_hosts})
