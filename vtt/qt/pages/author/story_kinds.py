"""The editors of people, clues, handouts and maps, which are the same in every game."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.display import Handout
from vtt.features.adventure.cards import STORY_KIND_NAMES, ClueCard, HandoutCard, PersonCard
from vtt.features.adventure.format import KINDS_NAMED
from vtt.features.maps.card import MapCard
from vtt.features.scenario.faces import front_of
from vtt.packs.picture_folders import card_name
from vtt.packs.references import key_of
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import Pictures, smooth_painter
from vtt.qt.art.handouts import paint_handout
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.context.card_kinds import CardKinds, Kind, card_kinds_of
from vtt.qt.context.context import CardSource
from vtt.qt.pages.author.fields import KeyChoice
from vtt.qt.pages.map.card_fields import map_fields
from vtt.qt.widgets.banners import paint_picture
from vtt.qt.widgets.basics import Part, button, column, label, row
from vtt.qt.widgets.fields import ChoiceField, Holding, ProseField
from vtt.qt.widgets.forms import Form, captioned
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.pictures.handout_reader import ask_for_handout, read_handout


def paint_card_handout(painter: QPainter, box: QRectF, pictures: Pictures, card: HandoutCard) -> None:
    handout = Handout(localise(card.name), card.picture, localise(card.text), card.style)
    paint_handout(painter, box, pictures, handout)


class HandoutPreview(Holding, QWidget):
    """It is also the field that holds the handout's picture."""

    def __init__(self, source: CardSource, form: Form) -> None:
        super().__init__()
        self._form, self._shelf = form, source.library.pictures
        self._pictures = Pictures(self._shelf.read)
        self.job = Job(self, partial(explain, self, lasting=True))
        self.setMinimumSize(420, 380)

    def read(self, path: Path) -> None:
        def take(picture: str, text: str) -> None:
            card = self._form.value()
            self._form.load(replace(card, picture=picture, text=text, name=card.name or card_name(path)))

        read_handout(self, self.job, self._shelf, path, take)

    def paintEvent(self, _event: QPaintEvent) -> None:
        card, box = self._form.value(), QRectF(self.rect())
        with smooth_painter(self) as painter:
            paint_picture(painter, box, self._pictures, "")
            if card.text or card.picture:
                paint_card_handout(painter, box.adjusted(14, 14, -14, -14), self._pictures, card)
            else:
                advice = _("Type its text, or take it from a picture, a PDF or a text file.")
                face = body_font(text_size() * 1.3, italic=True)
                write(painter, box.adjusted(50, 0, -50, 0), advice, face, theme().text, wrap=True)


def _secret(form: Form, lines: int = 4) -> list[Part]:
    return captioned(form.bind("secret", ProseField(_("Secret, for the master alone"), lines)))


def _person(source: CardSource, form: Form) -> Sequence[Part]:
    types = source.game.card_types
    foes = [card for kind in KINDS_NAMED["fights_as"] if kind in types for card in source.cards(types[kind])]
    names = {"": _("An improvised creature")} | {key_of(card): localise(card.name) for card in foes}
    fights_as = form.bind("fights_as", KeyChoice(lambda: names, _("If it comes to a fight")))
    seen = label(_("Players see only the face and the name."), "muted")
    return [*_secret(form), row(*captioned(fights_as), None), seen]


def _clue(_source: CardSource, form: Form) -> Sequence[Part]:
    return [*_secret(form), label(_("Players see the name, the picture and the description."), "muted")]


def _handout(source: CardSource, form: Form) -> Sequence[Part]:
    preview = form.bind("picture", HandoutPreview(source, form))
    styles = {"letter": _("Letter"), "telegram": _("Telegram"), "cutting": _("Newspaper cutting")}
    style = form.bind("style", ChoiceField(styles, _("Style")))
    text = form.bind("text", ProseField(_("Text"), 8))
    text.setMaximumHeight(2000)
    for changed in (text.textChanged, style.edited, form.edited):
        changed.connect(preview.update)
    from_file = button(_("From a file…"), lambda: ask_for_handout(preview, preview.read))
    advice = label(
        _("A letter’s last line is its signature, and a cutting’s first is its headline."), "muted", wrap=True
    )
    writing = column(row(style, None, from_file), (text, 1), advice, *_secret(form, 2))
    return [(row((writing, 2), (preview, 3), spacing=10), 1)]


def story_kinds() -> CardKinds:
    titles = {kind: _(title) for kind, title in STORY_KIND_NAMES.items()}
    return card_kinds_of(
        Kind(titles["person"], PersonCard(name=""), _person, front=front_of),
        Kind(titles["clue"], ClueCard(name=""), _clue, front=front_of),
        Kind(
            titles["handout"],
            HandoutCard(name=""),
            _handout,
            front=front_of,
            has_picture=False,
            has_description=False,
            is_card=False,
        ),
        Kind(_("Map"), MapCard(name=""), map_fields, has_picture=False, is_card=False),
    )
