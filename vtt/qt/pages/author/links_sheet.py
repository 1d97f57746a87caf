"""A scene's choices and where they lead, which a solo adventure needs and a master may ignore."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.features.adventure.format import Check, Choice, Fight, Outcome, Path, Portrait, Scene
from vtt.features.adventure.words import OUTCOME_NAMES
from vtt.packs.scripts import moved
from vtt.platform.i18n import _
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.fields import KeyChoice, Paragraphs, nested, titled
from vtt.qt.pages.author.parts import FightField, card_field, gift_field, skill_and_difficulty
from vtt.qt.widgets.basics import Part, button, column, heading, label, panel, row
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, TextField
from vtt.qt.widgets.forms import Form, RowsField


def _recast(choice: Choice, kind: str) -> Choice:
    """As another kind of choice. Its links keep their order."""
    bare = Choice(
        choice.text,
        choice.needs,
        choice.unless,
        choice.once,
        check=Check("", 10) if kind == "check" else None,
        fight=Fight(()) if kind == "fight" else None,
    )
    paths = (*map(choice.path, choice.outcomes), Path(), Path())
    return replace(bare, **dict(zip(bare.outcomes, paths, strict=False)))


class LinksSheet(QWidget):
    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__()
        self._desk = desk
        form = self.form = Form(scene, self)
        endings = {
            "": _("Not an ending"),
            "victory": _("Ending: victory"),
            "bittersweet": _("Ending: bittersweet"),
            "defeat": _("Ending: defeat"),
        }
        portrait = card_field(
            desk, "portrait", _("Portrait"), lambda key: Portrait(key, key) if key else None
        )
        self.choices = form.bind(
            "choices",
            RowsField(self._choice, _("No choices. Add one, or drag from one scene to another above.")),
        )
        top = row(
            heading(_("Choices")),
            button(_("Add a choice"), partial(self.choices.append, Choice("", then=Path()), "text")),
            form.bind("ending", ChoiceField(endings, _("Ending"))),
            (form.bind("portrait", portrait), 1),
            (form.bind("gives", gift_field(desk, _("Rewards on the first visit…"))), 1),
            spacing=10,
        )
        self.setLayout(column(top, self.choices, None))

    def _choice(self, form: Form) -> Sequence[Part]:
        choice: Choice = form.value()
        kind = ChoiceField({"": _("Plain"), "check": _("Check"), "fight": _("Fight")}, _("Kind"))
        kind.set_value(was := "fight" if choice.fight else "check" if choice.check else "")

        def recast() -> None:
            if kind.value() != was:
                self.choices.put(self.choices.position(form), _recast(form.value(), kind.value()))

        def rise() -> None:
            place = self.choices.position(form)
            self.choices.change(moved(self.choices.value(), place, place - 1))

        kind.edited.connect(recast)
        earlier = button("↑", rise, flat=True, name=_("Move the choice up"))
        first: list[Part] = [earlier, (form.bind("text", TextField(_("What the player may do"))), 1), kind]
        if choice.check:
            first.append(nested(form, "check", partial(skill_and_difficulty, self._desk)))
        conditions = row(
            *titled(form.bind("needs", ListField(_("Needs the flags")))),
            *titled(form.bind("unless", ListField(_("Closed by the flags")))),
            form.bind("once", FlagField(_("Only once"))),
        )
        fight = [form.bind("fight", FightField(self._desk, of_a_scene=False))] if choice.fight else []
        paths = [nested(form, outcome, partial(self._path, outcome)) for outcome in choice.outcomes]
        return [(panel(row(*first), *fight, *paths, conditions, spacing=5, margin=8), 1)]

    def _path(self, outcome: Outcome, form: Form) -> Sequence[Part]:
        tone = "muted" if outcome == "then" else "good" if outcome in ("success", "victory") else "bad"
        scenes = partial(self._desk.scene_titles, _("Stay in the scene"))
        where = column(
            label(_(OUTCOME_NAMES[outcome]) if outcome in OUTCOME_NAMES else _("Leads to"), tone),
            form.bind("to", KeyChoice(scenes, _("Leads to")).narrow(22)),
            spacing=3,
        )
        effects = column(
            form.bind("sets", ListField(_("Sets the flags"))),
            form.bind("gives", gift_field(self._desk, _("Rewards and costs…"))),
            spacing=3,
        )
        return where, (form.bind("text", Paragraphs(_("What happens"), 2)), 5), (effects, 2)
