"""The Italian catalogue is complete and compiled, and the language that is set is the one spoken."""

import ast
import gettext
import importlib.util
import io
import os
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from tests.support.campaigns import new_campaign
from vtt.cli import main
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import skill_key
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.platform import i18n

ROOT = Path(__file__).resolve().parents[2]
REFRESH = "run packaging/translations.py, translate what is new, and run it again"
LANGUAGE_VARIABLES = ("VTT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture(scope="module")
def translations():
    """Loaded by path: as a package, `packaging` would hide the library of that name."""
    spec = importlib.util.spec_from_file_location("translations", ROOT / "packaging" / "translations.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def messages_in_f_strings(file):
    """Babel finds these only on Python 3.12 and later."""
    nodes = ast.walk(ast.parse(file.read_bytes()))
    for f_string in (node for node in nodes if isinstance(node, ast.JoinedStr)):
        for node in ast.walk(f_string):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(message)]):
                    yield message
                case ast.Call(ast.Name("ngettext"), [ast.Constant(singular), ast.Constant(plural), _]):
                    yield singular, plural


@pytest.fixture(scope="module")
def source_ids(translations):
    extracted = {message.id for message in translations.source_messages() if message.id}
    return extracted.union(*map(messages_in_f_strings, ROOT.glob("vtt/**/*.py")))


@pytest.fixture(scope="module")
def italian(translations):
    return {message.id: message for message in translations.italian() if message.id}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {tuple(field) for _literal, *field in Formatter().parse(text) if field[0] is not None}


def test_every_message_in_the_source_is_translated(source_ids, italian):
    done = {key for key, message in italian.items() if all(forms(message.string)) and not message.fuzzy}
    assert source_ids
    assert source_ids - done == set(), REFRESH


def test_every_form_is_there_with_the_placeholders_of_the_english(italian):
    for english, message in italian.items():
        expected = list(map(placeholders, forms(english)))
        assert list(map(placeholders, forms(message.string))) == expected, english


def test_nothing_is_obsolete(translations, source_ids, italian):
    assert italian.keys() - source_ids == set(), REFRESH
    assert not translations.italian().obsolete


def test_the_compiled_catalogue_is_up_to_date(translations):
    def messages(data):
        # The header names the version of Babel that wrote it.
        return gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}

    committed = translations.CATALOGUE.with_suffix(".mo").read_bytes()
    assert messages(committed) == messages(translations.compiled(translations.italian())), REFRESH


def test_the_months_are_twelve_lower_case_words(italian):
    [months] = (message.string for message in italian.values() if "January February" in message.id)
    assert (len(months.split()), months.islower()) == (12, True)


def test_the_italian_examples_of_real_cards_can_be_typed(italian):
    hints = [message.string for message in italian.values() if "“2 hits”" in message.id]
    assert hints
    assert all("«2 colpi»" in hint and "«3 danni»" in hint for hint in hints)
    assert read_real_draw("2 colpi") == c.EnterResult(hits=2)
    assert read_real_draw("3 danni") == c.EnterResult(damage=3)


def test_the_rulebooks_skill_names_are_understood_in_english_too():
    typed = ("Sparare", "Primo Soccorso", "Medicina", "Psicologia")
    assert list(map(skill_key, typed)) == ["shooting", "first_aid", "medicine", "psychology"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"VTT_LANG": "it", "LANGUAGE": "en", "LC_ALL": "C"}, "it"),
        ({"VTT_LANG": "en", "LANGUAGE": "it", "LANG": "it_IT.UTF-8"}, "en"),
        ({"VTT_LANG": "", "LANG": "it_IT.UTF-8"}, "it"),
        ({"LANGUAGE": "de:it:en", "LC_ALL": "en_GB.UTF-8"}, "it"),
        ({"LANGUAGE": "en", "LC_ALL": "it_IT.UTF-8"}, "en"),
        ({"LC_ALL": "it_CH.UTF-8", "LANG": "en_GB.UTF-8"}, "it"),
        ({"LC_ALL": "C", "LANG": "it_IT.UTF-8"}, "en"),
        ({"LANG": "it_IT.UTF-8"}, "it"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
    ids=str,
)
def test_the_language_follows_the_environment(tmp_path, variables, language):
    missing = tmp_path / "missing.gettone"
    others = {name: value for name, value in os.environ.items() if name not in LANGUAGE_VARIABLES}
    result = subprocess.run(
        [sys.executable, "-m", "vtt", "verify", missing],
        cwd=ROOT,
        env=others | variables,
        capture_output=True,
        encoding="utf-8",
    )
    complaint = {"en": f"{missing} cannot be opened", "it": f"Impossibile aprire {missing}"}[language]
    assert result.returncode == 1
    assert result.stderr.startswith(f"vtt: {complaint}")


@pytest.mark.parametrize("played_in", i18n.LANGUAGES)
def test_an_old_log_is_read_in_the_language_set_now(tmp_path, capsys, played_in):
    def log_in(language):
        i18n.set_language(language)
        assert main(["log", str(campaign.path)]) == 0
        return capsys.readouterr().out

    i18n.set_language(played_in)
    with new_campaign(tmp_path / "old.gettone") as campaign:
        campaign.submit(read_real_draw("8♥ 7♣ 3♦"))
        campaign.submit(c.ApplyDraw())

    in_english, in_italian = log_in("en"), log_in("it")
    for english, translated in (
        ("Ada joins the party", "Ada si unisce al gruppo"),
        ("The fight begins", "Lo scontro ha inizio"),
        ("Bruno → Ghoul 1: 2 damage", "Bruno → Ghoul 1: 2 danni"),
        ("8♥ 7♣ 3♦ +1 against 9", "8♥ 7♣ 3♦ +1 contro 9"),
    ):
        assert (english in in_english, translated in in_english) == (True, False)
        assert (english in in_italian, translated in in_italian) == (False, True)


def test_the_italian_has_one_kind_of_quotation_marks(italian):
    assert [key for key, message in italian.items() if "“" in "".join(forms(message.string))] == []


def test_quoted_words_get_the_marks_of_the_language():
    with i18n.speaking("it"):
        assert i18n.quoted("È chiusa?") == "«È chiusa?»"
