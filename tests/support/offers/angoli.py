"""The commands of Angoli Oscuri that random play may try."""

from collections.abc import Iterator

from tests.support.offers.shared import shared_candidates
from vtt.display import POT
from vtt.features.abilities.commands import EndCondition, SkipAbilities
from vtt.features.stage.commands import ActAgain, SetAbsent
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.games.angoli.rules.wounds import dying


def candidates(state: State) -> Iterator[c.Command]:
    yield from (c.Advance(), c.ApplyDraw(), c.ApplyDraw(ignore_effects=True), c.DrawCard(), c.CancelDraw())
    yield from (c.Shuffle(), c.BuyEvent(), c.BuyCard(), c.PassTurn())
    yield from (c.StartFight(), c.SharePot(), c.PassWeeks(1))
    yield from shared_candidates(state)
    yield from (SkipAbilities(c.ApplyDraw()), *(choice.command for choice in ABILITIES.choices(state)))
    for actor in state.everyone():
        yield from (ActAgain(actor.id), c.ChangeSide(actor.id))
        yield from (EndCondition(actor.id, one.name) for one in actor.memory.conditions)
        yield from (c.Aim(actor.id), c.DealAt(actor.id), c.Revive(actor.id), c.ClearEffects(actor.id))
    for creature in state.creatures:
        yield c.Flee(creature.id)
        yield from (c.Rescue(creature.id, hero.id) for hero in dying(state) if creature.side == "ally")
    for hero in state.heroes:
        yield from _for_hero(state, hero)


def _for_hero(state: State, hero: Hero) -> Iterator[c.Command]:
    sheet = hero.card
    yield from (
        SetAbsent(hero.id, not hero.absent),
        c.MoveTokens(POT, hero.id, 1),
        c.MoveTokens(hero.id, POT, 1),
    )
    yield from (c.ChooseWeapon(hero.id, index) for index in range(len(weapons_of(sheet))))
    yield from (c.ReplaceCard(hero.id, index) for index in range(len(state.draw.hand) if state.draw else 0))
    yield from (c.UseItem(hero.id, index) for index in range(len(sheet.items)))
    yield from (c.CastSpell(hero.id, index) for index in range(len(sheet.spells)))
    yield from (c.LearnSpell(hero.id, spell) for spell in sheet.unlearned_spells)
    yield from (c.TellMalus(hero.id, code) for code in hero.secret_malus)
    yield from (c.GiveLoot(index, hero.id) for index in range(len(state.loot)))
    for patient in state.heroes:
        if patient.condition == "dying":
            yield c.Rescue(hero.id, patient.id)
        elif patient.hit_points < patient.card.hit_points:
            yield c.Stabilise(hero.id, patient.id)
