"""The page that a link opens: what is known of a name, and all that links to it."""

from collections.abc import Callable

from vtt.campaign.journal.export import standing_of
from vtt.campaign.journal.links import KIND_NAMES, Subject
from vtt.campaign.journal.markup import Link
from vtt.campaign.journal.notes import SORTS
from vtt.campaign.journal.story import Session
from vtt.campaign.views.journal import Mentions
from vtt.display import Front
from vtt.platform.i18n import _
from vtt.qt.pages.journal.book import ScreenSetter
from vtt.qt.pages.journal.typesetting import CENTRE, LEFT


def _set_heading(setter: ScreenSetter, subject: Subject) -> None:
    note, kind = subject.note, _(KIND_NAMES[subject.kind])
    setter.line(kind, setter.aside, CENTRE, 0)
    if note is None:
        setter.paragraph(CENTRE)
        setter.cards([Front(subject.name, subject.picture)], 2)
        return
    once = ", ".join(dict.fromkeys(name for name, _until in note.former if name != note.name))
    for remark in (
        standing_of(note),
        once and _("once {name}").format(name=once),
        _("Private") * note.private,
    ):
        setter.then(remark, setter.aside)
    setter.cursor.insertText("  ·  ", setter.faint)
    setter.link(_("Edit"), "note", note.place)
    setter.prose(note.prose)


def _offer_to_keep(setter: ScreenSetter) -> None:
    setter.line(_("Nothing has this name yet. Keep it as"), setter.aside, CENTRE, 0)
    for number, sort in enumerate(SORTS):
        setter.cursor.insertText("  ·  ", setter.faint)
        setter.link(_(KIND_NAMES[sort]), "keep", number)


def set_subject(
    setter: ScreenSetter, target: Subject | Link, mentions: Mentions, session_at: Callable[[int], Session]
) -> None:
    setter.centred_link(_("Back to the story"), "back")
    setter.line(target.name, setter.titles[0], CENTRE, 0.6)
    if isinstance(target, Subject):
        _set_heading(setter, target)
    else:
        _offer_to_keep(setter)
    if not (mentions.listed or mentions.told):
        hint = _("Nothing links here yet. Write [[{name}]] in an entry.").format(name=target.name)
        setter.line(hint, setter.aside, CENTRE, 1.4)
        return
    setter.line(f"— {_('What links here')} —", setter.titles[2], CENTRE, 1.4)
    for other in mentions.listed:
        assert other.note
        setter.paragraph(LEFT)
        setter.link(other.name, "subject", other.note.place, setter.strong)
        setter.then(_(KIND_NAMES[other.kind]), setter.aside)
        setter.prose(other.note.prose, 0)
    for episode in mentions.told:
        setter.set_found(episode, session_at(episode.place))
