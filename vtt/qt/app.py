"""Builds the application, shows the master's window and runs it."""

import faulthandler
import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from vtt.campaign.campaign import Campaign
from vtt.packs.library import Library
from vtt.platform import logs, resources
from vtt.platform.i18n import _, language
from vtt.qt.art.drawings import prepare_deck
from vtt.qt.shell.tabs import load_pages
from vtt.qt.shell.window import MasterWindow
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain, notice_in

_TRANSLATOR_DELAY_MS, _DECK_DELAY_MS, _LOG_DELAY_MS, _PAGES_DELAY_MS = 500, 1000, 2000, 2500

Hook = Callable[[type[BaseException], BaseException, TracebackType | None], None]


def error_reporter(window: MasterWindow) -> Hook:
    """Without a hook, Qt only prints an exception in a slot, and the user sees a key that did nothing."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        logs.note_exception("An unexpected error", error)
        message = _(
            "Something went wrong inside Gettone: {error}. Your campaign is safe. The details are in {file}"
        )
        text = message.format(error=f"{kind.__name__}: {error}"[:200], file=resources.error_log_file())
        # Later, because the fault may be in the middle of painting.
        QTimer.singleShot(0, window, lambda: _show_once(window, text))

    return report


def _show_once(window: MasterWindow, text: str) -> None:
    shown = notice_in(window)
    if shown is None or shown.message.text() != text:
        explain(window, text, lasting=True)


def log_qt_message(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
    print(text, file=sys.stderr)
    if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg):
        logs.note_warning("Qt", text)


def _log_thread_error(fault: threading.ExceptHookArgs) -> None:
    threading.__excepthook__(fault)
    if fault.exc_value:
        logs.note_exception("An unexpected error in a thread", fault.exc_value)


def _start_log(application: QApplication) -> None:
    screens = (
        f"{one.size().width()}x{one.size().height()} at {one.devicePixelRatio():g}"
        for one in application.screens()
    )
    logs.note_start(f"{application.platformName()}, language {language()}, screens {', '.join(screens)}")
    # Windows reports harmless exceptions this way too, and cannot rotate a file that is held open.
    if sys.platform != "win32":
        with suppress(OSError):
            faulthandler.enable(os.open(resources.error_log_file(), os.O_WRONLY | os.O_APPEND))


def _translate_qt(application: QApplication) -> None:
    QLocale.setDefault(QLocale(language()))
    words = QTranslator(application)
    if words.load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(words)


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event. At launch it does so with each argument too."""

    def __init__(self, window: MasterWindow) -> None:
        super().__init__(window)
        self._window = window
        self._arguments = [Path(argument).absolute() for argument in sys.orig_argv[1:]]

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return False
        path = Path(event.file()).absolute()
        if path in self._arguments:
            self._arguments.remove(path)
        else:
            self._window.open_file(path)
        return True


def settle_memory() -> None:
    """What has been loaded by now stays for good. Searching it for garbage would stall a key for 40 ms."""
    gc.freeze()
    gc.enable()


def make_application() -> QApplication:
    # A Mac's own menu bar would run a key that is disarmed, such as a letter that is being typed.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar)
    # The style sheet is written for Fusion. As an argument, it spares PySide loading its style classes.
    return QApplication(["gettone", "-style", "Fusion"])


def show_first(
    window: MasterWindow, campaign: Campaign | Path | None, *, players: bool, resumed: bool
) -> None:
    if isinstance(campaign, Campaign):
        window.play(campaign)
    else:
        window.show_home()
    window.tv.monitors.show_master()
    if isinstance(campaign, Path):
        window.open_file(campaign)
    if players:
        window.tv.open(live=True)
    if resumed and isinstance(campaign, Campaign):
        window.recap()
    window.mention_card_problems()


def open_phones(window: MasterWindow, address: str, port: int) -> None:
    phones = window.phones()
    phones.opened.connect(lambda: print(phones.join_url, flush=True), Qt.ConnectionType.SingleShotConnection)
    phones.open(address, port)


def run(
    library: Library,
    campaign: Campaign | Path | None,
    *,
    players: bool,
    resumed: bool = False,
    phones: tuple[str, int] | None = None,
) -> int:
    """With a path, it is the window that says why the file cannot be opened."""
    qInstallMessageHandler(log_qt_message)
    threading.excepthook = _log_thread_error
    application = make_application()
    application.setDesktopFileName("gettone")
    application.setWindowIcon(QIcon(str(resources.ASSETS / "icon.svg")))
    # Only dialogs need it, and loading it takes a frame.
    QTimer.singleShot(_TRANSLATOR_DELAY_MS, application, lambda: _translate_qt(application))
    # Every action is already on disk, so Ctrl+C may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    window = MasterWindow(library)
    sys.excepthook = error_reporter(window)
    if sys.platform == "darwin":
        application.installEventFilter(FileOpener(window))
    if phones:
        window.campaign_opened.connect(lambda: open_phones(window, *phones))
    show_first(window, campaign, players=players, resumed=resumed)
    settle_memory()
    # Finding out the libraries' versions takes time that the first window should not wait for.
    QTimer.singleShot(_LOG_DELAY_MS, window, lambda: _start_log(application))
    QTimer.singleShot(_DECK_DELAY_MS, application, lambda: Job(application).queue(prepare_deck))
    QTimer.singleShot(_PAGES_DELAY_MS, application, lambda: Job(application).queue(load_pages))
    status = application.exec()
    # Qt may still warn while Python shuts down.
    qInstallMessageHandler(None)
    return status
