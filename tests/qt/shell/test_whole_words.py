"""On a laptop, in Italian, nothing on the master's screen is cut short, though the names are long."""

import re

import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetrics, QPainter, QPdfWriter
from PySide6.QtWidgets import QLabel, QPushButton

from tests.support import scenarios
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import catalogue
from vtt.features.abilities.words import sentence
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _, set_language
from vtt.qt.art.fit import misfits
from vtt.qt.art.lettering import body_font
from vtt.qt.games import widgets_of
from vtt.qt.pages.abilities.field import AbilitiesField
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.shortening import first_clauses

CAMPAIGN = "Le campane sommerse di Sant'Agata sul Santerno"
FOE = "L'Annegata del campanile di Sant'Agata"
HEROES = ("Dott.ssa Mariagrazia Pellegrini Quarantotti", "Cav. Gianfilippo Buoncompagni Ludovisi", "Bruno")
RENAMED = {
    "The Eels": "La notte in cui suonarono le campane sommerse",
    "The Quay": "Il sagrato della collegiata sotto la prima neve",
    "The Rectory": "La canonica di don Massimiliano, dopo il vespro",
    "The Crypt": "La cripta allagata dei canonici di Sant'Agata",
    "Don Anselmo": "Don Massimiliano Scognamiglio, arciprete",
    "Storm lamp": "Lanterna da tempesta del guardiano del faro",
}


def words_on(master, file):
    """Painted into a PDF, since many of the widgets draw their own text."""
    with QPainter(writer := QPdfWriter(str(file))) as painter:
        writer.setResolution(96)
        master.window.render(painter, QPoint())
    with pypdfium2.PdfDocument(file) as document:
        return " ".join(document[0].get_textpage().get_text_range().split())


def cut_in_a_fight(master, file):
    cut = set()
    for _step in range(16):
        master.press("Space")
        # Those three are buttons that open a dialog.
        cut |= set(re.findall(r".{,30}(?<!Ferita)(?<!Altro)(?<!Decidi)…", words_on(master, file)))
    assert master.state.fight.round > 1
    return cut


@pytest.mark.parametrize("system", GAMES)
def test_in_the_sample_fight(master, system, tmp_path):
    set_language("it")
    assert not cut_in_a_fight(master.open_sample(system), tmp_path / "screen.pdf")


@pytest.mark.parametrize("system", GAMES)
def test_in_an_evening_of_long_names(master, system, tmp_path):
    def with_long_names(text):
        for short, long in RENAMED.items():
            text = text.replace(f'"{short}"', f'"{long}"')
        text = text.replace(f'["{scenarios.FOES[system]}"]', '["annegata", "annegata"]')
        return f'{text}\n[[creature]]\nid = "annegata"\nname = "{FOE}"\nhit_points = 300\n'

    set_language("it")
    scenarios.write_pack(system, with_long_names)
    library, file = Library(), tmp_path / "screen.pdf"
    cards = [card for card in library.cards(system) if card.kind == "hero"]
    heroes = [AddHero(replace(card, name=name)) for card, name in zip(cards, HEROES, strict=False)]
    master.open(*heroes, *scenarios.beginning(library, system), system=system, name=CAMPAIGN)
    master.press("Ctrl+Down")
    words = words_on(master, file)
    assert "…" not in words
    assert [name for name in (CAMPAIGN, *RENAMED.values()) if name not in words] == []

    master.press("Ctrl+Down", "Shift+O", "Shift+V")
    assert not cut_in_a_fight(master, file)
    assert not misfits(master.table.scene.pieces["c1"].piece.back)


def test_on_the_home_screen_a_copy_can_be_told_from_its_campaign(master, tmp_path):
    set_language("it")
    for name in (f"{CAMPAIGN} (copia)", CAMPAIGN):
        Campaign.create(catalogue.free_path(name), name, GAMES["angoli"], Library()).close()
    words = words_on(master.start(), tmp_path / "screen.pdf")
    assert (words.count(CAMPAIGN), f"{CAMPAIGN} (copia)" in words) == (3, True)


def squeezed_labels(master):
    def is_squeezed(one):
        if one.wordWrap():
            return one.heightForWidth(one.width()) > one.height()
        return one.sizeHint().width() > one.width()

    return [one.text() for one in master.visible(QLabel) if is_squeezed(one)]


@pytest.mark.parametrize("system", GAMES)
def test_an_ability_on_a_hero_s_sheet_has_all_of_its_lines(master, system):
    set_language("it")
    cards = Library().cards(system)
    hero = next(card for card in cards if card.kind == "hero")
    abilities = [one for card in cards if card.kind == "creature" for one in card.abilities]
    longest = max(abilities, key=lambda one: len(sentence(one, GAMES[system].abilities)))
    master.open(AddHero(hero), system=system).tab("Gruppo")
    master.find(AbilitiesField).change([longest])
    master.settle()
    assert sentence(longest, GAMES[system].abilities) in master.texts()
    assert squeezed_labels(master) == []


@pytest.mark.parametrize(
    ("system", "kind"), [(system, kind) for system in GAMES for kind in widgets_of(system).card_kinds()]
)
def test_a_card_s_editor_has_room_for_its_labels(master, system, kind):
    set_language("it")
    master.open(system=system).tab("Officina")
    master.click(_("New card"))
    master.pick(widgets_of(system).card_kinds()[kind].title)
    assert squeezed_labels(master) == []


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Mira → Lupo: Spada", "Mira → Lupo: Spada"),
        ("Mira → Lupo: Bastone di brace · Potere Magico", "Mira → Lupo: Bastone di brace"),
        ("Prossimo round: Mira → Lupo: Bastone di brace · Potere Magico", "Prossimo round: Mira → Lupo"),
        ("Pesca: Clara · Parlare di Adele al dottore", "Pesca: Clara"),
        ("Prossimo round: Mira si difende con Schivare", "Prossimo round: Mira si difende…"),
    ],
)
def test_a_step_gives_up_its_details_before_who_acts(qapp, text, short):
    metrics = QFontMetrics(body_font(16))
    assert first_clauses(text, metrics, metrics.horizontalAdvance(short) + 5) == short


def test_a_free_check_makes_room_for_the_skills_of_whoever_is_picked(master):
    set_language("it")
    master.open(*GAMES["angoli"].sample(Library().cards("angoli"))).press("K")
    for who in ("Tutti", "Ada", "Bruno", "Clara", "Dario"):
        master.click(who)
        squeezed = [one for one in master.visible(QPushButton) if one.width() < one.sizeHint().width()]
        assert [one.text() for one in squeezed] == []


def test_a_dialog_grows_for_a_note_that_takes_more_lines(master):
    dialog, note = Dialog(master.start().window, "Note"), label("Short.", wrap=True)
    dialog.ask(note, verb="Close")
    note.setText(f"{FOE}. " * 8)
    master.settle()
    assert (master.dialog, squeezed_labels(master)) == (dialog, [])


def test_long_steps_to_undo_and_redo_do_not_widen_the_workshop(master):
    set_language("it")
    master.open().tab("Officina")
    for number in (1, 2):
        master.click(_("New card"))
        master.pick(widgets_of("angoli").card_kinds()["creature"].title)
        master.fill(master.dialog.form.fields["name"], f"{FOE}, detta {FOE} {number}")
        master.click(_("Save"))
        assert master.window.minimumSizeHint().width() <= 1366
    master.press("Ctrl+Z")
    assert (master.offers("↶"), master.offers("↷")) == (True, True)
    assert master.window.minimumSizeHint().width() <= 1366
