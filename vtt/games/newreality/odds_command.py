"""`vtt odds newreality`."""

import json
from argparse import ArgumentParser, Namespace

from vtt.engine.wording import percent
from vtt.features.number_flags import AMOUNT, SIGNED
from vtt.games.newreality.model import values
from vtt.games.newreality.rules import totals
from vtt.games.newreality.rules.chances import hit_chance
from vtt.platform.i18n import _


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--attack", type=SIGNED, metavar="MOD", required=True)
    parser.add_argument("--attack-skill", type=AMOUNT, metavar="RANK", default=0)
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument("--defence", type=SIGNED, metavar="MOD")
    against.add_argument("--cd", type=SIGNED, metavar="N")
    parser.add_argument("--defence-skill", type=AMOUNT, metavar="RANK", default=0)
    parser.set_defaults(run=_answer)


def _answer(asked: Namespace) -> int:
    def bonus(added: int, rank: int) -> values.Roll:
        return values.Roll(None, (values.Term("modifier", added),), rank=rank)

    defence = bonus(asked.defence, asked.defence_skill) if asked.cd is None else totals.fixed_roll(asked.cd)
    chance = hit_chance(bonus(asked.attack, asked.attack_skill), defence, values.HouseRules())
    words = _("{chance} to hit").format(chance=percent(chance))
    print(json.dumps({"hit": float(chance)}) if asked.json else words)
    return 0
