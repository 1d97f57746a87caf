"""A long name is seldom written whole in a chat."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import KIRA, MOB, Table
from vtt.games.newreality.model import commands as c

WOLF = replace(MOB, name="Lupo Mannaro di Pantelleria")


@pytest.mark.parametrize(
    "called", ["Lupo Mannaro 2", "secondo lupo mannaro", "lupo mannaro n. 2", "Lupo Mannaro di Pantelleria 2"]
)
def test_the_first_words_of_a_name_and_its_number_name_that_one(called):
    table = Table(KIRA, WOLF, WOLF)
    table.do(c.Paste(f"21:03 Kira attacca il {called} con la spada\n21:04 Kira tira D20: 19"))
    assert [one.hit_points for one in table.state.creatures] == [40, 20]


def test_a_second_word_tells_two_kinds_apart():
    table = Table(KIRA, replace(MOB, name="Lupo Grigio dei Nebrodi"), WOLF)
    table.do(c.Paste("21:03 Kira attacca il lupo mannaro con la spada\n21:04 Kira tira D20: 19"))
    assert [one.hit_points for one in table.state.creatures] == [40, 20]
