"""Background work: its order, its cancelling, and what happens when its owner or the program ends."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest
import shiboken6
from PySide6.QtCore import QObject, QTimer

from vtt.engine.errors import UserError
from vtt.qt.widgets.jobs import Job

PATIENCE = 30


@pytest.fixture
def owner(qapp):
    return QObject()


class Endless:
    """Work that only its cancelling ends."""

    def __init__(self):
        self.ended = threading.Event()

    def __call__(self, report):
        try:
            while not self.ended.wait(0.005):
                report(1, 2)
        finally:
            self.ended.set()


def test_work_is_done_in_another_thread_and_answered_in_this_one_without_a_timer(owner, qtbot):
    heard, here = [], threading.get_ident()
    Job(owner).run(threading.get_ident, lambda there: heard.append((there != here, threading.get_ident())))
    assert owner.findChildren(QTimer) == []
    qtbot.waitUntil(lambda: heard == [(True, here)])


def test_a_new_request_stops_the_last_and_skips_those_between(owner, qtbot):
    job, endless, heard, progress = Job(owner), Endless(), [], []
    job.watch(endless, heard.append, lambda *told: progress.append(told))
    qtbot.waitUntil(lambda: (1, 2) in progress)
    job.run(lambda: heard.append("skipped"), heard.append)
    job.run(endless.ended.is_set, heard.append)
    progress.clear()
    job.finish()
    qtbot.wait(1)
    assert (heard, progress, job.running) == ([True], [], False)


def test_queued_work_is_all_done_in_order_and_a_failure_stops_none_of_it(owner):
    def refuse():
        raise UserError("The disk is full.")

    heard = []
    job = Job(owner, heard.append)
    for work in (lambda: 1, refuse, lambda: 3):
        job.queue(work, heard.append)
    job.finish()
    assert heard == [1, "The disk is full.", 3]


def test_a_fault_in_the_work_is_not_swallowed(owner):
    job = Job(owner, print)
    job.queue(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        job.finish()


def test_work_stops_when_its_owner_is_destroyed(owner, qtbot):
    endless, heard = Endless(), []
    Job(owner).watch(endless, heard.append, lambda *told: heard.append(told))
    shiboken6.delete(owner)
    assert endless.ended.wait(PATIENCE)
    qtbot.wait(1)
    assert heard == []


def test_at_exit_watched_work_is_stopped_and_other_work_is_waited_for():
    program = """
import time
from PySide6.QtCore import QCoreApplication
from vtt.qt.widgets.jobs import Job

def endless(report):
    while True:
        report(time.sleep(0.005))

application = QCoreApplication()
Job(application).watch(endless, print)
Job(application).queue(lambda: (time.sleep(0.2), print("whole")))
"""
    root = Path(__file__).resolve().parents[3]
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, text=True, timeout=PATIENCE
    )
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "whole\n", "")
