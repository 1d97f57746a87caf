"""What the journal's links lead to, for whoever sits at the window."""

from itertools import islice

from msgspec import Struct

from vtt.campaign.access import Access
from vtt.campaign.journal.episodes import Episode, note_episode
from vtt.campaign.journal.links import Directory, Subject, subjects_of
from vtt.campaign.journal.markup import Link, linkable
from vtt.features.table.figures import plain_front


class Mentions(Struct, frozen=True):
    listed: list[Subject]
    # The newest first.
    told: list[Episode]


def directory(at: Access) -> Directory:
    """Of the creatures, only those that a solo player has met."""
    heroes = (plain_front(hero.card) for hero in at.state.heroes)
    met = (plain_front(one.card) for one in at.state.solo.bestiary)
    return Directory(subjects_of(at.notebook(), heroes, met))


def names_to_link(at: Access) -> list[str]:
    return list(dict.fromkeys(filter(None, (linkable(one.name) for one in directory(at).subjects))))


def mentions(at: Access, known: Directory, target: Subject | Link, limit: int) -> Mentions:
    told = islice(known.told_mentions(at.notebook(), target), limit)
    return Mentions(list(islice(known.listed_mentions(target), limit)), [*map(note_episode, told)])
