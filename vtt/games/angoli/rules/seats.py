"""A player acts while the master has a secret draw open, which they must neither touch nor notice."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from vtt.engine.commands import Command
from vtt.engine.play import CommonWhy, require
from vtt.features.seats.fog import fog_gives_way
from vtt.features.stage.commands import DelayTurn
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.rules import flow, turns
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.upkeep import settle

# They name nobody, and a secret may have made the draw someone else's.
_FOR_THE_DRAW = (c.DrawCard, c.Aim, c.ApplyDraw, c.BuyCard)


@contextmanager
def past_secrets(play: Play, command: Command, hero: str) -> Iterator[None]:
    state = play.state
    waiting = () if turns.open_attack(state) else turns.still_to_act(state)
    with fog_gives_way(state, waiting, hero, lambda: settle(play)), _past_secret_draws(play, command, hero):
        yield


@contextmanager
def _past_secret_draws(play: Play, command: Command, hero: str) -> Iterator[None]:
    """A draw that was due anyway cannot be made twice, so the master who took it in secret keeps it."""
    state, name = play.state, who(play.actor(hero))
    taken = [(draw, draw.hand) for draw in state.agenda if draw.secret and draw.foreseeable]
    aside = play.set_aside = tuple(draw for draw in state.agenda if draw.secret and not draw.foreseeable)
    on_top = len([*takewhile(lambda draw: draw in aside, state.agenda)])
    state.agenda = tuple(draw for draw in state.agenda if draw not in aside)
    if isinstance(command, _FOR_THE_DRAW):
        require((due := flow.next_draw(state)) and due.actor == hero, CommonWhy.NOT_THEIR_TURN, who=name)
    elif isinstance(command, c.PassTurn | DelayTurn):
        require(turns.acting(play).id == hero, CommonWhy.NOT_THEIR_TURN, who=name)
    yield
    require(all(draw in state.agenda and draw.hand == hand for draw, hand in taken), Why.DRAW_OPEN)
    state.agenda, play.set_aside = (*aside[:on_top], *state.agenda, *aside[on_top:]), ()
