"""A scene's sound, by the samples that it makes. The tones are half a second of 440 Hz at half scale."""

import cmath
import io
import math
import wave
from array import array
from itertools import pairwise
from pathlib import Path

import pytest
from PySide6.QtWidgets import QWidget

from vtt.display import PublicView, Track
from vtt.engine.errors import UserError
from vtt.features.adventure.running import OpenScene, ShowScene, scenario_of
from vtt.packs.sounds import MOST_SOUND_MEGABYTES, read_sound, sound_suffix
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.tv.ambience import FADE_SECONDS, OUTPUT, Ambience
from vtt.qt.tv.sounds import Sounds, Speaker
from vtt.qt.widgets.notice import notice_in

TONES = Path(__file__).resolve().parents[2] / "support" / "tones"
LOUD = 16384


def wav(hertz, seconds=0.5):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, OUTPUT.rate, 0, "NONE", ""))
        turns = (hertz * frame / OUTPUT.rate for frame in range(round(seconds * OUTPUT.rate)))
        sound.writeframes(array("h", (round(LOUD * math.sin(math.tau * turn)) for turn in turns)))
    return file.getvalue()


FILES = {"low": wav(440), "high": wav(1000), "cut": wav(440, 0.5006), "junk": b"RIFF" + bytes(900)}


def playing(key, volume=100, files=FILES):
    lost = []
    ambience = Ambience(files.get, lost.append)
    ambience.play(Track(key, f"The {key}", volume))
    return ambience, lost


def left(ambience, seconds):
    return ambience.take(round(seconds * OUTPUT.rate))[:: OUTPUT.channels]


def strength(samples, hertz):
    """Of one pitch, against the files' own."""
    turn = -1j * math.tau * hertz / OUTPUT.rate
    return abs(sum(one * cmath.exp(turn * at) for at, one in enumerate(samples))) * 2 / len(samples) / LOUD


@pytest.mark.parametrize("suffix", [".mp3", ".ogg", ".flac", ".wav"])
def test_each_format_is_taken_in_whatever_its_name_and_loops_at_its_pitch(suffix, tmp_path):
    file = tmp_path / "Città è.bin"
    file.write_bytes(FILES["low"] if suffix == ".wav" else (TONES / f"tone{suffix}").read_bytes())
    data = read_sound(file)
    assert sound_suffix(data) == suffix
    ambience, lost = playing("tone", files={"tone": data})
    assert strength(left(ambience, 0.05), 440) < 0.05
    left(ambience, FADE_SECONDS)
    heard = sorted(strength(left(ambience, 0.05), 440) for _window in range(12))
    assert heard[6] == pytest.approx(1, abs=0.08)
    assert heard[0] > 0.3
    assert not lost


def test_the_joint_of_a_loop_does_not_click():
    ambience, _lost = playing("cut")
    left(ambience, FADE_SECONDS)
    steepest = LOUD * math.tau * 440 / OUTPUT.rate
    assert max(abs(a - b) for a, b in pairwise(left(ambience, 1.1))) < steepest * 1.1


def test_one_scene_fades_into_the_next_and_the_last_into_silence():
    ambience, _lost = playing("low")
    left(ambience, FADE_SECONDS)
    ambience.play(Track("high", volume=100))
    left(ambience, FADE_SECONDS / 2 - 0.025)
    halfway = left(ambience, 0.05)
    assert [strength(halfway, 440), strength(halfway, 1000)] == pytest.approx([0.71, 0.71], abs=0.05)
    left(ambience, FADE_SECONDS / 2 + 0.1)
    after = left(ambience, 0.05)
    assert [strength(after, 440), strength(after, 1000)] == pytest.approx([0, 1], abs=0.02)
    ambience.play(None)
    assert len(left(ambience, 5)) / OUTPUT.rate == pytest.approx(FADE_SECONDS, abs=0.01)
    assert not ambience.busy


def test_a_new_volume_does_not_start_the_sound_again():
    ambience, _lost = playing("low")
    left(ambience, FADE_SECONDS)
    ambience.play(Track("low", volume=50))
    left(ambience, 0.15)
    assert strength(left(ambience, 0.05), 440) == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize("key", ["junk", "absent"])
