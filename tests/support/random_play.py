"""A master who tries anything: offered actions, and commands made up from the cards at hand."""

import datetime
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any, get_args

from msgspec.structs import replace

from tests.support.adventures import TELLERS
from tests.support.maps import map_commands, map_steps
from tests.support.offers import offers_in
from tests.support.offers.angoli import candidates
from vtt.display import BANK, DESTROYED, POT, RESERVE, SUITS, PlayingCard, Scenery
from vtt.engine.cards import Card
from vtt.engine.commands import Intent
from vtt.engine.dispatch import Dispatcher
from vtt.engine.errors import Refusal
from vtt.engine.prepared import Preparation
from vtt.features.abilities.commands import PutCondition
from vtt.features.adventure import running
from vtt.features.adventure.format import Choice, Path, Place, Scene
from vtt.features.adventure.progress import Choose, LeaveAdventure, Visit
from vtt.features.adventure.storyteller import ChooseAfresh, GoOn
from vtt.features.checks.model import Horror, Task
from vtt.features.oracle.model import AskOracle, DrawPrompt, Likelihood, Strand
from vtt.features.rewards.model import Buy, MeetEncounter, Sell, TakeLoot
from vtt.features.solo.options import PlayOn, RestUntilHealed, Retreat, SetSolo, SoloOptions
from vtt.features.solo.tactics import EventPolicy
from vtt.features.stage import presenting, staging
from vtt.features.stage.commands import (
    AddCreatures,
    AddHero,
    DeleteEncounter,
    EndFight,
    Hide,
    MoveInOrder,
    Remove,
    SaveEncounter,
    SetAbsent,
    StartEncounter,
)
from vtt.features.stage.props import Prop, Sound
from vtt.features.stage.sessions import EndSession
from vtt.games.angoli.dispatch import RULES
from vtt.games.angoli.model import cards as k
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import DOCTOR, Care, HouseRules, Prices, State
from vtt.games.angoli.rules.checks import CallCheck
from vtt.games.angoli.words.house_rules import HOUSE_RULES

# These end what the others need, so they come up less often.
_RARE = (EndFight, Remove, SetAbsent, Hide, c.CancelDraw, c.SetHouseRules, AddHero)
_GROWTH = (*SUITS, "skill", "hit_points", "athletics", "mythos")


def commands_of(game: ModuleType) -> set[type]:
    """Those that the game of this `commands` module defines, and those that every game shares."""
    homes = (game.__package__.removesuffix("model"), "vtt.features.")
    kinds = {*c.Command.__subclasses__(), *Intent.__subclasses__(), *Preparation.__subclasses__()}
    return {kind for kind in kinds if kind.__module__.startswith(homes)}


def refusal_of(rules: Dispatcher, state: Any, command: c.Command) -> Refusal | None:
    try:
        rules.apply(state, command)
    except Refusal as refusal:
        return refusal
    return None


def untried_command(
    chance: random.Random, rules: Dispatcher, state: Any, succeeded: set[type], guesses: Iterable[c.Command]
) -> c.Command | None:
    """For either game: a guess that the rules would take, of a kind that has not succeeded yet."""
    if succeeded >= set(rules.handlers):
        return None
    fresh = [command for command in guesses if type(command) not in succeeded]
    chance.shuffle(fresh)
    for command in fresh:
        refusal = refusal_of(rules, state, command)
        if not refusal or refusal.waivable:
            return command
    return None


def scene_fight_steps(state: Any, cards: Sequence[Card]) -> list[c.Command]:
    """For either game: what comes next on the way to a scene's fight."""
    stories = [card for card in cards if card.kind == "adventure"]
    story = next(one for one in stories if any(scene.fights() for scene in one.scenes))
    if state.fight:
        return [EndFight("victory")]
    if story not in state.scenarios:
        return [running.SaveScenario(story)]
    if running.scenario_of(state) != story:
        return [running.BeginScenario(story.id)]
    return [running.StartSceneFight(scene.id, choice) for scene in story.scenes for choice in scene.fights()]


