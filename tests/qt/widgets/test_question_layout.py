"""How any question is laid out."""

from PySide6.QtWidgets import QWidget

from vtt.engine.questions import Question, Tick
from vtt.qt.widgets.question_dialog import QuestionDialog


def test_ticks_stand_in_columns_whatever_their_length(qtbot) -> None:
    names = ("Contessa Maria Addolorata Sanseverino di Bisignano", "Ada", "Bo", "Don Ferdinando Della Rovere")
    fields = {name: Tick(name, False, beside=place % 2 == 1) for place, name in enumerate(names)}
    qtbot.addWidget(window := QWidget())
    dialog = QuestionDialog(window, Question(title="Targets", fields=fields, make=lambda **_: None), bool)
    one, two, three, four = (dialog.fields[name].pos() for name in names)
    assert (one.x(), two.x(), one.y(), three.y()) == (three.x(), four.x(), two.y(), four.y())
    assert one.x() < two.x()
    assert one.y() < three.y()


def test_a_hidden_tick_leaves_no_gap(qtbot) -> None:
    fields = {
        "hidden": Tick("Hidden", False, visible=False),
        "secret": Tick("In secret", False, beside=True),
        "private": Tick("Private: the players see neither its name nor its effects", False),
    }
    qtbot.addWidget(window := QWidget())
    dialog = QuestionDialog(window, Question(title="Act", fields=fields, make=lambda **_: None), bool)
    assert dialog.fields["secret"].x() == dialog.fields["private"].x()