def test_a_missing_or_damaged_sound_is_named_once_and_is_silent(key):
    ambience, lost = playing(key)
    for _step in range(3):
        assert not any(left(ambience, 0.1))
        ambience.play(Track(key, f"The {key}"))
    assert (lost, ambience.busy) == ([f"The {key}"], False)


@pytest.mark.parametrize("suffix", [".mp3", ".ogg", ".flac"])
def test_a_file_cut_anywhere_plays_or_is_named(suffix):
    data = (TONES / f"tone{suffix}").read_bytes()
    for end in range(1, len(data), len(data) // 9):
        ambience, lost = playing("cut", files={"cut": data[:end]})
        assert any(left(ambience, 0.6)) != bool(lost)


def test_it_follows_the_players_view_and_the_mute(qapp):
    sounds = Sounds(read=FILES.get)
    sounds.hear(PublicView(track=Track("low")))
    assert any(left(sounds.ambience, 1))
    sounds.muted = True
    sounds.hear(PublicView(track=Track("high")))
    last = left(sounds.ambience, 1)
    assert len(last) < OUTPUT.rate * 0.2
    assert strength(last, 1000) < 0.01
    sounds.muted = False
    left(sounds.ambience, 1.1)
    assert strength(left(sounds.ambience, 0.05), 1000) > 0.2
    sounds.reset()
    left(sounds.ambience, FADE_SECONDS)
    assert not sounds.ambience.busy


def test_a_real_device_plays_it_and_is_let_go(qtbot):
    sounds = Sounds(Speaker(["NULL"]), FILES.get)
    sounds.hear(PublicView(track=Track("low")))
    qtbot.waitUntil(lambda: sounds.ambience.frames_played > 0)
    sounds.close()
    assert sounds.music.wait(30)


def test_the_master_is_told_which_sound_is_lost(qtbot):
    qtbot.addWidget(master := QWidget())
    (tv := TvControl(master)).show_view(PublicView(track=Track("gone", "Rain")))
    left(tv.sounds.ambience, 0.1)
    assert "The sound Rain is missing" in notice_in(master).message.text()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((TONES / "tone.opus").read_bytes(), "is in the Opus format"),
        ((TONES / "tone.aiff").read_bytes(), "is in the AIFF format"),
        (b"\0\0\0\x1cftypM4A \0\0\0\0", r"is in the M4A \(AAC\) format"),
        (b"ID3\4\0\0\0\0\1\0" + bytes(128) + b"\xff\xf1\x50\x80", "is in the AAC format"),
        (bytes.fromhex("3026b2758e66cf11a6d900aa0062ce6c"), "is in the WMA format"),
        (b"MThd\0\0\0\6\0\0\0\1\0\x60", "is in the MIDI format"),
        (b"", "is damaged"),
        (b"Dear Nina,", "is damaged"),
        (FILES["low"][:60], "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_file_that_would_not_play_is_refused_with_its_cause(data, cause, tmp_path):
    (tmp_path / "rain.mp3").write_bytes(data)
    with pytest.raises(UserError, match=f"rain.mp3 {cause}"):
        read_sound(tmp_path / "rain.mp3")


def test_a_file_too_large_or_absent_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"rain\.wav cannot be read"):
        read_sound(tmp_path / "rain.wav")
    with (tmp_path / "rain.wav").open("wb") as file:
        file.write(FILES["low"])
        file.truncate(MOST_SOUND_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(UserError, match="larger than 50 MB"):
        read_sound(tmp_path / "rain.wav")


def test_a_scene_is_silent_until_the_players_are_shown_it(master):
    master.start()
    master.click(master.window.centralWidget().one_shots["angoli"])
    scene = next(one for one in scenario_of(master.state).scenes if one.sound)
    ambience = master.window.tv.sounds.ambience
    assert scene.sound.title == "The breath of the well"
    for command, heard in ((OpenScene(scene.id), False), (ShowScene(scene.id), True)):
        assert master.table.context.submit(command)
        master.settle()
        assert any(left(ambience, 1)) == heard
    master.window.stage.set_blackout(True)
    left(ambience, 0.2)
    assert not ambience.busy