def with_places(story: Any) -> Any:
    first, second, third, *rest = story.scenes
    places = (Place("near", "Near", (second.id, third.id)), Place("far", "Far", (third.id,), clues=1))
    return replace(story, places=places, scenes=(replace(first, spread=True), second, third, *rest))


def story_commands(chance: random.Random, system: str, cards: Sequence[Card]) -> list[c.Command]:
    """Those of solo play, the oracle and adventures, for either game."""
    pick, coin = chance.choice, lambda: chance.random() < 0.5
    table = pick([card for card in cards if card.kind == "oracle"])
    story = pick([card for card in cards if card.kind == "adventure"])
    return [
        SetSolo(SoloOptions(chance.random() < 0.8, chance.random() < 0.2, pick(get_args(EventPolicy)))),
        PlayOn(coin()),
        pick((RestUntilHealed(), RestUntilHealed(), Retreat())),
        AskOracle("Is it locked?", pick(get_args(Likelihood)), table),
        DrawPrompt(
            table, aloud=coin(), strands=(Strand("thread", "A door"), Strand("person", "Ida", 1, coin()))
        ),
        TELLERS[system].begin_type(with_places(story) if coin() else story),
        Visit(pick(("near", "far", "nowhere"))),
        Choose(chance.randint(-1, 2)),
        GoOn(),
        LeaveAdventure(),
    ]


def reward_commands(chance: random.Random, state: Any, cards: Sequence[Card]) -> list[c.Command]:
    """For either game: the shop, loot and a drawn encounter."""
    pick, hero = chance.choice, chance.choice(state.heroes or [None])
    key, item = (
        hero.id if hero else "nobody",
        pick([card for card in cards if card.kind in ("item", "scene")]),
    )
    held = [getattr(one, "card", one) for one in (hero.card.items if hero else ())]
    encounters = [card for card in cards if card.kind == "encounter"]
    return [
        Buy(key, item, chance.randint(-1, 2), pick(("", "last one"))),
        Sell(key, pick(held or [item]), chance.randint(0, 3)),
        TakeLoot(key, pick((None, item))),
        # One with a reason is named after its place, which is no secret.
        MeetEncounter(replace(pick(encounters), name="The alley"), (), "alley", "A cry."),
    ]


def reward_steps(system: str, state: Any, succeeded: set[type]) -> Iterator[c.Command]:
    """For either game: towards an open shop, with loot to take."""
    if {Buy, Sell, TakeLoot} <= succeeded or GoOn not in succeeded:
        return
    if not state.solo.options.on:
        yield SetSolo(SoloOptions(on=True))
    elif state.fight:
        yield EndFight("victory")
    elif state.adventure and state.adventure.at == "errand":
        yield Choose(0)
    elif state.adventure:
        yield LeaveAdventure()
    elif TakeLoot not in succeeded:
        scenes = (
            Scene("errand", text="Go.", choices=(Choice("Run it", then=Path("end")),)),
            Scene("end", text="Done.", ending="victory"),
        )
        yield TELLERS[system].begin_type(TELLERS[system].adventure_type(name="An errand", scenes=scenes))


def fleeting_command(chance: random.Random, system: str, state: Any) -> c.Command | None:
    """For either game: what is too seldom possible for a blind guess, such as going on after a fight."""
    teller, progress = TELLERS[system], state.adventure
    if teller.awaits_player(state):
        return GoOn()
    if (aliases := staging.aliases_in_use(state.staging, state.creatures)) and chance.random() < 0.1:
        return staging.DropAlias(chance.choice(aliases))
    if progress and progress.scene.spread and chance.random() < 0.5:
        return Visit("near")
    if progress and (indices := list(progress.open_choices())) and not teller.busy(state):
        fights = [index for index in indices if progress.scene.choices[index].fight]
        choice = Choose(chance.choice(fights or indices))
        return chance.choice((choice, ChooseAfresh(choice, {}), None))
    return None


