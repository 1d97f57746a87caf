"""The sounds: which are chosen, what the files hold, and how they play. None reaches a real speaker."""

import os
import subprocess
import sys
import wave
from array import array
from pathlib import Path
from typing import get_args

import pytest
from PySide6.QtWidgets import QApplication

from vtt.display import Contest, Cue, Figure, Front, Hand, PlayingCard, PublicView, Throw
from vtt.qt.tv.sounds import RATE, Mixer, Name, Sound, Sounds, Speaker, samples_of, sounds_between

ROOT = Path(__file__).resolve().parents[3]
NAMES = get_args(Name)
EMPTY = PublicView()
SHUFFLED = PublicView(cues=(Cue("shuffle"),))


def holding(*ranks: int, physical: bool = False) -> PublicView:
    cards = tuple(PlayingCard(rank, "clubs") for rank in ranks)
    return PublicView(hand=Hand("Draw", cards, ("plain",) * len(cards), 9, physical=physical))


def thrown(key: str, face: int | None) -> PublicView:
    return PublicView(contest=Contest(key, "Attack", (Throw("Ada", face), Throw("Rat"))))


def facing(*keys: str, face_down: bool = False) -> PublicView:
    return PublicView(figures=tuple(Figure(key, Front(key), face_down=face_down) for key in keys))


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (EMPTY, holding(2, 3), ["deal"] * 2),
        (holding(2), holding(2, 2), ["deal"]),
        (holding(2, 3), holding(2, 4), ["deal"]),
        (EMPTY, holding(*range(2, 11)), ["deal"] * 6),
        (holding(2, 3), holding(2, 3), []),
        (holding(2, 3), EMPTY, []),
        (EMPTY, holding(2, physical=True), []),
        (SHUFFLED, SHUFFLED, ["shuffle"]),
        (SHUFFLED, EMPTY, []),
        (EMPTY, PublicView(cues=(Cue("chips", "pot", "a", 2), Cue("chips", "pot", "b", 1))), ["chips"]),
        (EMPTY, PublicView(cues=(Cue("float", "a", text="+1"),)), []),
        (EMPTY, thrown("1", 7), ["dice"]),
        (thrown("1", 7), thrown("2", 7), ["dice"]),
        (thrown("1", 7), thrown("1", 7), []),
        (EMPTY, thrown("1", None), []),
        (EMPTY, facing("rat", "bat"), ["reveal"]),
        (facing("rat", face_down=True), facing("rat"), ["reveal"]),
        (EMPTY, facing("rat", face_down=True), []),
        (facing("rat", "bat"), facing("bat"), []),
    ],
)
def test_the_change_chooses_the_sounds(before: PublicView, after: PublicView, expected: list[str]) -> None:
    assert [sound.name for sound in sounds_between(before, after)] == expected


def test_the_files_are_what_the_synthesiser_writes(tmp_path: Path) -> None:
    subprocess.run([sys.executable, ROOT / "packaging" / "sounds.py", tmp_path], check=True)
    assert {file.stem for file in tmp_path.glob("*.wav")} == set(NAMES)
    for name in NAMES:
        with wave.open(str(tmp_path / f"{name}.wav")) as file:
            fresh = array("h", file.readframes(file.getnframes()))
        assert max(abs(a - b) for a, b in zip(fresh, samples_of(name), strict=True)) <= 1


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_and_neither_clips_nor_clicks(name: Name) -> None:
    with wave.open(str(ROOT / "assets" / "sounds" / f"{name}.wav")) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
    samples = samples_of(name)
    assert len(samples) / RATE < (1.5 if name == "reveal" else 0.8)
    assert 5000 < max(map(abs, samples)) < 20000
    assert max(map(abs, samples[:24] + samples[-240:])) < 50


def test_overlapping_sounds_add_up() -> None:
    mixer, dice, deal = Mixer(), samples_of("dice"), samples_of("deal")
    mixer.add([Sound("dice")])
    heard = mixer.take(500)
    mixer.add([Sound("deal", delay_ms=50)])
    while mixer.busy:
        heard += mixer.take(500)
    expected = list(dice)
    for index, sample in enumerate(deal, 500 + RATE // 20):
        expected[index] += sample
    assert list(heard) == expected


def test_too_many_at_once_saturate_instead_of_overflowing() -> None:
    mixer = Mixer()
    mixer.add([Sound("dice")] * 9)
    heard = mixer.take(RATE)
    assert (min(heard), max(heard)) == (-32768, 32767)


def test_the_device_plays_to_the_end_is_let_go_and_opens_again() -> None:
    speaker = Speaker(["NULL"], linger=0.3)
    for times in (1, 2):
        speaker.play([Sound("deal")])
        assert speaker.wait(30)
        assert speaker.mixer.frames_played == times * len(samples_of("deal"))


def test_a_first_view_and_a_muted_or_closed_table_are_silent() -> None:
    sounds = Sounds(Speaker(["NULL"]))
    sounds.hear(holding(2))
    sounds.reset()
    sounds.hear(holding(3))
    sounds.muted = True
    sounds.hear(holding(4))
    sounds.muted = False
    sounds.hear(holding(4))
    assert sounds.speaker.wait(0)
    sounds.hear(facing("rat"))
    assert not sounds.speaker.wait(0)
    sounds.muted = True
    assert not sounds.speaker.mixer.busy
    sounds.muted = False
    sounds.close()
    assert sounds.speaker.wait(30)
    sounds.hear(SHUFFLED)
    assert sounds.speaker.wait(0)


def test_an_offscreen_application_leaves_the_speakers_alone(qapp: QApplication) -> None:
    sounds = Sounds()
    sounds.hear(EMPTY)
    sounds.hear(SHUFFLED)
    assert sounds.speaker.wait(0)


SILENT = "assert speaker.wait(30) and not speaker.mixer.frames_played and not speaker.mixer.busy"
PLAYING = "while not speaker.mixer.frames_played: assert not speaker.wait(0.01)"


@pytest.mark.parametrize(
    ("backend", "first", "last"),
    [
        pytest.param("ALSA", "", SILENT, id="no device"),
        pytest.param("NULL", "sys.modules['miniaudio'] = None", SILENT, id="no library"),
        pytest.param("NULL", "", PLAYING, id="exit in mid-sound"),
    ],
)
def test_a_process_ends_without_a_word(backend: str, first: str, last: str, tmp_path: Path) -> None:
    script = f"""
import sys
from vtt.qt.tv.sounds import Sound, Speaker
speaker = Speaker(["{backend}"], linger=600)
assert "miniaudio" not in sys.modules
{first}
speaker.play([Sound("reveal")])
{last}
"""
    # With an empty configuration ALSA knows no device, whatever the machine has.
    (tmp_path / "alsa.conf").touch()
    environment = os.environ | {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
