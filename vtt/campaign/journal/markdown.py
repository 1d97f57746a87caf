"""The chronicle as Markdown. Whatever users typed comes out as text, never as markup."""

import re
from collections.abc import Iterator
from pathlib import Path

from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.export import Chronicle, Item
from vtt.packs.outputs import saving_as
from vtt.platform.i18n import _

# Marks that count anywhere, those that make a link of an address, and those that begin a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>#&|~$^@{}]|:(?=\S)|(?<=www)\.|^[-+=:]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _escaped(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line.strip()))


def _inline(text: str) -> str:
    return _escaped(" ".join(text.split()))


def _prose(text: str, prefix: str = "") -> str:
    paragraphs = re.split(r"\n{2,}", "\n".join(map(_escaped, text.splitlines())).strip())
    lines = "\n\n".join(paragraph.replace("\n", "  \n") for paragraph in paragraphs).split("\n")
    return "\n".join(f"{prefix}{line}" if line else prefix.rstrip() for line in lines) if text.strip() else ""


def _marked(text: str, mark: str) -> str:
    return f"{mark}{_inline(text)}{mark}" if text.strip() else ""


def _joined(*parts: str, by: str = " · ") -> str:
    return by.join(filter(None, parts))


def _blocks(episode: Episode) -> Iterator[str]:
    title, caption = _inline(episode.title), _marked(episode.caption, "*")
    private = _marked(_("Private"), "**") if episode.private else ""
    match episode.kind:
        case "session":
            yield from (f"## {title}", caption)
        case "chapter" | "scene":
            yield from (f"### {title}", caption, _prose(episode.text))
        case "entry" | "narration":
            yield from (private, _prose(episode.text))
        case "fight":
            yield _joined(
                f"> {_joined(_marked(episode.title, '**'), caption)}", _prose(episode.text, "> "), by="  \n"
            )
            yield "\n".join(
                f"- {_marked(str(line), '**') if line.weight == 'heading' else _inline(str(line))}"
                for line in episode.blows
            )
        case "oracle":
            yield f"> {_joined(title, caption, private)}"
        case "date" | "deed" | "return":
            yield _marked(_joined(episode.title, episode.caption), "*")


def _item(item: Item) -> str:
    notes = _marked(_joined(item.standing, _("Private") if item.private else ""), "*")
    return _joined(f"- {_joined(_marked(item.name, '**'), notes)}", _prose(item.text, "  "), by="  \n")


def markdown(chronicle: Chronicle) -> str:
    blocks = [
        f"# {_inline(chronicle.title)}",
        _marked(_joined(chronicle.subtitle, chronicle.warning), "*"),
        _inline(", ".join(hero.name for hero in chronicle.heroes)),
        *(block for episode in chronicle.episodes for block in _blocks(episode)),
    ]
    for title, items in chronicle.lists.items():
        blocks += (f"## {title}", "\n".join(map(_item, items)))
    return _joined(*blocks, by="\n\n") + "\n"


def write_markdown(chronicle: Chronicle, path: Path) -> None:
    """Failing, it leaves `path` as it was."""
    with saving_as(path) as draft:
        draft.write_text(markdown(chronicle), "utf-8")
