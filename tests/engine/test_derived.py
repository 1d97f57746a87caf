"""What is kept from one step to the next is what would be worked out afresh."""

import random
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.abilities import random_abilities
from tests.support.trials import party, starter_cards
from vtt.engine.derived import derived
from vtt.games.angoli.words import abilities as angoli
from vtt.games.newreality.words import abilities as newreality
from vtt.trials.trial import arena_of

VOCABULARIES = {"angoli": angoli.VOCABULARY, "newreality": newreality.VOCABULARY}


def facts(actor):
    names = (name for name in dir(type(actor)) if isinstance(getattr(type(actor), name), derived))
    found = {name: getattr(actor, name) for name in names}
    # These two are told apart by identity.
    form = found.pop("form")
    return {**found, "repertoire": actor.repertoire.held, "form": isinstance(form, tuple) and form[1]}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", VOCABULARIES)
def test_a_state_that_is_read_back_from_its_bytes_plays_the_same(system, seed):
    arena, chance = arena_of(system), random.Random(seed)
    cards = arena.foes(starter_cards(system))
    gifts = partial(random_abilities, chance, VOCABULARIES[system], cards[:1])
    foes = [(replace(card, abilities=card.abilities + gifts()), 2) for card in chance.sample(cards, 2)]
    play = arena.begin(party(system), arena.encounter(foes, name="Trial"))
    state = play.state
    state.encounters = ()
    for _step in range(40):
        fresh = arena.play(msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=type(state)))
        assert list(map(facts, state.everyone())) == list(map(facts, fresh.state.everyone()))
        if (choice := arena.choose(state, "often")) is None:
            break
        assert arena.choose(fresh.state, "often") == choice
        play.events.clear()
        arena.perform(play, choice.command)
        arena.perform(fresh, choice.command)
        assert (state, play.events) == (fresh.state, fresh.events)
