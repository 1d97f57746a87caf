"""House rules as choices, each explained in a line."""

from collections.abc import Mapping

from PySide6.QtWidgets import QGridLayout

from vtt.engine.wording import HouseRule
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.forms import Form


def rules_grid(form: Form, rules: Mapping[str, HouseRule]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setColumnStretch(2, 1)
    for line, (name, rule) in enumerate(rules.items()):
        choices = ChoiceField({value: _(words) for value, words in rule.choices.items()}, _(rule.title))
        grid.addWidget(label(_(rule.title)), line, 0)
        grid.addWidget(form.bind(name, choices), line, 1)
        grid.addWidget(label(_(rule.explanation), "muted", wrap=True), line, 2)
    return grid