def staging_command(chance: random.Random, creature: str) -> c.Command:
    """For either game."""
    pick, coin = chance.choice, lambda: chance.random() < 0.5
    return pick(
        [
            staging.SetAlias((creature,), pick(("", "A shape", "Ghoul"))),
            staging.ShowScenery(Scenery("", coin(), pick(("", "Midnight")))),
            staging.SetPublicNumbers(staging.PublicNumbers(coin(), coin(), coin())),
        ]
    )


def evening_command(chance: random.Random, state: Any, cards: Sequence[Card]) -> c.Command:
    """For either game: running a scenario, and showing things."""
    pick, coin = chance.choice, lambda: chance.random() < 0.5
    story = running.scenario_of(state) or pick([card for card in cards if card.kind == "adventure"])
    prop = Prop(name="A letter", id=pick(("letter", "map")), of=pick(("clue", "handout")))
    fights = [(one.id, place) for one in story.scenes for place, way in enumerate(one.choices) if way.fight]
    scene = pick(story.scenes).id
    if story not in state.scenarios:
        return running.SaveScenario(story)
    if not running.scenario_of(state):
        return running.BeginScenario(story.id, pick(("", scene)), coin())
    return pick(
        [
            running.OpenScene(scene),
            running.ShowScene(scene),
            running.StartSceneFight(*pick(fights or [(scene, None)])),
            running.MarkChase(chance.randint(-1, 9), chance.randint(0, 3)),
            running.EndScenario(),
            presenting.ShowProp(prop),
            presenting.KeepProp(prop),
            presenting.GiveProp(prop, pick(("", "h1"))),
            presenting.ConfideProp(prop, "h1"),
            presenting.PutAside(prop.id),
            presenting.ShowBoard(pick(("clues", "recap"))),
            presenting.SetAside(pick(("order", "clocks")), coin()),
            presenting.SetSound(pick((None, Sound("rain.wav")))),
            EndSession(),
        ]
    )


