"""The chronicle as Markdown. Of what users typed, only the journal's own emphasis and links become markup."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from vtt.campaign.journal import picture_files
from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.export import Chronicle, Item
from vtt.campaign.journal.markup import Line, Prose, Span
from vtt.display import Front
from vtt.packs.outputs import saving_as
from vtt.platform import atomic
from vtt.platform.i18n import _, joined

# Marks that count anywhere, those that make a link of an address, and Obsidian's comments and highlights.
_MARKUP = re.compile(r"[\\`*_\[\]<>#&|~$^@{}]|:(?=\S)|(?<=www)\.|([%=])(?=\1)|(?<=%)%|(?<==)=", re.IGNORECASE)
# Those that begin a list or a rule.
_OPENING = re.compile(r"^(\d+(?=[.)])|(?=[-+=:]))")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def inline(text: str) -> str:
    return _OPENING.sub(r"\1\\", _escaped(" ".join(text.split())))


def marked(text: str, mark: str) -> str:
    return f"{mark}{inline(text)}{mark}" if text.strip() else ""


def document(*blocks: str) -> str:
    return joined(*blocks, by="\n\n") + "\n"


class Writer:
    """`files` has the address of each picture, by its key. Links are only their words."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = files

    def link(self, span: Span) -> str:
        return ""

    def picture(self, key: str) -> str:
        return f"![]({quote(self.files[key])})" if key in self.files else ""

    def cast(self, fronts: tuple[Front, ...]) -> str:
        return joined(*(self.picture(front.picture) for front in fronts), by=" ")

    def _line(self, line: Line) -> str:
        written, italic, bold = "", False, False
        for (slanted, strong), spans in groupby(line, lambda span: (span.italic, span.bold)):
            written += "*" * (italic != slanted) + "**" * (bold != strong)
            italic, bold, words = slanted, strong, ""
            for span in spans:
                if link := span.link and self.link(span):
                    # After an exclamation mark, a link would embed its note.
                    written, words = written + re.sub("!$", r"\\!", _escaped(words)) + link, ""
                else:
                    words += span.text
            written += _escaped(words)
        return _OPENING.sub(r"\1\\", written) + "*" * italic + "**" * bold

    def prose(self, prose: Prose, prefix: str = "") -> str:
        paragraphs = ("  \n".join(map(self._line, lines)) for full, lines in groupby(prose, bool) if full)
        lines = "\n\n".join(paragraphs).splitlines()
        return "\n".join(f"{prefix}{line}" if line else prefix.rstrip() for line in lines)

    def story(self, episodes: list[Episode]) -> Iterator[str]:
        last = ""
        for episode in episodes:
            # Scene after scene may pass in one place.
            picture = "" if episode.picture == last else self.picture(episode.picture)
            last = episode.picture or last
            yield from self._blocks(episode, picture)

    def _blocks(self, episode: Episode, picture: str) -> Iterator[str]:
        title, caption = inline(episode.title), marked(episode.caption, "*")
        private = marked(_("Private"), "**") if episode.private else ""
        match episode.kind:
            case "session":
                yield from (f"## {title}", caption)
            case "chapter" | "scene":
                yield from (f"### {title}", caption, picture, self.prose(episode.prose))
            case "backdrop":
                yield picture
            case "entry" | "narration":
                yield from (private, self.prose(episode.prose))
            case "fight":
                heading = f"> {joined(marked(episode.title, '**'), caption)}"
                yield joined(heading, self.prose(episode.prose, "> "), by="  \n")
                yield self.cast(episode.cast)
                yield "\n".join(
                    f"- {marked(str(line), '**') if line.weight == 'heading' else inline(str(line))}"
                    for line in episode.blows
                )
            case "oracle":
                yield f"> {joined(title, caption, private)}"
            case "milestone":
                yield joined(marked(episode.title, "**"), self.prose(episode.prose), private)
            case "date" | "deed" | "return":
                yield marked(joined(episode.title, episode.caption), "*")

    def item(self, item: Item) -> str:
        notes = marked(joined(item.standing, _("Private") if item.private else ""), "*")
        return joined(f"- {joined(marked(item.name, '**'), notes)}", self.prose(item.prose, "  "), by="  \n")


def markdown(chronicle: Chronicle, files: Mapping[str, str] | None = None) -> str:
    writer = Writer(files or {})
    blocks = [
        f"# {inline(chronicle.title)}",
        marked(joined(chronicle.subtitle, chronicle.warning), "*"),
        inline(", ".join(hero.name for hero in chronicle.heroes)),
        writer.cast(tuple(chronicle.heroes)),
        *writer.story(chronicle.episodes),
    ]
    for title, items in chronicle.lists.items():
        blocks += (f"## {title}", "\n".join(map(writer.item, items)))
    return document(*blocks)


def write_markdown(
    chronicle: Chronicle,
    path: Path,
    read: picture_files.Read = lambda _key: None,
    report: picture_files.Report = lambda _share: None,
) -> None:
    """Its pictures go in a folder beside it. Failing, it leaves both as they were."""
    folder = path.with_name(f"{path.stem}-pictures")
    with saving_as(path) as draft, atomic.draft_in(path.parent) as gathered:
        draft.touch()
        names = picture_files.save_all(picture_files.keys_in(chronicle), read, gathered, report)
        files = {key: f"{folder.name}/{name}" for key, name in names.items()}
        draft.write_text(markdown(chronicle, files), "utf-8")
        for name in set(names.values()):
            folder.mkdir(exist_ok=True)
            atomic.publish(gathered / name, folder / name)
        # Those of an earlier export may be secrets that this one leaves out.
        for file in folder.glob("*"):
            if picture_files.is_ours(file.name) and file.name not in names.values():
                file.unlink()
        with suppress(OSError):
            folder.rmdir()
