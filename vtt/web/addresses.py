"""Where the table may listen."""

import errno
import socket
from ipaddress import IPv4Address

from vtt.engine.errors import UserError
from vtt.platform.i18n import _

USUAL_PORT = 8420


def is_local(address: str) -> bool:
    """One address, which the internet cannot reach."""
    try:
        parsed = IPv4Address(address)
    except ValueError:
        return False
    return not (parsed.is_global or parsed.is_multicast or parsed.is_reserved or parsed.packed[0] == 0)


def parse_place(text: str) -> tuple[str, int]:
    address, _colon, port = text.rpartition(":")
    if not (is_local(address) and port.isascii() and port.isdigit() and len(port) < 6 and int(port) < 2**16):
        problem = _("{text} is not a local address with a port, such as 192.168.1.7:8420.")
        raise UserError(problem.format(text=text))
    return address, int(port)


def listen(address: str, *ports: int) -> socket.socket:
    """On the first of `ports` that is free. Port 0 is any."""
    address, port = parse_place(f"{address}:{ports[0]}")
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if ports[1:]:
            return listen(address, *ports[1:])
        reasons = {
            errno.EADDRINUSE: _("another program is using that port"),
            errno.EADDRNOTAVAIL: _("this computer does not have that address"),
        }
        reason = reasons.get(error.errno or 0, error.strerror)
        problem = _("Phones cannot be opened at {place}: {reason}.")
        raise UserError(problem.format(place=f"{address}:{port}", reason=reason)) from None


def own_name() -> str:
    """What the local network calls this computer. No site on the internet can have such a name."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"
