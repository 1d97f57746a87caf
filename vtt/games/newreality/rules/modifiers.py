"""What the effects that someone bears add up to (NQ-16)."""

from collections.abc import Sequence

from vtt.features.abilities import passives
from vtt.games.newreality.model.cards import Effect, LastingKind, StatusCard
from vtt.games.newreality.model.skills import key_of
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.statuses import capitals, status_key
from vtt.games.newreality.model.values import Lasting, Term, sum_of
from vtt.platform.i18n import Text, fold, localise


def identity(lasting: Lasting, part: Effect) -> tuple[object, ...]:
    """Effects with one identity do not add: they change the same thing, the same way, from one source."""
    source = status_key(lasting.status) if lasting.status else fold(localise(lasting.source, "en"))
    return source, part.kind, key_of(part.on), part.amount < 0, localise(part.text, "en")


def in_force(actor: Actor, kind: LastingKind) -> Sequence[tuple[Lasting, Effect]]:
    """The strongest from each source, which matters where two areas of one talent overlap."""
    if not actor.effects:
        return ()
    found = [(lasting, part) for lasting in actor.effects for part in lasting.parts if part.kind == kind]
    if len(found) < 2:
        return found
    strongest: dict[object, tuple[Lasting, Effect]] = {}
    for lasting, part in found:
        key = identity(lasting, part)
        if key not in strongest or abs(part.amount) > abs(strongest[key][1].amount):
            strongest[key] = (lasting, part)
    return list(strongest.values())


def label(lasting: Lasting) -> Text:
    return capitals(lasting.status.name) if lasting.status else lasting.source


def as_term(lasting: Lasting, amount: int) -> Term:
    return Term("named", amount, label(lasting), lasting.private)


def steady_terms(actor: Actor, kind: str, subjects: tuple[str, ...] = ()) -> list[Term]:
    """Those of abilities and named conditions."""
    return [
        Term("named", one.effect.amount, one.name, one.secret)
        for one in passives.in_force(actor, kind)
        if not subjects or key_of(one.effect.on or "rolls") in subjects
    ]


def terms_on(actor: Actor, *subjects: str) -> list[Term]:
    found = in_force(actor, "modifier")
    terms = [as_term(lasting, part.amount) for lasting, part in found if key_of(part.on) in subjects]
    return terms + steady_terms(actor, "modifier", subjects)


def boosts(actor: Actor) -> list[Term]:
    return [as_term(lasting, part.amount) for lasting, part in in_force(actor, "boost")] + steady_terms(
        actor, "boost"
    )


def movement(actor: Actor) -> int:
    return max(0, actor.card.movement + sum_of(terms_on(actor, "movement")))


def denied_by(actor: Actor, *actions: str) -> StatusCard | None:
    for lasting in actor.effects:
        if lasting.status and lasting.status.denies and not set(actions).isdisjoint(lasting.status.denies):
            return lasting.status
    return None
