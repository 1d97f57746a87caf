"""A scenario beside the table: its running order, the open scene's notes, and that scene's cards."""

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.campaign.access import Access
from vtt.campaign.journal.notes import Clock
from vtt.campaign.views import at_hand, case_notes
from vtt.campaign.views.at_hand import BOARD, OPEN_SCENE
from vtt.display import Front, Seat
from vtt.engine.actions import Action, Menu, Outcome, Say, later, menu_of, steps
from vtt.engine.cards import Card
from vtt.features.adventure import running
from vtt.features.adventure.cards import STORY_KIND_NAMES
from vtt.features.adventure.format import LISTS, Check, PreparedCheck, Scene, Story
from vtt.features.adventure.running import open_scene, scenario_of, scenarios_in
from vtt.features.adventure.words import called, foes_listed
from vtt.features.checks.menus import prepared_check
from vtt.features.maps.card import MapCard
from vtt.features.maps.model import atlas_of
from vtt.features.maps.opening import open_card
from vtt.features.maps.requests import SeeMap
from vtt.features.scenario.faces import front_of, holder_of, kind_of_card
from vtt.features.scenario.files import File, merged
from vtt.features.scenario.menus import Centre, EditScenario, Look, begin
from vtt.features.stage.presenting import ON_REQUEST, SetAside, SetSound, ShowBoard
from vtt.features.stage.props import Aside, BoardKind
from vtt.features.stage.staging import BackToTable, ShowScenery
from vtt.platform.i18n import N_, _, joined, localise
from vtt.platform.short_names import short_names

Mark = Literal["", "played", "on_air"]
_SHORT_NAMES: dict[BoardKind | Aside, str] = {
    "clues": N_("Clues"),
    "recap": N_("Recap"),
    "order": N_("Turns"),
    "clocks": N_("Clocks"),
}
_KEYS = {"clues": "Shift+I", "recap": "Shift+R", "order": "Shift+T", "clocks": "Shift+C"}


class Tile(Struct, frozen=True):
    """A scene, a card or a hero."""

    key: str
    front: Front
    status: str = ""
    mark: Mark = ""
    kind: str = ""


class Cue(Struct, frozen=True):
    """Something that the scene has ready."""

    action: Action
    detail: str = ""


class SoundLine(Struct, frozen=True):
    name: str
    volume: int
    playing: bool
    # Its file was not found.
    missing: bool


class Notes(Struct, frozen=True):
    title: str = ""
    text: str = ""
    secrets: str = ""
    checks: tuple[Cue, ...] = ()
    # Its encounter, and where its choices lead.
    onwards: tuple[Cue, ...] = ()
    sound: SoundLine | None = None


class Evening(Struct, frozen=True):
    id: str
    name: str
    scenes: tuple[Tile, ...]
    open: str
    notes: Notes


class Tray(Struct, frozen=True):
    """Under the large picture."""

    cards: tuple[Tile, ...]
    heroes: tuple[Tile, ...]
    # These two are of the card that is being looked at.
    on_air: bool
    giveable: bool
    # The id of the one that is in front of the table.
    held_up: str
    # It changes when a check's dice or words come onto the TV.
    outcome: str


class Pace(Struct, frozen=True):
    fight: bool
    # The table has something to finish, as a check that is still open.
    busy: bool


def pace(at: Access) -> Pace:
    teller = at.game.storyteller
    return Pace(bool(at.state.fight), bool(teller and teller.busy(at.state)))


def evening(at: Access) -> Evening | None:
    story, scene, where = scenario_of(at.state), open_scene(at.state), at.state.staging.running
    if story is None or scene is None:
        return None
    marks: dict[str, Mark] = {**dict.fromkeys(where.played, "played"), where.on_air: "on_air"}
    scenes = (Tile(one.id, _front(one), mark=marks.get(one.id, "")) for one in story.scenes)
    notes = Notes(
        localise(scene.title),
        localise(scene.text),
        joined(*case_notes.news(story, where), localise(scene.notes), by="\n\n"),
        tuple(_check(at, story, check) for check in scene.checks),
        tuple(_onwards(at, story, scene)),
        _sound(at, scene),
    )
    return Evening(story.id, localise(story.name), tuple(scenes), scene.id, notes)


