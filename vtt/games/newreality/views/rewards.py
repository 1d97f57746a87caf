"""Growth and the shop of New Reality, in points and coins."""

from collections.abc import Iterator

from vtt.display import Emblem, Front, Stat, stats
from vtt.engine.actions import Action
from vtt.engine.questions import Fields, Number, Pick, Question
from vtt.features.abilities.tags import tag_list
from vtt.features.phrases import count_damage, hit_point_change
from vtt.features.rewards import counter
from vtt.features.rewards.catalogue import Ware
from vtt.features.rewards.counter import Counter, Face, RewardViews, Shelf, Tag, Tile, tile_of
from vtt.features.rewards.model import DEAREST, count_coins
from vtt.games.newreality.model import growth
from vtt.games.newreality.model.cards import ItemCard, Power, Sheet, TalentCard
from vtt.games.newreality.model.growth import Advancement, Earnings, Training, WeaponCard
from vtt.games.newreality.model.skills import SKILLS, STATISTICS, key_of, name_of
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules.rewards import QUARTERMASTER, earnings_of, present_value
from vtt.games.newreality.rules.slots import SLOT_NAMES
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import faces, names
from vtt.games.newreality.words.abilities import rules_of
from vtt.platform.i18n import _, joined, ngettext, signed

# Talents are shown so many levels before they can be learnt.
_FORESIGHT = 2
_COINS_FOR_AN_ITEM = 2
_ARMS: dict[str, Emblem] = {"melee": "blade", "ranged": "bow", "magic": "staff"}


def _face(state: State, card: Power | WeaponCard) -> Face:
    if isinstance(card, WeaponCard):
        terms = joined(name_of(card.attack), tag_list(card.tags))
        return Face(
            _("A weapon: {damage}").format(damage=count_damage(card.damage)), terms, _ARMS[card.attack]
        )
    effects = joined(faces.effects_words(card), rules_of(card.abilities), by=". ")
    once = isinstance(card, ItemCard) and card.single_use
    wait = card.cooldown if isinstance(card, TalentCard) else 0
    reach = _(names.REACH_NAMES[card.target]) if card.target in ("several", "area") else ""
    terms = joined(
        joined(name_of(card.skill or card.attack), signed(card.bonus) if card.bonus else "", by=" "),
        _(SLOT_NAMES[card.slot]) if card.slot else "",
        _("wait {n}").format(n=wait) if wait else "",
        _("one use") * once,
    )
    return Face(
        joined(reach, faces.with_status_told(effects, card, state.statuses), by=": "),
        _("It works by itself.") if card.passive else terms,
        "star" if isinstance(card, TalentCard) else "potion" if once else "ring",
    )


def _count_points(points: int) -> str:
    return ngettext("{n} point", "{n} points", points).format(n=points)


