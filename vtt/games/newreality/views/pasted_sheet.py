"""The preview of a hero who is pasted as text."""

from msgspec import Struct

from vtt.display import Back
from vtt.games.newreality.chat.sheet_text import LONGEST_SHEET, read_sheet
from vtt.games.newreality.model.cards import HeroCard, ItemCard, TalentCard
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import faces
from vtt.platform.i18n import _, listed, localise, spellings

_MOST_QUOTED = 12


class SheetPreview(Struct, frozen=True):
    """There is no `card` while `obstacle` says why not."""

    card: HeroCard | None = None
    back: Back | None = None
    obstacle: str = ""
    remarks: tuple[str, ...] = ()


def preview(at: At, text: str) -> SheetPreview:
    if len(text) > LONGEST_SHEET:
        words = _("That text has {length} characters, and there is room for {limit}.")
        return SheetPreview(obstacle=words.format(length=len(text), limit=LONGEST_SHEET))
    if not text.strip():
        return SheetPreview(obstacle=_("Paste the text of a sheet first."))
    read = read_sheet(text, [*at.cards(TalentCard), *at.cards(ItemCard)])
    card, labels = read.card, {"hit_points": _("Hit Points"), "level": _("Level")}
    usual = (f"{labels.get(field) or name_of(field)} {getattr(card, field)}" for field in read.missing)
    quoted = [part[:60] for part in read.unread[:_MOST_QUOTED]] + ["…"] * (len(read.unread) > _MOST_QUOTED)
    twins = (
        localise(hero.card.name)
        for hero in at.state.heroes
        if spellings(hero.card.name) & spellings(card.name)
    )
    remarks = (
        (_("Not in the text, so as usual: {list}."), listed(usual)),
        (_("In no pack, so with no effects yet: {list}."), listed(read.unknown)),
        (_("Not understood, and left out: {list}"), " · ".join(quoted)),
        (_("Already in the party: {list}."), listed(twins)),
    )
    return SheetPreview(
        card if card.name else None,
        faces.back_of(card),
        "" if card.name else _("No name was found. Start with a line such as “Name: Kira”."),
        tuple(words.format(list=things) for words, things in remarks if things),
    )


def newest_hero(at: At) -> str:
    return at.state.heroes[-1].id
