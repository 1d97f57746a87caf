"""The TV's own picture, for a tablet or a smart TV."""

import base64
import io

from PIL import Image, ImageChops, ImageStat
from PySide6.QtCore import SIGNAL

from tests.support.phones import Phone, until
from vtt.campaign.access import Access
from vtt.features.stage.presenting import ShowProp
from vtt.features.stage.props import loose_picture
from vtt.qt.tv.window import PlayerView

_SMALL = (96, 54)


def frame_of(stream) -> Image.Image | None:
    data = stream.parts.get("frame", "").partition(",")[2]
    return Image.open(io.BytesIO(base64.b64decode(data))) if data else None


def shows_the_stage(stream, stage) -> bool:
    view = PlayerView(stage)
    view.resize(960, 540)
    grabbed = view.grab().toImage()
    view.deleteLater()
    wanted = Image.frombytes("RGB", grabbed.size().toTuple(), bytes(grabbed.constBits()), "raw", "BGRX")
    difference = ImageChops.difference(wanted.resize(_SMALL), frame_of(stream).resize(_SMALL))
    return max(ImageStat.Stat(difference).mean) < 2


def next_frame(stream, change) -> None:
    """At rest."""
    before = stream.parts.get("frame")
    change()
    until(lambda: stream.parts.get("frame") != before and frame_of(stream).width == 1920)


def test_frames_follow_the_tv_and_its_curtain_with_no_tv_window_and_stop_with_the_last_watcher(master, table):
    stage, listeners = table.open(master.open_sample().window).stage, SIGNAL("changed(QList<QRectF>)")
    Image.new("RGB", (160, 90), "red").save(file := io.BytesIO(), "PNG")
    red = loose_picture("Red", master.window.library.pictures.add(file.getvalue()), handout=True)
    assert not master.window.players.isVisible()
    unwatched, tablet = stage.receivers(listeners), Phone(table)
    stream = tablet.listen(f"{table.screen_path}/frames")
    until(lambda: frame_of(stream) and frame_of(stream).width == 1920)
    assert (table.phones.watchers, stage.receivers(listeners) > unwatched) == (1, True)
    assert shows_the_stage(stream, stage)

    next_frame(stream, lambda: master.press("B"))
    assert stage.blacked_out
    assert shows_the_stage(stream, stage)
    curtain, frames = stream.parts["frame"], stream.read().count(b"frame")
    assert table.submit(ShowProp(red))
    late = tablet.listen(f"{table.screen_path}/frames")
    assert until(lambda: late.parts.get("frame")) == curtain
    assert stream.read().count(b"frame") == frames
    assert red.picture not in str(master.page.context.ask(Access.chronicle))

    next_frame(stream, lambda: master.press("B"))
    assert frame_of(stream).getpixel((960, 540))[0] > 240
    assert red.picture in str(master.page.context.ask(Access.chronicle))

    late.socket.close()
    until(lambda: table.phones.watchers == 1)
    old_link = table.screen_path
    table.phones.renew()
    until(lambda: b"event: ended" in stream.read())
    assert tablet.ask(old_link).status == 403
    assert (table.phones.watchers, stage.receivers(listeners)) == (0, unwatched)