def _front(scene: Scene) -> Front:
    return Front(localise(scene.title), scene.picture)


def _check(at: Access, story: Story, check: PreparedCheck) -> Cue:
    assert at.game.storyteller
    test = (
        _("Horror") if check.horror else at.game.storyteller.skill_name(Check(check.skill, check.difficulty))
    )
    if check.against:
        test = _("{skill} against {who}").format(skill=test, who=story.names_of((check.against,)))
    elif not check.horror:
        test += f" {check.difficulty}"
    gives = story.names_of(check.success.gives)
    detail = joined(test, _("Everyone") if check.group else "")
    outcomes = ((_("Success"), check.success), (_("Failure"), check.failure))
    hint = "\n".join(f"{name}: {localise(one.text)}" for name, one in outcomes if localise(one.text))
    action = Action(localise(check.attempt), menu_of(prepared_check, check), hint=hint)
    return Cue(action, f"{detail} → {gives}" if gives else detail)


def _onwards(at: Access, story: Story, scene: Scene) -> Iterator[Cue]:
    assert at.game.storyteller
    cards, where = story.held_cards(), at.state.staging.running
    yield from (Cue(*counter) for counter in case_notes.counters(story, where))
    for target, title, detail in case_notes.draws(story, scene, where):
        yield Cue(Action(f"→ {title}", later(turn_to, target), hint=detail))
    for place, fight in scene.fights().items():
        if isinstance(fight, str):
            foes = [(placed.card, placed.count) for placed in getattr(cards[fight], "foes", ())]
        else:
            foes = at.game.storyteller.foes(at.state, story, fight, where.chase)
        listed = foes_listed(foes)
        label = _("Start the encounter") if place is None else localise(scene.choices[place].text)
        yield Cue(Action(label, running.StartSceneFight(scene.id, place)), listed)
    for choice in scene.choices:
        for target in dict.fromkeys(filter(None, (choice.path(one).to for one in choice.outcomes))):
            title = localise(story.scene(target).title)
            yield Cue(Action(f"→ {title}", later(turn_to, target)), localise(choice.text))


def _sound(at: Access, scene: Scene) -> SoundLine | None:
    playing = at.state.staging.sound
    if (sound := playing or scene.sound) is None:
        return None
    return SoundLine(sound.title, sound.volume, playing is not None, not sound.key)


def play_sound(at: Access, volume: int | None = None) -> Outcome:
    """At that volume. Without one, it starts or stops."""
    playing, scene = at.state.staging.sound, open_scene(at.state)
    if volume is None:
        return SetSound(None if playing or scene is None else scene.sound)
    return SetSound(replace(playing, volume=volume)) if playing and playing.volume != volume else None


def _scene_cards(story: Story, scene: Scene) -> list[Card]:
    """With those that its checks give."""
    listed = (key for name in LISTS for key in getattr(scene, name))
    found = (key for field, key in scene.card_ids() if field in ("gives", "map"))
    return list({card.id: card for card in map(story.held_cards().__getitem__, (*listed, *found))}.values())


def _tile(at: Access, card: Card, seen: set[str]) -> Tile:
    kept, holder = at.state.staging.find(card.id), holder_of(at.state, card.id)
    taker = short_names([(holder, "")])[0] if holder else _("The whole party")
    kind = {**at.views.kinds, **STORY_KIND_NAMES, "scene": N_("Scene"), "map": N_("Map")}.get(
        kind_of_card(card)
    )
    mark: Mark = "on_air" if at_hand.is_on_air(at, card.id) else "played" if card.id in seen else ""
    return Tile(
        card.id, front_of(card), f"→ {taker}" if kept and kept.given else "", mark, _(kind) if kind else ""
    )