class RandomMaster:
    def __init__(self, seed: int, cards: Sequence[Card]) -> None:
        self.random = random.Random(seed)
        self._cards = cards
        self._offers_seen: Counter[type] = Counter()

    def card(self, *kinds: type[Card]) -> Any:
        return self.random.choice([card for card in self._cards if type(card) in kinds])

    def house_rules(self) -> HouseRules:
        chosen = {name: self.random.choice(list(rule.choices)) for name, rule in HOUSE_RULES.items()}
        return HouseRules(**chosen | {"tokens": self.random.random() < 0.85})

    def opening(self) -> list[c.Command]:
        party = [AddHero(self.card(k.HeroCard)) for _hero in range(self.random.randint(1, 4))]
        purses = [c.SetNumber(f"h{n}", "tokens", 20) for n in range(1, len(party) + 1)]
        rules = self.house_rules()
        changed = [c.SetHouseRules(rules)] if rules != HouseRules() else []
        gear = [c.GiveTreasure("h1", self.card(kind)) for kind in (k.ItemCard, k.SpellCard)]
        return [*party, *purses, *gear, StartEncounter(self.card(k.Encounter)), *changed]

    def command(self, state: State) -> c.Command:
        if command := fleeting_command(self.random, "angoli", state):
            return command
        while True:
            roll = self.random.random()
            if roll < 0.3 and not state.fight and not state.agenda:
                return self.random.choice(story_commands(self.random, "angoli", self._cards))
            if roll < 0.3:
                return c.Advance()
            command = self._offered(state) if roll < 0.6 else self._made_up(state)
            if not isinstance(command, _RARE) or self.random.random() < 0.3:
                return command

    def untried(self, state: State, succeeded: set[type]) -> c.Command | None:
        """One of a kind that has not succeeded yet, or at times a step towards the state that one needs."""
        if command := untried_command(self.random, RULES, state, succeeded, self._guesses(state)):
            return command
        steps = list(self._steps_towards(state, succeeded)) if self.random.random() < 0.3 else []
        return untried_command(self.random, RULES, state, set(), steps)

    def _guesses(self, state: State) -> Iterator[c.Command]:
        yield from candidates(state)
        yield from map(staging.DropAlias, staging.aliases_in_use(state.staging, state.creatures))
        yield from (make() for make in self._makers(state))
        yield from map_commands(self.random, state, self._cards)
        yield from reward_commands(self.random, state, self._cards)

    def _steps_towards(self, state: State, succeeded: set[type]) -> Iterator[c.Command]:
        yield from map_steps(state, succeeded)
        yield from reward_steps("angoli", state, succeeded)
        if running.StartSceneFight not in succeeded:
            yield from scene_fight_steps(state, self._cards)
        if not {ChooseAfresh, GoOn, LeaveAdventure} <= succeeded and not state.adventure:
            stories = [card for card in self._cards if card.kind == "adventure"]
            yield TELLERS["angoli"].begin_type(self.random.choice(stories))
        if GoOn not in succeeded and state.adventure:
            yield EndFight("victory")
        if staging.DropAlias not in succeeded:
            yield from (staging.SetAlias((one.id,), "A shape") for one in state.creatures[:1])
        for hero in state.heroes:
            if not {c.EnterCards, c.EnterResult} <= succeeded and not hero.card.physical_deck:
                yield c.EditHero(hero.id, replace(hero.card, physical_deck=True))
            if c.TellMalus not in succeeded and (draw := state.draw) and draw.kind == "malus":
                yield c.ApplyDraw() if draw.secret else c.AdjustDraw(secret=True)
            elif c.TellMalus not in succeeded:
                yield c.DrawMalus(hero.id)
            if c.Rescue not in succeeded and hero is not state.heroes[0]:
                yield c.SetNumber(hero.id, "hit_points", 0)
            if not {c.Grow, c.CallAlly, c.BuyCard, c.ReplaceCard} <= succeeded and hero.tokens < 20:
                yield c.SetNumber(hero.id, "tokens", 40)

    def _offered(self, state: State) -> c.Command:
        """By type first, favouring those seldom on offer, such as a rescue."""
        usable = [o.command for o in offers_in("angoli", state) if not o.refusal or o.refusal.waivable]
        kinds = list(dict.fromkeys(map(type, usable)))
        self._offers_seen.update(kinds)
        [kind] = self.random.choices(kinds, [1 / self._offers_seen[kind] for kind in kinds])
        return self.random.choice([command for command in usable if type(command) is kind])

    def _omen(self) -> k.EventCard | k.MalusCard:
        pick, number = self.random.choice, self.random.randint
        kinds = ("damage", "heal", "nerve", "lose_turn", "chips", *k.TIMED_KINDS)
        effects = tuple(k.Effect(pick(kinds), number(-3, 3), number(1, 2)) for _effect in range(2))
        omen = self.card(k.EventCard, k.MalusCard)
        return replace(omen, target=pick(get_args(k.Target)), effects=effects)

    def _made_up(self, state: State) -> c.Command:
        return self.random.choice(self._makers(state))()

    def _makers(self, state: State) -> list[Callable[[], c.Command]]:
        pick, number = self.random.choice, self.random.randint
        heroes = [hero.id for hero in state.heroes] or ["nobody"]
        hero, anyone = pick(heroes), pick([*(actor.id for actor in state.everyone()), "nobody"])
        creature = pick([creature.id for creature in state.creatures] or ["nobody"])
        accounts, yes = [*heroes, BANK, POT, RESERVE, DESTROYED], self.random.random() < 0.5
        real = [PlayingCard(number(0, 15), pick((*SUITS, None))) for _card in range(number(1, 4))]
        makers: list[Callable[[], c.Command]] = [
            lambda: c.EnterCards(tuple(real)),
            lambda: c.EnterResult(pick((None, 0, 1, 3)), pick((None, 0, 4, 12))),
            lambda: c.AdjustDraw(pick((None, -2, 3)), pick((None, -2, 2)), pick((None, "", "hit", "miss"))),
            lambda: c.AdjustDraw(secret=yes),
            lambda: c.StartCheck(anyone, pick(SUITS), pick(("", "stealth", "Juggling")), number(0, 14), yes),
            lambda: CallCheck(
                (hero, pick(heroes)),
                Task(skill="stealth", secret=yes, opponent=pick(("", anyone)), horror=pick((None, Horror()))),
            ),
            lambda: c.DrawMalus(hero),
            lambda: PutCondition(
                anyone, pick(("Grounded", " ")), number(0, 2), pick(("", "cards")), -1, "", yes
            ),
            lambda: c.BuyEvent(secret=yes),
            lambda: MoveInOrder(anyone, number(-1, 5)),
            lambda: StartEncounter(self.card(k.Encounter)),
            lambda: AddCreatures(self.card(k.CreatureCard, k.AllyCard), number(0, 2), yes),
            lambda: c.EditCreature(creature, self.card(k.CreatureCard, k.AllyCard)),
            lambda: AddHero(self.card(k.HeroCard)),
            lambda: c.EditHero(hero, replace(self.card(k.HeroCard), physical_deck=yes)),
            lambda: Remove(anyone),
            lambda: c.SetNumber(anyone, pick(("hit_points", "nerve")), number(-12, 6), yes),
            lambda: c.SetNumber(hero, "hit_points", pick((0, 0, 3))),
            lambda: c.SetNumber(pick(accounts), "tokens", number(-3, 15), yes),
            lambda: c.MoveTokens(pick(accounts), pick(accounts), number(-1, 6), "a note"),
            lambda: c.SharePot(tuple((pick(heroes), number(-1, 3)) for _share in range(2))),
            lambda: c.SwapLoot(self.card(k.ItemCard, k.SpellCard)),
            lambda: c.RevealTreasure(self.card(k.ItemCard, k.SpellCard)),
            lambda: c.GiveTreasure(hero, self.card(k.ItemCard, k.SpellCard)),
            lambda: c.UseItem(hero, number(-1, 1), anyone),
            lambda: c.PassItem(
                next((one.id for one in state.heroes if one.card.items), hero),
                pick((0, 0, 1)),
                pick((hero, anyone)),
            ),
            lambda: c.LearnSpell(hero, self.card(k.SpellCard)),
            lambda: c.CastSpell(hero, number(-1, 1), anyone),
            lambda: c.CallAlly(hero, self.card(k.AllyCard)),
            lambda: c.Grow(hero, pick(_GROWTH), pick(("", "first_aid", "Juggling"))),
            lambda: c.SetCare(
                hero, Care(pick(("", DOCTOR, anyone)), pick(("", DOCTOR)), pick(("", "", "hospital")))
            ),
            lambda: c.PassWeeks(number(0, 4)),
            lambda: c.SetDate(datetime.date(pick((1, 1890, 8999)), 1, number(1, 28))),
            lambda: c.SetHouseRules(self.house_rules()),
            lambda: c.SetPrices(Prices(suit=number(-1, 9), skill=number(0, 4))),
            lambda: SaveEncounter(self.card(k.Encounter)),
            lambda: DeleteEncounter(pick(("", *(one.id for one in state.encounters)))),
            lambda: c.EditOmen(self._omen()),
            lambda: staging_command(self.random, creature),
            lambda: staging_command(self.random, creature),
        ]
        makers += [lambda: pick(story_commands(self.random, "angoli", self._cards))] * 8
        makers += [lambda: evening_command(self.random, state, self._cards)] * 10
        makers += [lambda: pick(map_commands(self.random, state, self._cards))] * 8
        makers += [lambda: pick(reward_commands(self.random, state, self._cards))] * 2
        return makers
