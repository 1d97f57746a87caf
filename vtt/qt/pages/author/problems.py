"""A draft's flaws in the editor's own words, and the field that each is in."""

import re

from PySide6.QtWidgets import QWidget

from vtt.packs.casting import Flaw
from vtt.packs.scripts import Script
from vtt.platform.i18n import N_, _, joined, localise
from vtt.qt.widgets.forms import Form, RowsField

# The editor's tabs.
SCENE, CHECKS, LINKS, SCHEME = range(4)
_NUMBERED = {
    "choices": N_("choice {number}"),
    "checks": N_("check {number}"),
    "steps": N_("step {number}"),
    "places": N_("place {number}"),
}
_FIELDS = {"text": N_("Text"), "attempt": N_("What is attempted"), "skill": N_("Skill"), "name": N_("Name")}


def tab_of(flaw: Flaw) -> int:
    if flaw.field.startswith(("scheme", "places", "antagonist")):
        return SCHEME
    if flaw.field.startswith(("choices", "id", "gives.", "portrait", "ending")):
        return LINKS
    return (
        CHECKS
        if flaw.field.startswith(("checks", "encounter", "map", "foes", "hazards", "gives", "against"))
        else SCENE
    )


def flaw_words(flaw: Flaw, script: Script) -> str:
    place = [localise(script.scene(flaw.scene).title)] if flaw.scene else []
    if part := re.search(r"(choices|checks|steps|places)\[(\d+)\]", flaw.field):
        place.append(_(_NUMBERED[part[1]]).format(number=part[2]))
    if field := _FIELDS.get(flaw.field.rpartition(".")[2]):
        place.append(_(field).lower())
    return joined(", ".join(place), flaw.problem, by=": ")


def field_of(form: Form, path: str) -> QWidget | None:
    """The innermost that there is on the way of `choices[2].check.skill`."""
    found: QWidget | None = None
    for name, number in re.findall(r"(\w+)(?:\[(\d+)\])?", path):
        found = form.fields.get(name, found)
        if number and isinstance(found, RowsField) and int(number) <= len(found.rows):
            form = found.rows[int(number) - 1][0]
        elif inner := getattr(found, "form", None):
            form, found = inner, next(iter(inner.fields.values()))
    return found
