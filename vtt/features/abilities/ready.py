"""The abilities that a writer starts from, with each game's own numbers."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.features.abilities.model import BaseAbility, BaseEffect, When
from vtt.features.abilities.tags import MELEE
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.platform.i18n import N_, _, in_every_language, localise


class Ready(Struct, frozen=True):
    label: str
    abilities: tuple[BaseAbility, ...]
    # Its writer has something to choose first, such as a tag or a creature.
    open: bool = False


def usual_effect(kind: str, vocabulary: Vocabulary) -> BaseEffect:
    """It does what its kind is called, before any number is typed."""
    amounts = {"damage": vocabulary.damage, "heal": vocabulary.heal, "summon": 2}
    described = vocabulary.kinds()[kind]
    lasts = "rounds" in described.inputs and (kind in vocabulary.own_kinds or kind == "condition")
    on = next(iter(vocabulary.subjects()), "") if "on" in described.inputs else ""
    return vocabulary.effect(kind, amounts.get(kind, described.amount), 2 if lasts else 0, on=on)


def ready_abilities(vocabulary: Vocabulary, *, fights: bool = True) -> dict[str, list[Ready]]:
    """By group. A card that is played, rather than one that `fights`, starts from other ones."""
    effect, grounded = vocabulary.effect, in_every_language(N_("Grounded"))
    heal, damage = effect("heal", vocabulary.heal), effect("damage", vocabulary.damage)
    sting = effect("damage", max(1, vocabulary.damage // 2))
    hold, summon = vocabulary.hold, effect("summon", 2)
    weaker, stronger = (replace(one, rounds=0) for one in (vocabulary.weaker, vocabulary.stronger))

    def made(name: str, when: When, *effects: BaseEffect, **fields: Any) -> BaseAbility:
        return vocabulary.ability(name=name and in_every_language(name), when=when, effects=effects, **fields)

    def ready(label: str, *abilities: BaseAbility) -> Ready:
        return Ready(label, abilities, label.endswith("…"))

    guards = [
        ready(_("Regenerates"), made(N_("Regeneration"), "round_start", heal)),
        ready(_("Regenerates unless burnt"), made(N_("Regeneration"), "round_start", heal, unless="fire")),
        ready(_("Immune to…"), made("", "always", effect("immune"))),
        ready(
            _("Flies"),
            made(N_("Flies"), "always", effect("immune", tag=MELEE), unless_condition=grounded),
            made(
                N_("A net"), "weakness", effect("condition", rounds=3, name=grounded), check=vocabulary.check
            ),
        ),
        ready(
            _("Takes the blow"),
            made(N_("Takes the blow"), "friend_struck", effect("take_blow"), once="round"),
        ),
        ready(_("Strikes back"), made(N_("Strikes back"), "struck", sting, target="attacker", once="round")),
        ready(_("Gets back up"), made(N_("Gets back up"), "falls", heal, once="fight")),
    ]
    # Where hits are not counted, every blow would hold its victim.
    grabs: dict[str, Any] = {"hits": vocabulary.hits} if vocabulary.hits else {"once": "round"}
    attacks = [
        ready(_("Two attacks"), made("", "always", effect("attacks"))),
        ready(_("Grabs"), made(N_("Grab"), "hits", hold, target="victim", **grabs)),
        ready(_("Poisons"), made(N_("Venom"), "hits", replace(weaker, rounds=2), target="victim")),
        ready(_("Drinks blood"), made(N_("Drinks blood"), "hits", heal, once="round")),
        ready(
            _("Breathes fire"),
            made(N_("Fiery breath"), "action", replace(damage, tag="fire"), target="enemies", once="fight"),
        ),
        ready(_("Explodes"), made(N_("Explodes"), "falls", damage, target="enemies")),
    ]
    company = [
        ready(_("Second phase"), made(N_("Frenzy"), "half", effect("attacks"), once="fight")),
        ready(_("Summons…"), made(N_("Summoning"), "half", summon, once="fight")),
        ready(_("Heals a friend"), made(N_("Healing"), "action", heal, target="friend")),
        ready(
            _("Rallies its side"),
            made(N_("War cry"), "revealed", replace(stronger, rounds=2), target="friends"),
        ),
    ]
    flaws = [
        ready(_("Weakness…"), made("", "weakness", hold, check=vocabulary.check, once="fight")),
        ready(_("Vulnerable to…"), made("", "always", effect("vulnerable"))),
        ready(_("Flees when left alone"), made(N_("Runs away"), "alone", effect("flee"))),
        ready(_("Falters when wounded"), made(N_("Falters"), "always", weaker, half=True)),
    ]
    groups = {_("Defence"): guards, _("Attack"): attacks, _("Tactics"): company, _("Flaws"): flaws}
    if own := [Ready(localise(one.name), (one,)) for one in vocabulary.ready()]:
        groups[_("Others")] = own
    played = [
        ready(_("Calls a creature…"), made("", "used", replace(summon, amount=1))),
        ready(_("Puts a condition…"), made("", "used", effect("condition", rounds=3), target="victim")),
        ready(_("A lasting bonus"), made("", "always", stronger)),
        ready(_("A lasting penalty"), made("", "always", weaker)),
    ]
    return groups if fights else {_("This card"): played, **groups}
