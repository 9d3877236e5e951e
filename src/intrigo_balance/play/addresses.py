"""Where the server listens: on loopback, and with `--share` on one address of the local network too."""

import contextlib
import errno
import io
import os
import secrets
import socket
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
import segno

from intrigo_balance.catalog.words import quoted
from intrigo_balance.errors import InputError
from intrigo_balance.studies.settings import whole_number

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8421  # the same every time, so that an open page finds the server again after a restart
_SPARE_PORTS = 20


@dataclass(frozen=True)
class Link:
    host: str
    port: int
    secret: str | None = None

    def __str__(self) -> str:
        return f"http://{self.host}:{self.port}/" + (f"{self.secret}/" if self.secret else "")

    def as_text(self) -> str:
        """A QR code of block characters."""
        segno.make_qr(str(self)).terminal(text := io.StringIO(), compact=True)
        return text.getvalue().rstrip("\n")

    def as_svg(self) -> bytes:
        segno.make_qr(str(self)).save(picture := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return picture.getvalue()


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def hosts_to_share_on(named: str | None) -> list[str]:
    """This computer's addresses in local networks, the likeliest first: homes have 192.168, and containers 172."""
    if named is not None:
        with contextlib.suppress(ValueError):
            if not ((address := IPv4Address(named.strip())).is_global or address.is_unspecified):
                return [str(address)]
        raise InputError(f"--share-on needs this computer's local address, such as 192.168.1.20, not {quoted(named)}.")
    found = (IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    local = [str(ip) for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    if not local:
        raise InputError("--share finds no local network. Join the phone's Wi-Fi, or name an address with --share-on.")
    # An address that ends in 1 is mostly that of a network for this computer's own virtual machines.
    return sorted(local, key=lambda host: (host.endswith(".1"), host.startswith("172."), host.startswith("10.")))


@contextlib.contextmanager
def listening(port: int | None, shared_host: str = LOOPBACK) -> Iterator[list[socket.socket]]:
    """On loopback and on `shared_host`, at one port: without a `port`, the first free one from the usual. 0 is any."""
    wanted = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [whole_number(port, "--port", 0, 65535)]
    for number in wanted:
        with contextlib.ExitStack() as opened:
            listeners: list[socket.socket] = []
            try:
                for host in dict.fromkeys((LOOPBACK, shared_host)):
                    at = listeners[0].getsockname()[1] if listeners else number
                    listeners.append(opened.enter_context(socket.create_server((host, at))))
            except OSError as error:
                cause = error.errno or 0
                continue
            yield listeners
            return
    if cause == errno.EADDRNOTAVAIL:
        raise InputError(f"{host} is not an address of this computer.")
    if port == 0:
        raise InputError(f"No port can be opened on {host}: {os.strerror(cause)}.")
    ports = f"Port {port} is" if port else f"Ports {wanted[0]} to {wanted[-1]} are"
    why = "in use" if cause == errno.EADDRINUSE else f"closed to us ({os.strerror(cause)})"
    raise InputError(f"{ports} {why}. Name another with --port, or take any free one with --port 0.")
