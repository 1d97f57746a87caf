"""The rows of the turn order and of the party."""

from vtt.display import Row
from vtt.features.table.figures import row_of
from vtt.games.angoli.model.commands import Number
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import hands, turns
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.words import names
from vtt.games.angoli.words.badges import badges
from vtt.platform.i18n import _, joined

# By column, in both tables.
NUMBERS: dict[int, Number] = {1: "hit_points", 2: "nerve", 3: "tokens"}


def _nerve(actor: Actor) -> str:
    return f"{actor.nerve}/{actor.card.nerve}" if isinstance(actor, Hero) else str(actor.nerve)


def _note(actor: Actor) -> str:
    return joined(str(who(actor)), names.status(actor), *map(str, badges(actor)))


def order_rows(state: State) -> list[Row]:
    current, waiting = turns.current_actor(state), {actor.id for actor in turns.still_to_act(state)}

    def row(actor: Actor) -> Row:
        turn = {"active": actor is current, "done": bool(state.fight) and actor.id not in waiting}
        return row_of(state, actor, _nerve(actor), editable=(1, 2), note=_note(actor), **turn)

    return [*map(row, (*turns.turn_order(state), *(one for one in state.creatures if one.hidden)))]


def party_rows(state: State) -> list[Row]:
    def limit(spent_by: Hero | None) -> str:
        return _("used") if spent_by else "✓"

    def purse(hero: Hero) -> tuple[str, str, str]:
        bought, replaced = hands.has_bought_card(state, hero), hands.has_replaced_card(state, hero)
        return (str(hero.tokens), limit(bought), limit(replaced)) if state.rules.tokens else ("", "", "")

    legend = _("Extra: the extra card, once a fight. Swap: a replacement, once a session.")
    return [
        row_of(state, hero, _nerve(hero), *purse(hero), editable=(1, 2, 3), note=f"{_note(hero)}\n{legend}")
        for hero in state.heroes
    ]
