"""The addresses at which phones might reach this computer, the likeliest first."""

import re
from collections.abc import Iterable

from msgspec import Struct
from PySide6.QtNetwork import QNetworkInterface

from vtt.web.addresses import is_local

# These call themselves Ethernet.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|veth|virbr|wg|zt)|hyper-v|tailscale|virtual|vbox|vmnet|vpn|zerotier|\*",
    re.IGNORECASE,
)


class Network(Struct, frozen=True):
    address: str
    name: str
    wifi: bool = False
    cable: bool = False


def likeliest_first(found: Iterable[Network]) -> list[Network]:
    def rank(one: Network) -> tuple[bool, ...]:
        # An adapter gives itself the first kind of address when no router answers.
        return (
            one.address.startswith("169.254."),
            bool(_VIRTUAL.search(one.name)),
            not one.wifi,
            not one.cable,
        )

    return sorted((one for one in found if is_local(one.address)), key=rank)


def networks() -> list[Network]:
    flag, kind = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
    return likeliest_first(
        Network(
            entry.ip().toString(),
            one.humanReadableName(),
            one.type() == kind.Wifi,
            one.type() == kind.Ethernet,
        )
        for one in QNetworkInterface.allInterfaces()
        if one.flags() & flag.IsRunning and not one.flags() & flag.IsLoopBack
        for entry in one.addressEntries()
    )
