"""An export, in a process of its own. On a thread, the painters would share caches with the windows."""

import multiprocessing
import signal
from contextlib import suppress
from typing import Any

from vtt.campaign.journal.picture_files import Report
from vtt.campaign.journal.saving import Order, export
from vtt.engine.errors import UserError
from vtt.platform.i18n import _, set_language
from vtt.qt.pages.journal.pdf import print_chronicle

_SECONDS_BETWEEN_LOOKS = 0.05


def _work(order: Order, language: str, pipe: Any) -> None:
    """Sends the shares done, then an error's words or none. Once nobody listens, it stops and tidies up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    set_language(language)
    with suppress(ConnectionError), pipe:
        try:
            export(order, print_chronicle, pipe.send)
        except UserError as error:
            pipe.send(str(error))
        else:
            pipe.send("")


def export_apart(order: Order, language: str, report: Report) -> None:
    """For a `Job`. Stopped by `report`, it leaves nothing behind."""
    # Forking would copy a process that has Qt's threads and an open campaign file.
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(order, language, sender))
    said: float | str = 0.0
    try:
        with receiver:
            with sender:
                process.start()
            while not isinstance(said, str):
                report(said)
                said = receiver.recv() if receiver.poll(_SECONDS_BETWEEN_LOOKS) else said
    except (EOFError, OSError):
        raise UserError(_("The export stopped before its end. Try again.")) from None
    finally:
        if process.pid:
            process.join()
    if said:
        raise UserError(said)
