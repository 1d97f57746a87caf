"""What becomes of a current value when its maximum is edited."""


def carried_over(value: int, excess: int, change: int, floor: int) -> tuple[int, int]:
    """The value and its excess once the maximum has moved by `change`. What was lost stays lost.

    The value stops at `floor`, and the excess is the loss that it has no room for. Once something has
    raised the value from there, the excess is forgotten.
    """
    wanted = value + change - (excess if value == floor else 0)
    return max(floor, wanted), max(0, floor - wanted)
