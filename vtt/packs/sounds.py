"""Takes in a scene's sound, going by what the file holds and not by its name."""

import re
from pathlib import Path

from vtt.engine.errors import UserError
from vtt.platform.i18n import _

SOUND_SUFFIXES = (".mp3", ".ogg", ".flac", ".wav")
# It is copied into the campaign, and so into every backup.
MOST_SOUND_MEGABYTES = 50
_HEAD = 512
# A tenth of a second. Anything shorter would loop as a buzz.
_FRAMES = 4410
_PLAYED = {
    ".wav": rb"(RIFF|RF64)....WAVE",
    ".flac": rb"fLaC",
    ".ogg": rb"OggS.{24}\x01vorbis",
    ".mp3": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}
_OTHERS = {
    "M4A (AAC)": rb"....ftyp",
    "AAC": rb"\xff[\xf0\xf1\xf8\xf9]|ADIF",
    "Opus": rb"OggS.{24}OpusHead",
    "Ogg FLAC": rb"OggS.{24}\x7fFLAC",
    "Speex": rb"OggS.{24}Speex",
    "Theora": rb"OggS.{24}(\x80theora|fishead)",
    "WMA": rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11",
    "MIDI": rb"MThd|RIFF....RMID",
    "AIFF": rb"FORM....AIF[FC]",
    "WebM": rb"\x1a\x45\xdf\xa3",
    "AVI": rb"RIFF....AVI ",
    "AMR": rb"#!AMR",
    "CAF": rb"caff",
    "APE": rb"MAC ",
    "WavPack": rb"wvpk",
}


def _matching(signatures: dict[str, bytes], head: bytes) -> str:
    return next((name for name, start in signatures.items() if re.match(start, head, re.DOTALL)), "")


def _after_tag(data: bytes) -> bytes:
    """An ID3 tag, often with a cover in it, may stand before any format. Its size has seven bits a byte."""
    size = sum(byte << 7 * place for place, byte in enumerate(reversed(data[6:10])))
    start = 10 + size if data.startswith(b"ID3") else 0
    return data[start : start + _HEAD]


def sound_suffix(data: bytes) -> str:
    """For a file that is to hold it. Empty for what cannot be played."""
    return _matching(_PLAYED, _after_tag(data)) or _matching(_PLAYED, data[:_HEAD])


def _decodes(data: bytes) -> bool:
    import miniaudio

    try:
        return len(next(miniaudio.stream_memory(data, nchannels=1, frames_to_read=_FRAMES), ())) == _FRAMES
    except miniaudio.MiniaudioError:
        return False


def plays(data: bytes) -> bool:
    return bool(sound_suffix(data)) and _decodes(data)


def _refuse_other_format(name: str, head: bytes) -> None:
    if kind := _matching(_OTHERS, head):
        problem = _("{file} is in the {format} format. Save it as MP3, Ogg Vorbis, FLAC or WAV.")
        raise UserError(problem.format(file=name, format=kind))


def read_sound(path: Path) -> bytes:
    """Raises `UserError` for a file that would not play. Only its beginning is decoded."""
    try:
        with path.open("rb") as file:
            _refuse_other_format(path.name, file.read(_HEAD))
        if path.stat().st_size > MOST_SOUND_MEGABYTES * 1_000_000:
            problem = _("{file} is larger than {limit} MB. A sound is looped, so a few minutes are enough.")
            raise UserError(problem.format(file=path.name, limit=MOST_SOUND_MEGABYTES))
        data = path.read_bytes()
    except OSError as error:
        problem = _("The sound {file} cannot be read: {reason}")
        raise UserError(problem.format(file=path.name, reason=error.strerror)) from None
    _refuse_other_format(path.name, _after_tag(data))
    if not plays(data):
        problem = _("{file} is damaged, or is not an MP3, Ogg Vorbis, FLAC or WAV sound.")
        raise UserError(problem.format(file=path.name))
    return data
