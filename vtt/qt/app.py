"""Builds the application, shows the master's window and runs it."""

import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QLocale, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from vtt import resources
from vtt.campaign.campaign import Campaign
from vtt.content.library import Library
from vtt.i18n import _, language
from vtt.qt.master.widgets.notice import explain, notice_in
from vtt.qt.master.window import MasterWindow

Hook = Callable[[type[BaseException], BaseException, TracebackType | None], None]


def error_reporter(window: MasterWindow) -> Hook:
    """Without a hook, Qt only prints an exception in a slot, and the user sees a key that did nothing."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details, file = "".join(traceback.format_exception(kind, error, trace)), resources.error_log_file()
        print(details, file=sys.stderr)
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a", encoding="utf-8", errors="replace") as log:
                log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{details}\n")
        message = _(
            "Something went wrong inside Gettone: {error}. Your campaign is safe. The details are in {file}"
        )
        text = message.format(error=f"{kind.__name__}: {error}"[:200], file=file)
        # Later, because the fault may be in the middle of painting.
        QTimer.singleShot(0, window, lambda: _show_once(window, text))

    return report


def _show_once(window: MasterWindow, text: str) -> None:
    shown = notice_in(window)
    if shown is None or shown.message.text() != text:
        explain(window, text, lasting=True)


def run(library: Library, campaign: Campaign | None, *, players: bool) -> int:
    application = QApplication(["gettone"])
    application.setWindowIcon(QIcon(str(resources.ASSETS / "icon.svg")))
    QLocale.setDefault(QLocale(language()))
    qts_own_words = QTranslator(application)
    if qts_own_words.load(
        f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        application.installTranslator(qts_own_words)
    # Every action is already on disk, so Ctrl+C may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    window = MasterWindow(library)
    sys.excepthook = error_reporter(window)
    if campaign:
        window.play(campaign)
    else:
        window.show_home()
    window.tv.monitors.show_master()
    if players:
        window.tv.open(live=True)
    window.mention_card_problems()
    return application.exec()
