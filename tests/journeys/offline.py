"""Run by test_offline.py: the real program doing real work, under an audit hook."""

import json
import sys
from pathlib import Path

NETWORK = ("socket.", "urllib.", "http.", "ftplib.", "smtplib.", "webbrowser.")
PHONES = (
    "vtt.web",
    "vtt.qt.phones",
    "vtt.qt.shell.phones.desk",
    "vtt.campaign.seats",
    "vtt.features.seats.view",
    "segno",
    "uvicorn",
    "starlette",
    "jinja2",
    "asyncio",
)
calls: list[str] = []
sys.addaudithook(lambda event, _arguments: event.startswith(NETWORK) and calls.append(event))


def play() -> None:
    from PySide6.QtCore import qWarning
    from PySide6.QtWidgets import QApplication

    from vtt.campaign.files.catalogue import create_sample
    from vtt.games import GAMES
    from vtt.qt.shell.window import MasterWindow

    try:
        [window] = [one for one in QApplication.topLevelWidgets() if isinstance(one, MasterWindow)]
        window.tv.change(tour_seen=True)
        for system in GAMES:
            window.play(create_sample(GAMES[system], window.library))
            screen = window.open_campaign
            keys = {action.shortcut().toString(): action for action in window._actions}
            for _press in range(3):
                keys["Space"].trigger()
            for tab in screen.offered:
                screen.show_page(tab.key)
                window.grab()
        qWarning(f'A warning about "{window.campaign.name}"')
        window.backups.finish()
        window.do_chore("browse_history", window._open_listing())
        window._show_about()
        window.close()
    finally:
        QApplication.exit()


def main(folder: Path) -> None:
    from PySide6.QtCore import QTimer

    from vtt.cli import main as vtt
    from vtt.platform.settings import update_settings
    from vtt.qt import app
    from vtt.qt.shell.window import MasterWindow
    from vtt.qt.tv.monitors import AS_A_WINDOW

    update_settings(players_monitor=AS_A_WINDOW)
    shown = MasterWindow.mention_card_problems
    # The last thing at start-up. The wait lets the log and the first backup begin.
    MasterWindow.mention_card_problems = lambda window: (
        shown(window),
        QTimer.singleShot(app._LOG_DELAY_MS + 200, play),
    )
    campaign, table = str(folder / "c.gettone"), str(folder / "cards.xlsx")
    for command in (
        ["demo", "--file", campaign, "--players"],
        ["verify", campaign],
        ["cards", "export", "orrori-a-vapore", "-o", table],
        ["cards", "import", table, "--system", "angoli", "--pack", "Mine", "--dry-run"],
    ):
        assert vtt(command) == 0, command
    modules = [name for name in sys.modules if "QtNetwork" in name or name.startswith(PHONES)]
    maps = Path("/proc/self/maps").read_text() if sys.platform == "linux" else ""
    (folder / "seen.json").write_text(json.dumps([calls, modules, "Qt6Network" in maps]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
