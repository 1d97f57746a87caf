"""Lengths in words."""

from vtt.platform.i18n import LANGUAGES, language


def figure(value: float, decimals: int = 1, code: str = "") -> str:
    text = f"{value:.{decimals}f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if (code or language()) == "it" else text


def figures(value: float) -> dict[str, str]:
    """In every language, for a refusal."""
    return {code: figure(value, code=code) for code in LANGUAGES}


def length(metres: float) -> str:
    return f"{figure(metres)} m"
