"""The players' screen as the master handles it: open or closed, curtain, monitor, sound and motion."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from vtt.display import PublicView
from vtt.platform.i18n import N_, _
from vtt.platform.settings import Settings, load_settings, update_settings
from vtt.qt.art.cache import Pictures
from vtt.qt.art.drawings import prepare_scenery
from vtt.qt.art.theme import theme
from vtt.qt.scene.motion import Motion
from vtt.qt.shell.tv.awake import Vigil
from vtt.qt.shell.tv.cover import Cover
from vtt.qt.tv.monitors import Monitors
from vtt.qt.tv.scene import PlayerScene
from vtt.qt.tv.sounds import Sounds
from vtt.qt.tv.window import PlayerWindow
from vtt.qt.widgets.jobs import Decoding, Job, unless_gone
from vtt.qt.widgets.notice import dismiss, explain, notice_in

if TYPE_CHECKING:
    from vtt.qt.pages.map.projector import Projector

_CURTAIN_IS_DOWN = N_("The players’ screen is behind its curtain. B raises it.")


class TvControl(QObject):
    def __init__(self, master: QWidget) -> None:
        super().__init__(master)
        self._master = master
        self.settings = load_settings()
        self.stage = PlayerScene(Pictures(queue=Decoding(self).in_turn), self)
        self.window = PlayerWindow(self.stage)
        self.monitors = Monitors(self.window, master, self.settings.players_monitor)
        self.sounds = Sounds(read=lambda key: unless_gone(lambda: self.stage.pictures.read(key)))
        self.sounds.failed.connect(self._name_lost_sound)
        self._cover: Cover | None = None
        self._vigil = Vigil()
        # Whether the players' window is to open behind its curtain, whenever it finds a place.
        self._curtain_first = False
        self.window.shown.connect(self._vigil.keep)
        self.monitors.exposed.connect(self._cover_up)
        self.monitors.about_to_open.connect(self._prepare)
        self.stage.blackout_changed.connect(self._apply)
        self.stage.blackout_changed.connect(self._forget_curtain)
        self._scenery, self._scenery_for = Job(self), ("", 0)
        self._apply()

    def _apply(self) -> None:
        settings: Settings = self.settings
        self.window.set_rotation(settings.rotation)
        self.sounds.muted = settings.muted or self.stage.blacked_out
        Motion.reduced = settings.reduced_motion

    def _name_lost_sound(self, name: str) -> None:
        problem = _("The sound {name} is missing or damaged, so the scene is silent.")
        explain(self._master, problem.format(name=name))

    def change(self, **changes: object) -> None:
        self.settings = update_settings(**changes)
        self._apply()

    @cached_property
    def projector(self) -> "Projector":
        from vtt.qt.pages.map.projector import Projector

        return Projector(self.window)

    def _show(self, view: PublicView) -> None:
        if view.map or self.stage.map:
            self.projector.load(view.map)
        self.stage.show_view(view)

    def show_view(self, view: PublicView) -> None:
        self._show(view)
        self.sounds.hear(view)
        wanted = theme().backdrop, round(self.window.width() * self.window.devicePixelRatioF())
        if self.window.isVisible() and wanted != self._scenery_for:
            self._scenery_for = wanted
            self._scenery.queue(partial(prepare_scenery, *wanted))

    def clear(self) -> None:
        self._show(PublicView())
        self.stage.motion.finish()
        self.sounds.reset()

    def open(self, *, live: bool = False) -> None:
        self._ask_for_curtain(live)
        self.monitors.open_players()
        if self.window.isVisible():
            self._master.activateWindow()

    def _ask_for_curtain(self, live: bool = False) -> None:
        self._curtain_first = not (live or self.settings.start_live or self.window.isVisible())

    def _prepare(self) -> None:
        if self.monitors.choice != self.settings.players_monitor:
            # A TV found unasked is remembered too, so that the master never starts on it.
            self.change(players_monitor=self.monitors.choice)
        if self._curtain_first:
            self._curtain_first = False
            self.stage.set_blackout(True)
            explain(self._master, _(_CURTAIN_IS_DOWN))

    def _cover_up(self, exposed: bool) -> None:
        if exposed:
            self._cover = Cover(self._master, self.monitors)
            self._cover.put_up()
        elif self._cover:
            self._cover.take_down()
            self._cover = None

    def _forget_curtain(self, down: bool) -> None:
        notice = notice_in(self._master)
        if notice and not down and notice.message.text() == _(_CURTAIN_IS_DOWN):
            dismiss(self._master)

    def toggle(self) -> None:
        if self.window.isVisible():
            self.monitors.close_players()
        else:
            self.open()

    def choose_monitor(self, choice: str) -> None:
        self.change(players_monitor=choice)
        self._ask_for_curtain()
        self.monitors.choose(choice)

    def close(self) -> None:
        self.monitors.close_players()
        self.window.close()
        self.sounds.close()
