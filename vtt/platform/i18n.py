"""The interface language, gettext, text that cards carry in several languages, and joining words."""

import gettext
import itertools
import locale
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from vtt.platform.italian import joining_articles
from vtt.platform.resources import LOCALES

LANGUAGES = ("en", "it")

# What a user typed, or a shipped text by language code.
Text = str | dict[str, str]


def system_language() -> str:
    for variable in ("VTT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if wanted := os.environ.get(variable):
            return next((code[:2] for code in wanted.lower().split(":") if code[:2] in LANGUAGES), "en")
    return "it" if _desktop_locale().lower().startswith("it") else "en"


def _desktop_locale() -> str:
    """Windows and macOS set no language variable for programs started from the desktop."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import subprocess

        return subprocess.run(
            ["defaults", "read", "-g", "AppleLocale"], capture_output=True, text=True
        ).stdout
    return locale.getlocale()[0] or ""


_language = system_language()
# Each thread and task has its own, so no viewer's language leaks into another's text.
_viewers: ContextVar[str] = ContextVar("language", default="")


def language() -> str:
    return _viewers.get() or _language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For a viewer, or a text that leaves the program, in a language of its own."""
    before = _viewers.set(code)
    try:
        yield
    finally:
        _viewers.reset(before)


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("gettone", LOCALES, [code], fallback=True)


@cache
def _translated(message: str, code: str) -> str:
    text = _catalogue(code).gettext(message)
    return joining_articles(text) if code == "it" else text


def _(message: str) -> str:
    return _translated(message, language())


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogue; `_` translates it when it is shown."""
    return message


def in_every_language(message: str) -> dict[str, str]:
    return {code: _catalogue(code).gettext(message) for code in LANGUAGES}


def localise(text: Text, code: str | None = None) -> str:
    if isinstance(text, str):
        return text
    return text.get(code or language()) or text.get("en") or next(iter(text.values()), "")


def rewritten(text: Text, typed: str) -> Text:
    """An untouched text keeps its translations; an edited one is the user's in every language."""
    return text if typed == localise(text) else typed


def fold(text: str) -> str:
    """For matching what people type: no case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    if not letters.isascii():
        letters = "".join([letter for letter in letters if not unicodedata.combining(letter)])
    return " ".join(letters.split())


def spellings(text: Text) -> set[str]:
    return {fold(text)} if isinstance(text, str) else {fold(version) for version in text.values()}


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def joined(*parts: str, by: str = " · ") -> str:
    """Without those that are empty."""
    return by.join(filter(None, parts))


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def quoted(text: str) -> str:
    """Each language has its own marks."""
    return _("“{name}”").format(name=text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def numbered_names(name: str, form: str = "{} {}") -> Iterator[str]:
    """The name, and then its endless namesakes from 2, for finding one that is free."""
    return itertools.chain([name], (form.format(name, number) for number in itertools.count(2)))
