"""The letter that stands for a card with no picture."""

import pytest

from vtt.platform.short_names import initial_of


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("Dott.ssa Livia Sarti", "L"),
        ("Don Anselmo", "A"),
        ("Il Dormiente", "D"),
        ("«ghoul»", "G"),
        ("Conte", "C"),
        ("", "?"),
    ],
)
def test_an_initial_skips_titles_as_a_short_name_does(name, letter):
    assert initial_of(name) == letter
