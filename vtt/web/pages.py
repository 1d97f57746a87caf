"""HTML from the templates in assets/phone. Every value is escaped."""

import base64
import gzip
import hashlib
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import asdict, replace

from vtt.campaign.seats.mail import LONGEST_MESSAGE
from vtt.display import SUIT_SIGNS, Theme, kind_name
from vtt.platform.i18n import N_, _, speaking
from vtt.platform.resources import ASSETS
from vtt.web.art import Art, Die, Portrait, Subject

FOLDER = ASSETS / "phone"
_WORDS = {
    "table": N_("Table"),
    "sheet": N_("My sheet"),
    "gear": N_("Gear"),
    "clues": N_("Clues"),
    "messages": N_("Messages"),
    "handouts": N_("Handouts"),
    "pot": N_("Pot"),
    "loot": N_("Loot"),
    "tokens": N_("Tokens"),
    "down": N_("Down"),
    "grow": N_("Grow"),
    "more": N_("More"),
    "send": N_("Send"),
    "close": N_("Close"),
    "master": N_("Master"),
    "write": N_("To the master alone"),
    "who": N_("Who are you tonight?"),
    "no_heroes": N_("This campaign has no heroes yet."),
    "waiting": N_("Waiting for the master"),
    "number": N_("The master sees this number too."),
    "another": N_("Choose another hero"),
    "left": N_("Your hero has left the campaign."),
    "pull": N_("Pull the card up"),
    "throw": N_("Flick the die up"),
    "no_gear": N_("You carry nothing."),
    "no_clues": N_("Clues and handouts that you are given stay here."),
    "no_messages": N_("Only you and the master read what is written here."),
    "zoom": N_("Tap to zoom"),
    "lost": N_("The table does not answer. Trying again…"),
    "failed": N_("That did not reach the table. Try again."),
    "hurry": N_("Not so fast. Try again."),
    "screen": N_("Players’ screen"),
}


class Drawn(NamedTuple):
    html: Markup
    # By name, the pictures that it shows.
    arts: Mapping[str, Art]


class File(NamedTuple):
    kind: str
    plain: bytes
    packed: bytes


@cache
def _words(language: str) -> dict[str, str]:
    with speaking(language):
        return {name: _(message) for name, message in _WORDS.items()}


def _stylesheet(theme: Theme) -> str:
    """With the fonts inside, which saves four requests."""
    colours = "".join(f"--{name}:{value};" for name, value in asdict(theme).items() if str(value)[0] == "#")
    fonts = (
        ("Title", 700, FOLDER / "title.woff"),
        ("Body", 400, FOLDER / "body.woff"),
        ("Body", 700, FOLDER / "bold.woff"),
        ("Suits", 400, ASSETS / "fonts" / "suits.ttf"),
    )
    faces = "".join(
        f"@font-face{{font-family:{family};font-weight:{weight};"
        f"src:url(data:font/{file.suffix[1:]};base64,{base64.b64encode(file.read_bytes()).decode()})}}"
        for family, weight, file in fonts
    )
    return f":root{{{colours}}}{faces}{(FOLDER / 'phone.css').read_text(encoding='utf-8')}"


class Pages:
    """Making it takes a while, so it is made off the window's thread."""

    def __init__(self, game: str, theme: Theme) -> None:
        self._game, self._theme = game, theme
        self._templates = Environment(
            loader=FileSystemLoader(FOLDER),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        # By a name that changes with its contents, so that a phone may keep it for good.
        self.files: dict[str, File] = {}
        self._templates.globals |= {
            "style": self._add_file("text/css", _stylesheet(theme)),
            "script": self._add_file("text/javascript", (FOLDER / "phone.js").read_text(encoding="utf-8")),
            "screen_script": self._add_file(
                "text/javascript", (FOLDER / "screen.js").read_text(encoding="utf-8")
            ),
            "ground": theme.ground,
            "suits": SUIT_SIGNS,
            "longest_message": LONGEST_MESSAGE,
            "Portrait": Portrait,
            "Die": Die,
            "kind_name": kind_name,
            "replace": replace,
            "kind_of": lambda value: type(value).__name__,
        }
        for name in self._templates.list_templates(["html"]):
            self._templates.get_template(name)
        # Seats with one language share most of what they show.
        self.part = lru_cache(maxsize=256)(self._part)

    def _add_file(self, kind: str, text: str) -> str:
        data = text.encode()
        name = hashlib.sha256(data).hexdigest()[:16]
        self.files[name] = File(kind, data, gzip.compress(data, mtime=0))
        return f"/files/{name}"

    def _part(self, name: str, language: str, values: tuple[Hashable, ...]) -> Drawn:
        arts: dict[str, Art] = {}

        def art(subject: Subject, width: int) -> str:
            wanted = Art(subject, width)
            arts[key := wanted.name(self._game)] = wanted
            return f"/pictures/{key}"

        macros = self._templates.get_template("parts.html").make_module(
            {"art": art, "words": _words(language)}
        )
        return Drawn(Markup(getattr(macros, name)(*values).strip()), arts)

    def page(self, name: str, language: str, **values: object) -> str:
        template = self._templates.get_template(f"{name}.html")
        return template.render(values, language=language, words=_words(language))
