"""“Try this fight”: the encounter played many times against the party, with the figures filling in."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from vtt.engine.errors import UserError
from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.features.solo.tactics import EventPolicy
from vtt.platform.i18n import _, language
from vtt.qt.art.theme import BLOOD, theme
from vtt.qt.context.context import Context
from vtt.qt.pages.trials.charts import Bars, DangerScale, Line, RoundsChart
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    heading,
    label,
    literal,
    panel,
    row,
    scrolling,
    yielding,
)
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.forms import captioned
from vtt.qt.widgets.jobs import Job, Report
from vtt.trials import words, workers
from vtt.trials.tally import Share, Tally
from vtt.trials.trial import RESERVES_ROUND, Trial
from vtt.trials.view import lineup
from vtt.trials.workers import FIRST_FIGHTS, USUAL_FIGHTS

FIGHT_COUNTS = (500, USUAL_FIGHTS, 10_000)
MOST_HEROES_IN_SIGHT = 6
# Always the same, so that a changed figure comes from a changed encounter and not from luck.
SEED = 1


def _play(trial: Trial, fights: int, report: Report) -> Tally:
    with closing(workers.run(trial, fights, SEED)) as tallies:
        for tally in tallies:
            report(tally)
    return tally


def _figure(count: int) -> str:
    return QLocale(language()).toString(count)


class TrialDialog(Dialog):
    """Raises `UserError`, before it is a window at all, if the fight could not begin."""

    def __init__(
        self, parent: QWidget, context: Context, encounter: Any, keep_label: Callable[[Difficulty], object]
    ) -> None:
        self._lineup = context.ask(lineup, context.game.id, encounter)
        super().__init__(parent, _("Try this fight"))
        self._keep_label, self._has_map = keep_label, context.controller.view.header.map_open
        self.tally, self.job = Tally(), Job(self, self._ended)
        self.finished.connect(self.job.cancel)

        subject = yielding(label(self._lineup.subject, "muted"))
        self.setMinimumWidth(980)
        title = row(heading(self.windowTitle(), 1.3), (subject, 1), spacing=16)
        body = [title, self._verdict_panel(), *self._charts(), self._controls()]
        progress, close = self._progress(), button(_("Close"), self.reject, "primary")
        self.setLayout(column(*body, row(*progress, close, spacing=10), spacing=8, margin=16))
        close.setDefault(True)
        close.setFocus()
        self._start()
        self.open()

    def _verdict_panel(self) -> Part:
        self.verdict, self.meaning, self._scale = heading("", 1.6), label(wrap=True), DangerScale()
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Room for two lines, so that nothing jumps as the verdict changes.
        self.meaning.setMinimumHeight(2 * self.meaning.fontMetrics().lineSpacing())
        return panel(row((column(self.verdict, self.meaning, spacing=0), 1), self._scale, spacing=24))

    def _charts(self) -> list[Part]:
        self.chances, self.rounds, self._length = Bars(_("Chances")), RoundsChart(), label("", "muted")
        fates = [_("Falls"), _("Dies"), _("Malus Verbis")] if self._lineup.grim else [_("Knocked out")]
        self.fates = Bars(_("Hero by hero"), fates)
        note = _("Each whisker is a 95% interval.")
        if not self._lineup.grim:
            note += " " + _("Nobody dies: that takes a finishing blow, which no automatic foe deals.")
        if self._has_map:
            note += " " + _("Automatic players use no map: everyone is in range.")
        chances = panel(heading(_("Chances")), self.chances, None, label(note, "muted", wrap=True), spacing=2)
        chances.setMinimumHeight(10 * self.fontMetrics().height())
        rounds = panel(heading(_("Rounds")), (self.rounds, 1), yielding(self._length), spacing=2)
        heroes: QWidget = self.fates
        if len(self._lineup.heroes) > MOST_HEROES_IN_SIGHT:
            heroes = scrolling(self.fates)
            heroes.setFixedHeight((MOST_HEROES_IN_SIGHT + 1) * heroes.fontMetrics().height())
            heroes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            heroes.setAccessibleName(self.fates.accessibleName())
        return [(row((chances, 1), (rounds, 1), spacing=10), 1), panel(heroes)]

    def _controls(self) -> Part:
        self.reserves = FlagField(_("Reserves come in at round {round}").format(round=RESERVES_ROUND))
        self.reserves.setToolTip(_("Or sooner, if the other foes are beaten. Unticked, they stay out."))
        self.reserves.set_value(True)
        policies: dict[EventPolicy, str] = {
            "never": _("Never"),
            "sometimes": _("One round in three"),
            "often": _("Two rounds in three"),
        }
        self.events = ChoiceField(policies, _("Events"))
        self.fights = ChoiceField({count: _figure(count) for count in FIGHT_COUNTS}, _("Fights"))
        self.fights.set_value(self._lineup.usual_fights)
        for field in (self.reserves, self.events, self.fights):
            field.edited.connect(self._start)
        groups: list[Part] = [row(*captioned(self.fights))]
        groups += [row(*captioned(self.events))] if self._lineup.grim else []
        groups += [self.reserves] if self._lineup.has_reserves else []
        return row(*groups, None, spacing=20)

    def _progress(self) -> list[Part]:
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Fights played"))
        self.progress.setFixedSize(180, 10)
        self.progress.setStyleSheet(
            f"QProgressBar {{ background: {theme().field}; border: 1px solid {theme().line}; }}"
            f"QProgressBar::chunk {{ background: {theme().accent}; }}"
        )
        self.stop, self.keep = button(_("Stop"), self._stop_or_start), button("", self._label)
        self._count = label("", "muted")
        return [self.stop, self.progress, self._count, None, self.keep]

    def _start(self) -> None:
        events, reserves = self.events.value(), self.reserves.value()
        try:
            trial = self._lineup.trial(events=events, reserves=reserves)
        except UserError as error:
            self._ended(str(error))
            return
        self.progress.setRange(0, self.fights.value())
        self.job.watch(partial(_play, trial, self.fights.value()), self._played, self._show)
        self.stop.setText(_("Stop"))
        self._show(Tally())

    def _stop_or_start(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._ended("")
        else:
            self._start()

    def _played(self, tally: Tally) -> None:
        self.tally = tally
        self._ended("")

    def _ended(self, error: str) -> None:
        self.stop.setText(_("Start again"))
        self._show(self.tally)
        if error:
            self.meaning.setText(error)

    def _label(self) -> None:
        self._keep_label(self.tally.difficulty)
        self.accept()

    def _show(self, tally: Tally) -> None:
        self.tally, colours, blank = tally, theme(), not tally.fights
        self.progress.setValue(tally.fights)
        count = _("{played} of {asked} fights")
        self._count.setText(
            count.format(played=_figure(tally.fights), asked=_figure(self.progress.maximum()))
        )
        telling = tally.fights >= FIRST_FIGHTS
        waiting = _("Playing…") if self.job.running else _("Too few fights to tell")
        verdict, meaning = words.verdict(tally) if telling else (waiting, "")
        self.verdict.setText(verdict)
        self.meaning.setText(meaning)
        rated = telling and not words.cannot_end(tally)
        self._scale.show_tally(tally if rated else Tally())
        self.keep.setVisible(rated and not self.job.running and tally.difficulty != self._lineup.label)
        self.keep.setText(
            literal(_("Label it “{label}”").format(label=_(DIFFICULTY_NAMES[tally.difficulty])))
        )

        costs = (colours.bad, BLOOD, colours.accent) if self._lineup.grim else (colours.bad,)
        tinted = zip(
            words.chances(self._lineup.system, tally), (colours.good, *costs, colours.muted), strict=True
        )
        self.chances.show_lines([Line(name, (one,), (tint,)) for (name, one), tint in tinted], blank=blank)
        fates = [Line(name, self._fates(hero)[: len(costs)], costs) for hero, name in self._lineup.heroes]
        self.fates.show_lines(fates, blank=blank)
        self.rounds.show_tally(tally)
        self._length.setText("" if blank else words.length(tally))

    def _fates(self, hero: str) -> tuple[Share, ...]:
        often = self.tally.how_often
        return (
            often(lambda o: hero in o.fallen),
            often(lambda o: hero in o.dead),
            often(lambda o: hero in o.marked),
        )
