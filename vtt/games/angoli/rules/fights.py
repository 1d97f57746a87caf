"""How a fight begins and ends (AQ-17, AQ-22)."""

from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import triggers
from vtt.features.checks.outcomes import Unfit
from vtt.features.maps.model import lurkers
from vtt.features.stage.commands import EndFight, StartEncounter
from vtt.features.stage.events import FightBegan, RoundBegan, Staged, TurnChanged
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import FightEnded
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Creature, Fight
from vtt.games.angoli.rules import deck, tokens, treasure, turns
from vtt.games.angoli.rules.play import Play, creature_in, who
from vtt.games.angoli.rules.roster import ROSTER
from vtt.platform.i18n import Text


def start_fight(play: Play, _command: commands.StartFight) -> None:
    state = play.state
    ready = (one for one in state.creatures if one.hidden and one.standing and one.id not in lurkers(state))
    _begin(play, [] if state.standing("foe") else list(ready))


def start_encounter(play: Play, command: StartEncounter) -> None:
    require(not play.state.fight, CommonWhy.IN_FIGHT)
    encounter, opening = ROSTER.stage_encounter(play, command)
    require(opening or not encounter.foes or play.state.standing("foe"), Why.ALL_RESERVES)
    _begin(play, opening, encounter.name)
    for placement in encounter.foes:
        if placement.hidden:
            play.emit(Staged(placement.card.name, placement.count))
    for card in encounter.loot:
        treasure.swap_loot(play, commands.SwapLoot(card))


def _begin(play: Play, opening: list[Creature], name: Text = "") -> None:
    state = play.state
    require(not state.fight, CommonWhy.IN_FIGHT)
    require(
        not any(draw.call or draw.kind in ("check", "healing") for draw in state.agenda), Unfit.STILL_OPEN
    )
    require(state.standing("hero"), Why.NO_HEROES)
    play.emit(FightBegan(name))
    if state.result == "victory" and state.pot:
        tokens.share_pot(play, commands.SharePot())
    state.fight, state.result = Fight(), None
    for hero in state.heroes:
        hero.bought_card = False
        # A fight that they miss brings no new first aid (AQ-14).
        if hero.in_play:
            hero.treated = False
    ROSTER.show(play, opening)
    require(state.standing("foe"), Why.NO_FOES)
    deck.shuffle(play)
    tokens.pay_in_creatures(play)
    play.emit(RoundBegan(1))
    triggers.round_began(play, first=True)


def flee(play: Play, command: commands.Flee) -> None:
    """Driving a foe off is beating it, so its tokens stay in the pot (AQ-23)."""
    require(play.state.fight, CommonWhy.NO_FIGHT)
    creature = creature_in(play.state, command.creature)
    play.able(creature.id)
    turns.spend_turn(play, creature)
    run_away(play, creature)


def run_away(play: Play, creature: Creature) -> None:
    play.emit(TurnChanged(who(creature), "fled"))
    play.state.creatures = tuple(other for other in play.state.creatures if other is not creature)


def end_fight(play: Play, command: EndFight) -> None:
    state, fight = play.state, play.fight
    play.emit(FightEnded(command.result))
    if command.result == "victory":
        state.loot += fight.loot
    else:
        tokens.forfeit_pot(play)
    state.fight, state.result = None, command.result
    # Allies leave in the upkeep, once nobody is dying.
    state.creatures = tuple(
        creature
        for creature in state.creatures
        if creature.standing and (creature.hidden or creature.side == creature.team == "ally")
    )
    for creature in state.creatures:
        creature.leftover = True
        creature.clear_effects()
    triggers.fight_ended(play)
    state.secret_tokens = 0
    for hero in state.heroes:
        hero.fought, hero.turned = hero.in_play, False
        hero.clear_effects()
        hero.last_target = hero.last_attacker = ""
        hero.seen_this_fight, hero.bought_card = (), False
        if hero.usual_weapon is not None:
            hero.weapon, hero.usual_weapon = hero.usual_weapon, None