def tray(at: Access, looking: str) -> Tray:
    """A card from elsewhere lies among the scene's while it is being looked at."""
    story, scene, tiles, cards = scenario_of(at.state), open_scene(at.state), [], []
    if story and scene:
        where = at.state.staging.running
        mark: Mark = "on_air" if where.on_air == scene.id else "played" if scene.id in where.played else ""
        tiles, cards = [Tile(OPEN_SCENE, _front(scene), "", mark, _("Scene"))], _scene_cards(story, scene)
    other = None if at.state.find(looking) else at_hand.find(at, looking)
    cards += [other] if other and all(card.id != looking for card in cards) else []
    seen, staging, public = at.props_seen(), at.state.staging, at.game.public_view(at.state)
    return Tray(
        (*tiles, *(_tile(at, card, seen) for card in cards)),
        tuple(_heroes(at, public.seats)),
        at_hand.is_on_air(at, looking),
        bool(at_hand.recipients(at, looking)),
        BOARD if staging.board else staging.held_up,
        (public.contest.key if public.contest else "") + staging.scenery.text,
    )


def _heroes(at: Access, seats: tuple[Seat, ...]) -> Iterator[Tile]:
    names = called(seats)
    for seat in seats:
        status = " · ".join(f"{meter.label} {meter.value}" for meter in seat.meters)
        mark: Mark = "on_air" if at.state.staging.held_up == seat.key else ""
        yield Tile(seat.key, replace(seat.front, name=names[seat.key]), status, mark)


# Moving about


def turn_to(at: Access, scene: str) -> Outcome:
    """It opens the scene for the master, and never shows it."""
    return steps(running.OpenScene(scene) if scene != at.state.staging.running.scene else None, Look())


def turn(at: Access, direction: int) -> Outcome:
    story, scene = scenario_of(at.state), open_scene(at.state)
    if story is None or scene is None:
        return Say(_("No scenario is being run."))
    place = story.scenes.index(scene) + direction
    return turn_to(at, story.scenes[max(0, min(place, len(story.scenes) - 1))].id)


def start_encounter(at: Access) -> Outcome:
    scene = open_scene(at.state)
    return running.StartSceneFight(scene.id if scene else "")


def map_of_scene(at: Access) -> MapCard | None:
    story, scene = scenario_of(at.state), open_scene(at.state)
    card = story.held_cards().get(scene.map) if story and scene else None
    return card if isinstance(card, MapCard) else None


def has_left_its_map(at: Access) -> bool:
    """Whether the open map is another scene's, and neither the TV nor a fight has a use for it."""
    story, own, key = scenario_of(at.state), map_of_scene(at), atlas_of(at.state).open
    if not (story and key) or at.state.fight or key in (at.state.staging.map, own and own.id):
        return False
    return any(card.id == key for card in story.held_cards().values())


def see_map(at: Access) -> Outcome:
    """The open scene's, unless the master is using another."""
    card = map_of_scene(at)
    return open_card(at, card) if card and (not atlas_of(at.state).open or has_left_its_map(at)) else SeeMap()


def show_passage(at: Access, text: str) -> Outcome:
    """Over its scene."""
    scene, where = open_scene(at.state), at.state.staging.running
    first = running.ShowScene(scene.id) if scene and where.on_air != scene.id else None
    return steps(first, later(lambda at: ShowScenery(replace(at.state.staging.cleared().scenery, text=text))))


def edit(at: Access, request: EditScenario) -> Outcome:
    """The one that is being run, at the open scene."""
    story, scene = scenario_of(at.state), open_scene(at.state)
    if story is None or scene is None:
        return Say(_("No scenario is being run."))
    return replace(request, id=story.id, scene=scene.id)


