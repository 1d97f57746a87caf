"""Fields that name cards and skills: what a check finds, what a link gives, and who is fought."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from vtt.features.adventure.format import Fight, Foes, Gift
from vtt.features.adventure.progress import News
from vtt.features.adventure.words import gains
from vtt.features.booklet import growth
from vtt.features.scenario.faces import front_of
from vtt.platform.i18n import _
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.fields import Summary
from vtt.qt.widgets.basics import Part, button, column, label, literal, menu_button, pop_up, row, yielding
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.forms import Form, RowsField, captioned


def menu_of(fill: Callable[[Summary, QMenu], object]) -> Callable[[Summary], None]:
    return lambda field: pop_up(field, field.mapToGlobal(field.rect().bottomLeft()), partial(fill, field))


def cards_field(desk: Desk, field: str, title: str) -> Summary:
    """Several cards, by name."""

    def words(keys: Sequence[str]) -> str:
        return f"{title}: {', '.join(desk.name_of(key, field) for key in keys)}" if keys else f"{title}…"

    def fill(made: Summary, menu: QMenu) -> None:
        for place, key in enumerate(keys := made.value()):
            text = literal(_("Remove {name}").format(name=desk.name_of(key, field)))
            menu.addAction(text, partial(made.change, (*keys[:place], *keys[place + 1 :])))
        menu.addSeparator()
        desk.offer(menu, field, lambda key: made.change((*made.value(), key)))

    return Summary(title, words, menu_of(fill))


def card_field(desk: Desk, field: str, title: str, wrap: Callable[[str], object] = str) -> Summary:
    """One card or none. `wrap` makes the value from its key."""

    def words(value: object) -> str:
        key = getattr(value, "picture", value)
        return f"{title}: {desk.name_of(str(key), field)}" if key else f"{title}…"

    def fill(made: Summary, menu: QMenu) -> None:
        menu.addAction(_("Nobody"), partial(made.change, wrap("")))
        desk.offer(menu, field, lambda key: made.change(wrap(key)))

    return Summary(title, words, menu_of(fill))


class SkillField(TextField):
    def __init__(self, desk: Desk, name: str) -> None:
        self._desk = desk
        super().__init__(name, desk.skills())
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 19)

    def words_for(self, value: str) -> str:
        return self._desk.skill_name(value)

    def with_list(self) -> Part:
        def take(skill: str) -> None:
            self.set_value(skill)
            self.edited.emit()

        def fill(menu: QMenu) -> None:
            for skill in self._desk.skills():
                menu.addAction(literal(skill), partial(take, skill))

        listing = menu_button("", fill, flat=True)
        listing.setAccessibleName(_("Skills"))
        return row(self, listing, spacing=0)


def skill_and_difficulty(desk: Desk, form: Form) -> Sequence[Part]:
    skill = form.bind("skill", SkillField(desk, _("Skill")))
    return skill.with_list(), *captioned(form.number("difficulty", _("Difficulty")))


def gift_field(desk: Desk, title: str) -> Summary:
    def words(gift: Gift) -> str:
        items = tuple(desk.name_of(key, "items") for key in gift.items)
        return gains(News(gifts=(gift,), items=items), desk.draft.script.scheme)

    def ask(field: Summary) -> None:
        dialog = Dialog(field, _("Rewards and costs"))
        form = Form(field.value(), dialog)
        numbers = {"hit_points": _("HP"), "nerve": _("Nerve"), "tokens": _("Tokens")}
        numbers |= {"hours": _("Hours"), "days": _("Days"), "weeks": _("Weeks")}
        numbers = {name: text for name, text in numbers.items() if name in desk.blank.gifts}
        numbers |= {"clues": _("Clues"), "favours": _("Favours"), "time": _("Marks of the scheme")}
        dialog.accepted.connect(lambda: field.change(form.value()))
        dialog.ask(
            label(_("A number below zero is a cost."), "muted"),
            form.numbers(numbers),
            form.bind("items", cards_field(desk, "items", _("Items"))),
            verb=_("Apply"),
            confirm=lambda: True,
        )

    return Summary(title, words, ask)


class FightField(QWidget):
    """Foes. A scene's may be a whole prepared encounter instead, or nothing."""

    edited = Signal()

    def __init__(self, desk: Desk, *, of_a_scene: bool) -> None:
        super().__init__()
        self._desk, self._of_a_scene, self._encounter = desk, of_a_scene, ""
        self._form = Form(Fight(()), self)
        self._foes = self._form.bind("foes", RowsField(self._foe))
        self._prepared = Summary(
            _("Remove"), lambda key: f"{desk.name_of(key, 'encounter')}  ×", lambda _field: self._take("")
        )
        self._hazards = self._form.bind("hazards", cards_field(desk, "hazards", _("Hazards")))
        self.add = menu_button(_("Add a foe"), self._fill)
        self.setFocusProxy(self.add)
        self._antagonist = self._form.bind("antagonist", FlagField(_("With the antagonist")))
        self.setLayout(
            column(
                self._prepared,
                self._foes,
                row(self.add, self._antagonist, (self._hazards, 100), None),
                spacing=3,
            )
        )
        self._form.edited.connect(self._changed)

    def value(self) -> str | Fight:
        fight: Fight = self._form.value()
        return self._encounter or ("" if self._of_a_scene and not fight.foes else fight)

    def set_value(self, value: str | Fight) -> None:
        self._encounter = value if isinstance(value, str) else ""
        self._form.load(Fight(()) if isinstance(value, str) else value)
        self._show()

    def _show(self) -> None:
        self._prepared.set_value(self._encounter)
        self._prepared.setVisible(bool(self._encounter))
        wanted = self._desk.draft.script.antagonist or self._antagonist.value()
        self._antagonist.setVisible(bool(wanted) and not self._of_a_scene)
        self._hazards.setVisible(self._desk.has("hazards") and bool(self._foes.rows))

    def _changed(self) -> None:
        self._encounter = ""
        self._show()
        self.edited.emit()

    def _take(self, encounter: str) -> None:
        self.set_value(encounter)
        self.edited.emit()

    def _fill(self, menu: QMenu) -> None:
        if self._of_a_scene:
            self._desk.offer(menu, "encounter", self._take, nest=True)
        self._desk.offer(menu, "foes", lambda key: self._foes.append(Foes(key)), nest=self._of_a_scene)

    def _foe(self, form: Form) -> Sequence[Part]:
        foes, portrait = form.value(), label()
        if card := self._desk.card(foes.card, "foes"):
            portrait.setPixmap(portrait_pixmap(front_of(card), self._desk.source.pictures, 64))
        portrait.setScaledContents(True)
        portrait.setFixedSize(32, 32)
        name = yielding(label(self._desk.name_of(foes.card, "foes"), wrap=True))
        more = button("…", partial(self._ask_growth, form), flat=True, name=_("By the size of the party"))
        more.setToolTip(more.accessibleName())
        grows = (
            [yielding(label(words, "muted", wrap=True))]
            if (words := growth(foes.from_party, foes.every))
            else []
        )
        return portrait, (column(name, *grows, spacing=0), 1), more, form.number("count", _("How many"))

    def _ask_growth(self, row_form: Form) -> None:
        dialog = Dialog(self, _("By the size of the party"))
        form, place = Form(row_form.value(), dialog), self._foes.position(row_form)
        dialog.accepted.connect(lambda: self._foes.put(place, form.value()))
        titles = {
            "from_party": _("Only against a party of at least"),
            "every": _("As many again for every further"),
        }
        dialog.ask(form.numbers(titles, 1), verb=_("Apply"), confirm=lambda: True)
