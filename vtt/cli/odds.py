"""`vtt odds`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import get_args

from vtt.engine.wording import percent
from vtt.games.angoli.model.state import HouseRules, Specials
from vtt.games.angoli.rules import combat, deck, draws, odds
from vtt.games.angoli.words.names import count_damage
from vtt.games.newreality.model import values
from vtt.games.newreality.odds import hit_chance
from vtt.games.newreality.rules import totals
from vtt.platform.i18n import _


def between(least: int, most: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        try:
            if least <= (number := int(typed.replace("−", "-"))) <= most:
                return number
        except ValueError:
            pass
        message = _("“{value}” is not a whole number from {least} to {most}")
        raise ArgumentTypeError(message.format(value=typed, least=least, most=most))

    return read


def add_arguments(parser: ArgumentParser) -> None:
    games = parser.add_subparsers(metavar="SYSTEM", required=True)
    signed, amount = between(-999, 999), between(0, 999)

    cards = games.add_parser("angoli", help="Angoli Oscuri")
    cards.add_argument("--cards", type=between(1, draws.LARGEST_HAND), metavar="N", required=True)
    cards.add_argument("--bonus", type=signed, metavar="B", default=0)
    cards.add_argument("--target", type=signed, metavar="T", required=True)
    cards.add_argument("--damage", type=amount, metavar="D", required=True)
    cards.add_argument("--armour", type=amount, metavar="A", default=0)
    cards.add_argument("--specials", choices=get_args(Specials), default="off")
    cards.set_defaults(run=_angoli)

    dice = games.add_parser("newreality", help="New Reality")
    dice.add_argument("--attack", type=signed, metavar="MOD", required=True)
    dice.add_argument("--attack-skill", type=amount, metavar="RANK", default=0)
    against = dice.add_mutually_exclusive_group(required=True)
    against.add_argument("--defence", type=signed, metavar="MOD")
    against.add_argument("--cd", type=signed, metavar="N")
    dice.add_argument("--defence-skill", type=amount, metavar="RANK", default=0)
    dice.set_defaults(run=_newreality)

    for game in (cards, dice):
        game.add_argument("--json", action="store_true", help=_("as JSON"))


def _angoli(asked: Namespace) -> int:
    rules = HouseRules(specials=asked.specials)
    hits = odds.hit_spread((), deck.full_deck(rules), asked.cards, asked.bonus, asked.target, rules.specials)
    damage = odds.regrouped(hits, lambda count: combat.damage_from(count, asked.damage, asked.armour, rules))
    if asked.json:
        shares = {amount: float(share) for amount, share in damage.items()}
        print(json.dumps({"hit": float(odds.any_hit(hits)), "damage": shares}))
    else:
        print(_("{chance} to hit").format(chance=percent(odds.any_hit(hits))))
        for amount, share in damage.items():
            print(f"{count_damage(amount)}: {percent(share)}")
    return 0


def _newreality(asked: Namespace) -> int:
    def bonus(added: int, rank: int) -> values.Roll:
        return values.Roll(None, (values.Term("modifier", added),), rank=rank)

    defence = bonus(asked.defence, asked.defence_skill) if asked.cd is None else totals.fixed_roll(asked.cd)
    chance = hit_chance(bonus(asked.attack, asked.attack_skill), defence, values.HouseRules())
    words = _("{chance} to hit").format(chance=percent(chance))
    print(json.dumps({"hit": float(chance)}) if asked.json else words)
    return 0