def _scenarios(at: Access) -> list[Story]:
    """One's own first, and masters' before solo adventures. Those whose pack has gone are still here."""
    entries = [one for one in at.library.offered(at.game.id) if isinstance(one.card, Story)]
    entries.sort(key=lambda one: not one.pack.own)
    stories = {one.card.id: one.card for one in entries if isinstance(one.card, Story)}
    stories |= {one.id: one for one in scenarios_in(at.state) if one.id not in stories}
    return sorted(stories.values(), key=lambda story: not story.needs_master)


def scenario_menu(at: Access) -> Menu:
    present = scenario_of(at.state)
    others = [
        Action(localise(story.name), begin(story), hint=localise(story.description))
        for story in _scenarios(at)
        if not (present and story.id == present.id)
    ]
    if present is None:
        return [*others, None, Action(_("Write a new scenario…"), EditScenario())]
    return [
        Action(_("Edit this scene…"), later(edit, EditScenario())),
        Action(_("Add a scene…"), later(edit, EditScenario(new_scene=True))),
        None,
        *([Action(_("Run another scenario"), others)] if others else []),
        Action(_("Put the scenario away"), running.EndScenario()),
    ]


def _from_its_pack(at: Access, whole: Collection[str]) -> tuple[Story | None, list[File]]:
    if (story := scenario_of(at.state)) is None:
        return None, []
    newer = next((one for one in at.cards(type(story)) if one.id == story.id), story)
    pack = story.id.partition("/")[0]
    # A picture that cannot be found has no key, like one that was taken off on purpose.
    problems = at.library.problems_of(at.game.id)
    lost = any(one.field in ("picture", "image") and pack in one.file.parts for one in problems)
    return merged(newer, story, lambda file: file.key in whole if file.key else not (lost or file.is_sound))


def catch_up(at: Access, whole: Collection[str] = ()) -> Outcome:
    """With what has been edited in its pack. A file replaces the campaign's copy only if it is `whole`."""
    newer = _from_its_pack(at, whole)[0]
    return running.SaveScenario(newer) if newer != scenario_of(at.state) else None


def doubtful_files(at: Access) -> list[File]:
    """Those of its pack that differ from the campaign's copies."""
    return _from_its_pack(at, ())[1]


# What else the TV can be asked for


def ask_for(at: Access, what: BoardKind | Aside) -> Outcome:
    """It comes, or goes if it is there."""
    staging = at.state.staging
    if (
        what == "clocks"
        and what not in staging.asides
        and all(one.private for one in at.notebook().all(Clock))
    ):
        return Say(_("There is no clock that players may see. Make one in the Journal."))
    if what == "order" or what == "clocks":
        return SetAside(what, what not in staging.asides)
    return BackToTable() if staging.board == what else ShowBoard(what)


def on_request(at: Access, *, short: bool = False) -> list[Action]:
    staging = at.state.staging
    return [
        Action(
            _(_SHORT_NAMES[what] if short else name),
            later(ask_for, what),
            _KEYS[what],
            hint=_("On the players’ screen: {name}").format(name=_(name)),
            checked=what in (staging.board, *staging.asides),
        )
        for what, name in ON_REQUEST.items()
    ]


def keys(at: Access) -> list[Action | None]:
    """The master's Scene menu."""
    return [
        Action(_("Scenario…"), later(scenario_menu)),
        Action(_("Open the next scene"), later(turn, 1), "Ctrl+Down"),
        Action(_("Open the previous scene"), later(turn, -1), "Ctrl+Up"),
        Action(_("Start the scene’s encounter"), later(start_encounter), "Shift+O"),
        Action(_("The scene, the map or the fight"), Centre.SWITCH, "J"),
        *[Action(_("The map"), later(see_map), "Shift+J")] * ("map" in at.game.card_types),
        None,
        Action(_("Show the selected card"), Centre.SHOW, "L"),
        Action(_("Give the selected card…"), Centre.GIVE, "Shift+L"),
        None,
        *on_request(at),
    ]
