"""An ability in words: its title, and the sentence on a card's back."""

from collections.abc import Iterable

from vtt.display import Tone
from vtt.engine.cards import Card
from vtt.features.abilities.memory import NamedCondition
from vtt.features.abilities.model import PASSIVE_KINDS, BaseAbility, BaseEffect, Once, Target, When
from vtt.features.abilities.tags import with_tag
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.features.phrases import count_rounds
from vtt.platform.i18n import N_, Text, _, capital, in_every_language, localise, ngettext, signed

WHEN_NAMES: dict[When, str] = {
    "always": N_("always"),
    "revealed": N_("on entering the fight"),
    "round_start": N_("at the start of each round"),
    "turn_start": N_("at the start of its turn"),
    "hits": N_("on a hit"),
    "struck": N_("when struck"),
    "half": N_("on dropping to half its Hit Points"),
    "falls": N_("on falling"),
    "friend_struck": N_("when a friend is struck"),
    "alone": N_("when left alone"),
    "action": N_("as its action"),
    "weakness": N_("if an enemy spends a turn on it"),
    "used": N_("when this card is played"),
}
TARGET_NAMES: dict[Target, str] = {
    "self": N_("itself"),
    "victim": N_("the victim"),
    "attacker": N_("the attacker"),
    "friend": N_("one friend"),
    "friends": N_("everyone on its side"),
    "enemies": N_("each enemy"),
    "everyone": N_("everyone in the fight"),
}
ONCE_NAMES: dict[Once, str] = {"round": N_("once a round"), "fight": N_("once a fight")}
_TITLES = {
    "damage": N_("Damage"),
    "heal": N_("Regeneration"),
    "lose_turn": N_("Lost turn"),
    "immune": N_("Immune"),
    "vulnerable": N_("Vulnerable"),
    "ignore_armour": N_("Unprotected"),
    "attacks": N_("More attacks"),
    "summon": N_("Summoning"),
    "take_blow": N_("Takes the blow"),
    "flee": N_("Runs away"),
    "horror": N_("Horror"),
}
_UNNAMED = N_("Special rule")
_AGAINST_A_TAG = {
    "immune": N_("is immune to {tag}"),
    "vulnerable": N_("takes double damage from {tag}"),
    "ignore_armour": N_("has no protection from {tag}"),
}


def title_text(kind: str) -> Text:
    return in_every_language(_TITLES.get(kind, _UNNAMED))


def title(name: Text, first_kind: str, when: When) -> str:
    return localise(name) or (_("Weakness") if when == "weakness" else _(_TITLES.get(first_kind, _UNNAMED)))


def joined(parts: Iterable[str]) -> str:
    *first, last = [*parts] or [""]
    said = _("{first} and {last}").format(first=", ".join(first), last=last) if first else last
    return said.replace(" e è ", " ed è ")


def moment(when: When, hits: int = 0, tag: str = "", *, half: bool = False) -> str:
    """Why an ability fires. Empty for one that simply holds."""
    said = "" if when == "always" else _(WHEN_NAMES[when])
    if tag:
        wording = _("{when} with {tag}") if when == "hits" else _("{when} by {tag}")
        said = with_tag(wording, tag, when=said)
    if hits > 1:
        said = _("{when} with at least {hits} cards").format(when=said, hits=hits)
    return ", ".join(filter(None, [said, _("at half its Hit Points or less") if half else ""]))


def _conditions(ability: BaseAbility, vocabulary: Vocabulary) -> list[str]:
    found = [moment(ability.when, ability.hits, ability.tag, half=ability.half)]
    if ability.has("take_blow"):
        found = [_("when a friend is attacked"), moment("always", half=ability.half)]
        found[0] = with_tag(_("{when} with {tag}"), ability.tag, when=found[0]) if ability.tag else found[0]
    if ability.check:
        skill = vocabulary.skills().get(ability.skill, ability.skill)
        wording = _("{when} and passes a check ({check})")
        found[0] = wording.format(when=found[0], check=f"{skill} {ability.check}".strip())
    if ability.unless:
        recently = {
            "round_start": _("unless struck by {tag} in the last round"),
            "turn_start": _("unless struck by {tag} since its last turn"),
        }
        wording = recently.get(ability.when, _("unless struck by {tag} in this round"))
        found.append(with_tag(wording, ability.unless))
    if name := localise(ability.unless_condition):
        found.append(_("unless it is “{name}”").format(name=name))
    return [one for one in found if one]


def _change(effect: BaseEffect | NamedCondition, kind: str, vocabulary: Vocabulary) -> str:
    if kind == "attacks":
        wording = ngettext("{amount} attack", "{amount} attacks", abs(effect.amount))
        return wording.format(amount=signed(effect.amount))
    if kind in PASSIVE_KINDS:
        return with_tag(_(_AGAINST_A_TAG[kind]), effect.tag)
    return vocabulary.change(vocabulary.effect(kind, effect.amount, on=effect.on))