class _Growth:
    def __init__(self, at: At, hero: Actor) -> None:
        assert hero.sheet
        self.state, self.key, self.catalogue = at.state, hero.id, at.catalogue()
        self.sheet: Sheet = hero.sheet
        self.has: Earnings = earnings_of(at.state, hero)

    def next_step(self) -> Advancement | None:
        steps = sorted(self.catalogue.of(Advancement), key=lambda step: step.level)
        reached = [step for step in steps if step.level <= self.sheet.level + 1]
        return next(iter(reached[-1:] or steps), None)

    def experience(self) -> str:
        step = self.next_step()
        return f"{self.has.experience}/{step.experience}" if step else str(self.has.experience)

    def is_ripe(self) -> bool:
        return bool(self.has.points) or any(not tile.tag.dim for tile in self._level())

    def _level(self) -> Iterator[Tile]:
        if step := self.next_step():
            more = hit_point_change(step.hit_points) if step.hit_points else ""
            tag = Tag(
                front=Front(_("Level {number}").format(number=self.sheet.level + 1), emblem="star"),
                effect=joined(_count_points(step.points), more, by=", "),
                price=str(step.experience),
                currency="experience",
                dim=step.experience > self.has.experience,
            )
            yield Tile(tag, growth.LevelUp(self.key, step))

    def _training(self, raises: str, *subjects: str) -> Iterator[Tile]:
        rows = sorted(self.catalogue.of(Training), key=lambda row: row.up_to)
        for name in subjects:
            now = present_value(self.sheet, raises, name)
            if row := next(
                (one for one in rows if one.raises == raises and now + one.amount <= one.up_to), None
            ):
                tag = Tag(
                    front=Front(name_of(name) if name else _("Hit Points")),
                    effect=f"{now} → {now + row.amount}",
                    price=str(row.price),
                    currency="point",
                    dim=row.price > self.has.points,
                )
                yield Tile(tag, growth.Train(self.key, row, name))

    def _talent(self, ware: Ware) -> Tile:
        early = _("Level {number}").format(number=ware.level) if ware.level > self.sheet.level else ""
        learn = growth.LearnTalent(self.key, ware.card, ware.cost, ware.level)
        dim, price = bool(early) or ware.cost > self.has.points, str(ware.cost)
        face = _face(self.state, ware.card)
        return tile_of(
            ware.card, face, learn, ware.emblem, price=price, currency="point", dim=dim, stamp=early
        )

    def counter(self) -> Counter:
        sheet, known = self.sheet, [one.name for one in self.sheet.talents]
        own = (
            skill.name for skill in sheet.skills if skill.name.strip() and key_of(skill.name) not in SKILLS
        )
        wares = (one for one in self.catalogue.wares(TalentCard) if one.card.name not in known)
        near = sorted(
            (one for one in wares if one.level <= sheet.level + _FORESIGHT),
            # What the last level has opened comes first, and what is still locked last.
            key=lambda one: (one.level > sheet.level, abs(one.level - sheet.level)),
        )
        body = (*self._level(), *self._training("hit_points", ""), *self._training("statistic", *STATISTICS))
        shelves = (
            Shelf(_("Statistics"), _("Experience buys levels, and levels bring points."), body, small=True),
            Shelf(_("Skills"), "", tuple(self._training("skill", *SKILLS, *own)), small=True),
            Shelf(_("Talents"), "", tuple(map(self._talent, near))),
        )
        level = _("Level {number}").format(number=sheet.level)
        purse = joined(level, _("{n} XP").format(n=self.experience()), _count_points(self.has.points))
        note = _("Unofficial: these levels and talents are no part of the rulebook.")
        return Counter(purse, tuple(shelf for shelf in shelves if shelf.tiles), note)


def _price_words(tag: Tag) -> str:
    return _("{n} XP").format(n=tag.price) if tag.currency == "experience" else _count_points(int(tag.price))


def for_seat(at: At, hero: Actor) -> tuple[tuple[Stat, ...], list[Action]]:
    """What they have to spend, and all that it can buy."""
    if not QUARTERMASTER.is_on(at.state):
        return (), []
    has, view = earnings_of(at.state, hero), _Growth(at, hero)
    numbers = ((view.experience(), _("XP")), (has.points, _("Points")), (has.coins, _("Coins")))
    actions = [] if at.state.fight else list(counter.as_actions(view.counter(), _price_words))
    return stats(*numbers), actions


def award(at: At, key: str) -> Question:
    state: State = at.state
    heroes = {"": _("Everyone")} | {hero.id: str(state.who(hero)) for hero in state.heroes}
    fields: Fields = {
        "hero": Pick(_("To"), heroes, key),
        "experience": Number(_("XP"), 0, DEAREST),
        "coins": Number(_("Coins"), 0, DEAREST),
    }
    return Question(_("Special award"), fields, growth.Award)


REWARDS = RewardViews(
    quartermaster=QUARTERMASTER,
    currency="coin",
    count_money=count_coins,
    face=_face,
    growth=lambda at, hero: _Growth(at, hero).counter(),
    ripe=lambda at, hero: _Growth(at, hero).is_ripe(),
    scrap=lambda card: 2 * card.damage if isinstance(card, WeaponCard) else _COINS_FOR_AN_ITEM,
)
