"""The journal as a folder that Obsidian opens: a note for each session, and for all that a link can name."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from vtt.campaign.journal import picture_files
from vtt.campaign.journal.dossiers import Dossier
from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.export import LIST_TITLES, Chronicle, by_session, standing_of
from vtt.campaign.journal.links import KIND_NAMES, Directory, Kind, Subject
from vtt.campaign.journal.markdown import Writer, document, inline, marked
from vtt.campaign.journal.markup import Span, as_typed
from vtt.display import SUIT_SIGNS, Back, Front, Stat
from vtt.engine.errors import UserError
from vtt.features.printing import HeroSheet
from vtt.platform import atomic
from vtt.platform.file_names import DEVICE
from vtt.platform.i18n import N_, _, joined, numbered_names
from vtt.storage.backups.copies import failing_as

_FOLDERS: dict[Kind, str] = {"hero": N_("Heroes"), **LIST_TITLES, "creature": N_("Bestiary")}
# What Windows or macOS refuses in a name, what would end a link, and a dot that would pass for a suffix.
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]%]|\.(?=md$)', re.IGNORECASE)
# A whole path on Windows has 260 characters, and a name anywhere 255 bytes.
_MOST_LETTERS, _MOST_BYTES = 60, 160
_IN_A_LINK = str.maketrans("[]<>|\\`$%", "()‹›/∖'＄％")
_PORTRAIT_WIDTH, _CAST_WIDTH = 260, 120


def safe_name(name: str) -> str:
    """For a file or a folder on any system, and for a link to it."""
    letters = "".join(one if one.isprintable() else " " for one in unicodedata.normalize("NFC", name))
    short = " ".join(letters.split())[:_MOST_LETTERS].encode()[:_MOST_BYTES].decode(errors="ignore")
    safe = " ".join(_UNSAFE.sub(" ", short.strip(". ")).split()).strip(". ") or _("Untitled")
    return DEVICE.sub(r"\1_", safe, 1) if DEVICE.match(safe) else safe


def _file_names(name: str) -> Iterator[str]:
    return numbered_names(safe_name(name), "{} ({})")


def free_folder(parent: Path, name: str) -> Path:
    return next(parent / one for one in _file_names(name) if not os.path.lexists(parent / one))


def _wikilink(file: str, words: str) -> str:
    words = " ".join(words.translate(_IN_A_LINK).split())
    return f"[[{file}]]" if words == file else f"[[{file}|{words}]]"


def _properties(**values: object) -> str:
    """JSON is YAML too."""
    lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in values.items() if value)
    return "\n".join(("---", *lines, "---"))


def _stats(stats: Iterable[Stat]) -> str:
    return joined(
        *(
            joined(
                SUIT_SIGNS[one.suit] if one.suit else "", inline(one.label), marked(one.value, "**"), by=" "
            )
            for one in stats
        )
    )


class _Vault(Writer):
    """No two notes share a name, whatever the folder or the case, so a link needs no path."""

    def __init__(self, chronicle: Chronicle, dossiers: Sequence[Dossier], files: Mapping[str, str]) -> None:
        super().__init__(files)
        self._chronicle, self._taken = chronicle, set[str]()
        self._dossiers = [*(Dossier(subject) for subject in chronicle.subjects), *dossiers]
        self._directory = Directory(one.subject for one in self._dossiers)
        # By identity: two heroes may be alike in everything.
        self._names = {id(one.subject): self._claim(one.subject.name) for one in self._dossiers}
        self._creatures = {
            one.subject.name: one.subject for one in dossiers if one.subject.kind == "creature"
        }
        self._home = self._claim(chronicle.title)
        self._sessions = {self._claim(part[0].title): part for part in by_session(chronicle.episodes)}

    def _claim(self, name: str) -> str:
        def key(one: str) -> str:
            return unicodedata.normalize("NFKD", one).upper().casefold()

        free = next(one for one in _file_names(name) if key(one) not in self._taken)
        self._taken.add(key(free))
        return free

    def _link_to(self, subject: Subject, words: str = "") -> str:
        return _wikilink(self._names[id(subject)], words or subject.name)

    def link(self, span: Span) -> str:
        subject = self._directory.find(span.link) if span.link else None
        return self._link_to(subject, span.text) if subject else ""

    def picture(self, key: str, width: int = 0) -> str:
        return f"![[{self.files[key]}{f'|{width}' if width else ''}]]" if key in self.files else ""

    def cast(self, fronts: tuple[Front, ...]) -> str:
        pictures = joined(*(self.picture(front.picture, _CAST_WIDTH) for front in fronts), by=" ")
        known = (self._creatures[front.name] for front in fronts if front.name in self._creatures)
        return joined(pictures, joined(*map(self._link_to, known)), by="  \n")

    def notes(self) -> Iterator[tuple[Path, str]]:
        yield Path(f"{self._home}.md"), document(*self._contents())
        names = ["", *self._sessions, ""]
        for before, name, after in zip(names, names[1:-1], names[2:], strict=False):
            around = joined(*(f"[[{one}]]" for one in (before, self._home, after) if one))
            yield Path(_("Sessions"), f"{name}.md"), document(*self._session(self._sessions[name]), around)
        for one in self._dossiers:
            name = self._names[id(one.subject)]
            yield Path(_(_FOLDERS[one.subject.kind]), f"{name}.md"), document(*self._page(one, name))

    def _contents(self) -> Iterator[str]:
        chronicle = self._chronicle
        yield f"# {inline(chronicle.title)}"
        yield marked(joined(chronicle.subtitle, chronicle.warning), "*")
        yield joined(*(self.picture(hero.picture, _CAST_WIDTH) for hero in chronicle.heroes), by=" ")
        yield f"## {_('Sessions')}"
        yield "\n".join(
            f"- {joined(f'[[{name}]]', inline(one[0].caption))}" for name, one in self._sessions.items()
        )
        for kind, title in _FOLDERS.items():
            if listed := [one.subject for one in self._dossiers if one.subject.kind == kind]:
                yield f"## {_(title)}"
                yield "\n".join(
                    f"- {joined(self._link_to(one), inline(standing_of(one.note)) if one.note else '')}"
                    for one in listed
                )

    def _session(self, episodes: list[Episode]) -> Iterator[str]:
        """Obsidian shows the file's name as its title."""
        yield _properties(type=_("Session"))
        yield marked(episodes[0].caption, "*")
        yield from self.story(episodes[1:])

    def _page(self, dossier: Dossier, file: str) -> Iterator[str]:
        subject, note = dossier.subject, dossier.subject.note
        renamed = subject.name != file
        yield _properties(
            type=_(KIND_NAMES[subject.kind]),
            aliases=[subject.name] if renamed else [],
            status=standing_of(note) if note else dossier.record,
            private=note and note.private,
        )
        yield f"# {inline(subject.name)}" if renamed else ""
        yield self.picture(subject.picture, _PORTRAIT_WIDTH)
        yield self.prose(note.prose) if note else ""
        yield _stats(Stat(f"{one.value}/{one.maximum}", one.label) for one in dossier.meters)
        if isinstance(dossier.details, HeroSheet):
            yield from self._sheet(dossier.details)
        elif dossier.details:
            yield from self._back(dossier.details)

    def _sheet(self, sheet: HeroSheet) -> Iterator[str]:
        yield from (self.prose(as_typed(sheet.description)), _stats(sheet.scores), _stats(sheet.numbers))
        for section in (section for column in sheet.columns for section in column if section.lines):
            yield f"## {inline(section.title)}"
            unit = inline(section.unit)
            yield "\n".join(
                "- "
                + joined(
                    marked(one.name, "**"),
                    one.value and joined(unit, inline(one.value), by=" "),
                    inline(one.note),
                )
                for one in section.lines
            )

    def _back(self, back: Back) -> Iterator[str]:
        yield from (self.prose(as_typed(text)) for text in (back.description, back.special_rules))
        yield "" if back.cost is None else _stats([Stat(str(back.cost), _("Cost"))])
        for block in back.blocks:
            yield from (f"## {inline(block.title)}", _stats(block.stats), self.prose(as_typed(block.text)))


def write_vault(
    chronicle: Chronicle,
    dossiers: Sequence[Dossier],
    folder: Path,
    read: picture_files.Read,
    report: picture_files.Report = lambda _share: None,
) -> None:
    """It appears whole or not at all. A folder that holds anything is refused: it may be the user's work."""
    target = Path(os.path.realpath(folder))
    with failing_as(_("{file} cannot be created: {reason}."), folder):
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise UserError(_("{file} is already there. Choose a new folder.").format(file=folder))
        with atomic.draft_in(target.parent) as draft:
            draft.mkdir()
            keys = (*picture_files.keys_in(chronicle), *(one.subject.picture for one in dossiers))
            files = picture_files.save_all(
                keys, read, draft / _("Pictures"), lambda share: report(share * 0.8)
            )
            notes = list(_Vault(chronicle, dossiers, files).notes())
            for number, (path, text) in enumerate(notes):
                report(0.8 + 0.2 * number / len(notes))
                (draft / path.parent).mkdir(exist_ok=True)
                (draft / path).write_text(text, "utf-8", newline="\n")
            if target.exists():
                target.rmdir()
            atomic.publish(draft, target)