def _deed(effect: BaseEffect, vocabulary: Vocabulary) -> str:
    count = abs(effect.amount)
    match effect.kind:
        case "immune" | "vulnerable" | "ignore_armour":
            return _change(effect, effect.kind, vocabulary)
        case "damage":
            said = ngettext("takes {n} damage", "takes {n} damage", count).format(n=count)
            return with_tag(_("{damage} from {tag}"), effect.tag, damage=said) if effect.tag else said
        case "heal":
            return _("regains {n} HP").format(n=count)
        case "lose_turn":
            return ngettext("loses {n} turn", "loses {n} turns", count).format(n=count)
        case "attacks":
            return (
                _("attacks twice a turn") if count == 1 else _("attacks {n} times a turn").format(n=count + 1)
            )
        case "summon":
            name = localise(effect.card.name) if isinstance(effect.card, Card) else effect.card or "…"
            return _("summons {name}").format(name=f"{name} ×{count}" if count > 1 else name)
        case "condition":
            said = _("is “{name}”").format(name=localise(effect.name) or "…")
            return f"{said} ({_change(effect, effect.change, vocabulary)})" if effect.change else said
    kind = vocabulary.kinds()[effect.kind]
    if effect.kind not in vocabulary.own_kinds:
        return _(kind.label)
    return _(kind.phrase).format(change=vocabulary.change(effect))


def effect_words(effect: BaseEffect, vocabulary: Vocabulary) -> str:
    """What its target does: "regains 2 HP"."""
    said = _deed(effect, vocabulary)
    if effect.rounds and "rounds" in vocabulary.kinds()[effect.kind].inputs:
        return _("{change} for {rounds}").format(change=said, rounds=count_rounds(effect.rounds))
    return said


def target_name(when: When, target: Target) -> str:
    particular = {
        ("action", "victim"): _("one enemy"),
        ("weakness", "attacker"): _("that enemy"),
        ("friend_struck", "victim"): _("that friend"),
        ("used", "victim"): _("its target"),
    }
    return particular.get((when, target)) or _(TARGET_NAMES[target])


def rule(ability: BaseAbility, vocabulary: Vocabulary) -> str:
    """The sentence that the data make, without the ability's name."""
    own = [one for one in ability.effects if ability.target == "self" or one.kind in ("summon", "take_blow")]
    aimed = joined(effect_words(one, vocabulary) for one in ability.effects if one not in own)
    deeds = [joined(effect_words(one, vocabulary) for one in own)]
    if ability.when == "weakness" and own:
        # Or the enemy who uses it would seem to be the subject.
        deeds = [f"{_('the creature')} {deeds[0]}"]
    deeds.append(f"{target_name(ability.when, ability.target)} {aimed}" if aimed else "")
    said = ", ".join([*_conditions(ability, vocabulary), "; ".join(filter(None, deeds))])
    limits = [_("by choice")] * (ability.optional or ability.has("take_blow"))
    limits += [_(ONCE_NAMES[ability.once])] if ability.once else []
    return capital(f"{said} ({', '.join(limits)})." if limits else f"{said}.")


def sentence(ability: BaseAbility, vocabulary: Vocabulary) -> str:
    name = localise(ability.name)
    if ability.when == "weakness":
        name = f"{_('Weakness')} ({name})" if name else _("Weakness")
    said = localise(ability.text) or rule(ability, vocabulary)
    return f"{name}: {said[:1].lower() + said[1:] if not ability.text else said}" if name else said


def rules_text(prose: Text, abilities: Iterable[BaseAbility], vocabulary: Vocabulary) -> str:
    """A back's special rules: a line for each ability, then those that are only prose."""
    return "\n".join(filter(None, [*(sentence(one, vocabulary) for one in abilities), localise(prose)]))


def condition_words(condition: NamedCondition, vocabulary: Vocabulary, *, numbers: bool = True) -> str:
    """For a badge: `Poisoned: −1 to draws (2)`."""
    said = localise(condition.name)
    if numbers and condition.kind:
        said = f"{said}: {_change(condition, condition.kind, vocabulary)}"
    return f"{said} ({condition.rounds})" if condition.rounds else said


def tone_of(condition: NamedCondition) -> Tone:
    """Whether it helps its bearer. One that is only a name is plain."""
    if condition.kind in ("immune", "vulnerable", "ignore_armour"):
        return "good" if condition.kind == "immune" else "bad"
    return "plain" if not condition.kind else "good" if condition.amount > 0 else "bad"


def change_names(vocabulary: Vocabulary) -> dict[str, str]:
    """What a named condition can change by a number."""
    own = {kind: _(vocabulary.own_kinds[kind].label) for kind in vocabulary.effect.STEADY}
    return {"": _("nothing else"), **own, "attacks": _("makes more attacks")}
