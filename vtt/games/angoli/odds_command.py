"""`vtt odds angoli`."""

import json
from argparse import ArgumentParser, Namespace
from typing import get_args

from vtt.engine.wording import percent
from vtt.features.number_flags import AMOUNT, SIGNED, between
from vtt.features.phrases import count_damage
from vtt.games.angoli.model.state import HouseRules, Specials
from vtt.games.angoli.rules import combat, deck, draws, odds
from vtt.platform.i18n import _


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--cards", type=between(1, draws.LARGEST_HAND), metavar="N", required=True)
    parser.add_argument("--bonus", type=SIGNED, metavar="B", default=0)
    parser.add_argument("--target", type=SIGNED, metavar="T", required=True)
    parser.add_argument("--damage", type=AMOUNT, metavar="D", required=True)
    parser.add_argument("--armour", type=AMOUNT, metavar="A", default=0)
    parser.add_argument("--specials", choices=get_args(Specials), default="off")
    parser.set_defaults(run=_answer)


def _answer(asked: Namespace) -> int:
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
