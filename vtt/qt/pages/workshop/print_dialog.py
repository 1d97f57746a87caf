"""Print and play: what to print and how, a preview, and the PDF."""

from collections.abc import Callable, Generator, Sequence

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFormLayout, QWidget

from vtt.engine.cards import Card
from vtt.features.printing import LARGEST_OFFSET
from vtt.games import printables
from vtt.packs.library import Library
from vtt.platform.i18n import _, language, localise, ngettext
from vtt.qt.pages.workshop.pdf_saving import PdfSaving, Steps, paper_field
from vtt.qt.pages.workshop.print_preview import PrintPreview
from vtt.qt.print.layout import Options
from vtt.qt.print.pages import Printables, Printout
from vtt.qt.widgets.basics import button, column, heading, holder, label, row, slider, yielding
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField

_MOST_NAMED = 6


class _OffsetField(QWidget):
    """In tenths of a millimetre, which the arrow keys step through."""

    def __init__(self, name: str, changed: Callable[[], None]) -> None:
        super().__init__()
        self._slider, self._reading = slider(name, -10 * LARGEST_OFFSET, 10 * LARGEST_OFFSET), label()
        self._slider.valueChanged.connect(self._read)
        self._slider.valueChanged.connect(changed)
        self._reading.setFixedWidth(self.fontMetrics().horizontalAdvance("−0.0 mm") + 10)
        self.setLayout(row((self._slider, 1), self._reading))
        self._read()

    def value(self) -> float:
        return self._slider.value() / 10

    def _read(self) -> None:
        number = QLocale(language()).toString(self.value(), "f", 1).replace("-", "−")
        self._reading.setText(f"{number} mm")


class PrintDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        library: Library,
        system: str,
        cards: Sequence[Card],
        party: Sequence[Card] = (),
        omens: Sequence[Card] = (),
        read_picture: Callable[[str], bytes | None] | None = None,
        single: Card | None = None,
        sides: Printables = (),
    ) -> None:
        """`single` is one of the `cards`, which is offered alone too. Their `sides` may be made already."""
        super().__init__(parent, _("Print and play"))
        self._system = system
        self._read = lambda key: (read_picture and read_picture(key)) or library.pictures.read(key)
        self._things: dict[str, Printables] = {
            "cards": sides or printables.two_sided(system, cards),
            "single": printables.two_sided(system, [single] if single and len(cards) > 1 else []),
            "heroes": printables.hero_sheets(system, party or cards),
            "deck": printables.deck(system, omens or library.cards(system)),
        }
        self._page = 0
        self._saving, self._proof = PdfSaving(self), Steps(self)
        self._saving.changed.connect(self._show_writing)

        self._form = self._make_options(localise(single.name) if single else "")
        self._advice = label(tone="muted", wrap=True)
        self._cut = yielding(label(tone="bad", wrap=True))
        self._stop = button(_("Stop"), self._saving.stop)
        self.ok = button(_("Save as PDF…"), self._ask_where, "primary")
        left = column(
            heading(self.windowTitle(), 1.3),
            self._form,
            self._advice,
            self._cut,
            None,
            self._saving.status,
            self._saving.progress,
            row(self._stop, self._saving.open, None, button(_("Close"), self.reject), self.ok),
            spacing=10,
        )
        self.setLayout(row((left, 1), (self._make_preview(), 1), spacing=18, margin=18))
        self.ok.setDefault(True)
        self._stop.hide()
        self._refresh()
        self.resize(940, 630)
        self.open()

    def _make_options(self, single: str) -> QWidget:
        cards, heroes = len(self._things["cards"]), len(self._things["heroes"])
        names = {
            "cards": ngettext("{n} card", "{n} cards", cards).format(n=cards),
            "single": _("Only {name}").format(name=single[:40]),
            "heroes": ngettext("{n} hero sheet", "{n} hero sheets", heroes).format(n=heroes),
            "deck": _("The deck, with Events and Malus Verbis"),
        }
        self._what = ChoiceField({key: name for key, name in names.items() if self._things[key]}, _("Print"))
        self._paper = paper_field()
        self._flip = ChoiceField({"long": _("On the long edge"), "short": _("On the short edge")}, _("Flip"))
        right, down = _("Move backs right"), _("Move backs down")
        self._right, self._down = _OffsetField(right, self._refresh), _OffsetField(down, self._refresh)
        self._ink = FlagField(_("Save ink: white grounds and outlines"))
        self._what.edited.connect(self._start_over)
        for field in (self._paper, self._flip, self._ink):
            field.edited.connect(self._refresh)
        self._rows = form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(10)
        for choice in (self._what, self._paper, self._flip):
            form.addRow(label(choice.accessibleName()), choice)
        form.addRow(label(right), self._right)
        form.addRow(label(down), self._down)
        form.addRow(self._ink)
        return holder(form)

    def _make_preview(self) -> QWidget:
        self.preview, self._caption = PrintPreview(Steps(self)), label()
        self._previous = button("‹", lambda: self._turn(-1), name=_("Previous page"))
        self._next = button("›", lambda: self._turn(1), name=_("Next page"))
        for turner, key in ((self._previous, "PgUp"), (self._next, "PgDown")):
            QShortcut(QKeySequence(key), self).activated.connect(turner.click)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return holder(column((self.preview, 1), row(self._previous, (self._caption, 1), self._next)))

    def _start_over(self) -> None:
        self._page = 0
        self._cut.clear()
        self._refresh()

    def _refresh(self) -> None:
        options = Options(
            self._paper.value(),
            self._flip.value(),
            self._right.value(),
            self._down.value(),
            self._ink.value(),
        )
        self._printout = Printout(self._things.get(self._what.value(), ()), self._system, options, self._read)
        for field in (self._flip, self._right, self._down):
            self._rows.setRowVisible(field, self._printout.two_sided)
        if not self._printout.page_count:
            self._advice.setText(_("There is nothing here to print."))
            self.ok.setEnabled(False)
        elif self._printout.two_sided:
            self._advice.setText(
                _(
                    "Print on both sides at actual size, not fitted to the page. Try one sheet and hold "
                    "it up to the light: if the marks of its two sides do not meet, move the backs."
                )
            )
        else:
            self._advice.setText(_("A page for each hero. Print on one side only."))
        # The pages after the rest are not there until it has been proofread.
        self._page = max(0, min(self._page, self._printout.page_count - 1))
        self._turn(0)
        self._proof.take(self._proofread())

    def _proofread(self) -> Generator[None, None, None]:
        yield from self._printout.proofread()
        self._cut.setText(self._printout.what_is_cut(_MOST_NAMED))
        self._count_pages()

    def _turn(self, step: int) -> None:
        self._page += step
        self._count_pages()
        if self._printout.page_count:
            self.preview.show_page(self._printout, self._page)

    def _count_pages(self) -> None:
        count = self._printout.page_count
        self._previous.setEnabled(self._page > 0)
        self._next.setEnabled(self._page < count - 1)
        if count:
            caption = _("Page {number} of {count}").format(number=self._page + 1, count=count)
            side = _("backs") if self._page % 2 else _("fronts")
            sided = self._printout.two_sided and not self._printout.holds_overflow(self._page)
            self._caption.setText(f"{caption} · {side}" if sided else caption)

    def _ask_where(self) -> None:
        names = {"heroes": _("Heroes"), "deck": _("Deck")}
        self._saving.ask_where(names.get(self._what.value(), _("Cards")), lambda: self._printout)

    def _show_writing(self, writing: bool) -> None:
        self._stop.setVisible(writing)
        for control in (self._form, self.ok):
            control.setEnabled(not writing)
