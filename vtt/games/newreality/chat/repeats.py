"""Telling a line that is pasted again from a roll that honestly came out the same."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from vtt.games.newreality.chat.posts import Post
from vtt.platform.i18n import fold

REMEMBERED_LINES = 500
# Before the digest of a line that holds no roll.
_PROSE = "~"

# "again" reads like an earlier roll but is a new one. "unsure" may be either.
Repeat = Literal["", "seen", "again", "unsure"]


def _is_timed(post: Post) -> bool:
    return bool(post.line.stamp or post.line.posted)


def digests(posts: Sequence[Post]) -> dict[str, str]:
    found: dict[str, str] = {}
    times: Counter[str] = Counter()
    for post in posts:
        text = fold(
            f"{post.line.above or post.actor * (not post.line.stamp)} {post.line.posted} {post.line.text}"
        )
        # Two equal lines of one minute are two rolls, such as two defences.
        times[text] += 1
        digest = hashlib.blake2s(ascii((text, times[text] if _is_timed(post) else 1)).encode(), digest_size=6)
        found[post.key] = ("" if post.is_roll else _PROSE) + digest.hexdigest()
    return found


def _overlap(pasted: list[str], history: list[str]) -> int:
    """How many rolls open the paste just as they closed the earlier ones."""
    for count in range(len(pasted), 0, -1):
        shared = min(count, len(history))
        if (
            shared
            and pasted[count - 1] == history[-1]
            and pasted[count - shared : count] == history[-shared:]
        ):
            return count
    whole = len(pasted) > 1 and " ".join(pasted) in " ".join(history)
    return len(pasted) if whole else 0


def repeats(
    posts: Sequence[Post], marks: dict[str, str], seen: Sequence[str], *, resumed: bool
) -> dict[str, Repeat]:
    """A line's time tells it from any other. With no times, only its place among the rolls can."""
    rolls = [post for post in posts if post.reading.shape == "roll" and post.is_roll]
    history = [mark for mark in seen if not mark.startswith(_PROSE)]
    overlap = rolls[: 0 if resumed else _overlap([marks[post.key] for post in rolls], history)]
    old_until = overlap[-1].line.number if overlap else -1
    new_from = rolls[len(overlap)].line.number if len(overlap) < len(rolls) else None
    found: dict[str, Repeat] = {}
    for post in posts:
        known, number = marks[post.key] in seen, post.line.number
        if _is_timed(post):
            found[post.key] = "seen" if known else ""
        elif not post.is_roll:
            follows = len(overlap) > 0 and (new_from is None or number < new_from)
            found[post.key] = "seen" if known and (number < old_until or follows) else ""
        elif number <= old_until:
            found[post.key] = "unsure" if len(overlap) == 1 < len(rolls) else "seen"
        else:
            found[post.key] = "again" if known and post.reading.shape == "roll" else ""
    return found
