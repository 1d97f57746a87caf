"""Names that Windows will not give to a file."""

import re

# Whatever ending follows.
DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(?=\.|$)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


def windows_refuses(name: str) -> bool:
    return bool(DEVICE.match(name) or _FORBIDDEN.search(name))
