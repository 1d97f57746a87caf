"""What the sweep works on, made from its seed and kept under build/ for the next run."""

import json
import random
import shutil
import sqlite3
import wave
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from filelock import FileLock
from PIL import Image

from tests.benchmarks import long_history
from tests.support.scenarios import FOES, SKILLS
from vtt.campaign.files.catalogue import create_sample
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.art.drawings import prepare_deck

ROOT = Path(__file__).resolve().parents[2]
USUAL = {
    "cards": 500,
    "handouts": 20,
    "steps": 5000,
    "creatures": 6,
    "scenes": 6,
    "tables": 50,
    "megabytes": 25,
    "campaigns": 3,
    "printed": 9,
}
_NUMBERS = {"angoli": "", "newreality": "attack_cd = 19\ndefence_cd = 19\n"}


class Inputs:
    def __init__(self, seed: int, times: int) -> None:
        self.seed, self.times = seed, times
        self.count = {name: usual * times for name, usual in USUAL.items()}
        self._folder = ROOT / "build" / "sweep" / f"{seed}-{times}"

    def _kept(self, name: str, make: Callable[[Path], object]) -> Path:
        path, draft = self._folder / name, self._folder / "drafts" / name / name
        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / f"{name}.lock"):
            if not path.exists():
                shutil.rmtree(draft.parent, ignore_errors=True)
                draft.parent.mkdir(parents=True)
                self._chance = random.Random(f"{self.seed} {name}")
                make(draft)
                draft.rename(path)
        return path

    def first_start(self) -> Path:
        """A cache folder with the deck, but no portrait."""

        def make(folder: Path) -> None:
            prepare_deck()
            shutil.copytree(resources.cache_dir(), folder)

        return self._kept("cache", make)

    def _words(self, count: int) -> str:
        return " ".join(self._chance.choices(long_history.WORDS, k=count)).capitalize()

    def _noise(self, size: tuple[int, int]) -> Image.Image:
        return Image.frombytes("RGB", size, self._chance.randbytes(3 * size[0] * size[1]))

    def _photo(self, path: Path) -> None:
        self._noise((160, 120)).resize((1600, 1200), Image.Resampling.BILINEAR).save(path, quality=85)

    def _pack(self, folder: Path, system: str, cards: list[tuple[str, dict | str]]) -> None:
        folder.mkdir(exist_ok=True)
        (folder / "pack.toml").write_text(f'system = "{system}"\nname = "{folder.name}"\n', "utf-8")
        sections = (
            f"[[{kind}]]\n"
            + "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items() if name)
            + fields.get("", "")
            for kind, fields in cards
        )
        (folder / "cards.toml").write_text("\n".join(sections), "utf-8")

    def _creatures(self, folder: Path, system: str, count: int) -> list[tuple[str, dict]]:
        """The first ones have a photo."""
        folder.mkdir()
        cards = []
        for n in range(count):
            fields = {"name": f"{self._words(2)} {n}", "description": self._words(16), "": _NUMBERS[system]}
            fields["hit_points"] = self._chance.randint(5, 40)
            if n < self.count["creatures"]:
                fields["picture"] = f"{n}.jpg"
                self._photo(folder / fields["picture"])
            cards.append(("creature", fields))
        return cards

    def bestiary(self, system: str) -> Path:
        def make(folder: Path) -> None:
            cards = self._creatures(folder, system, self.count["cards"])
            for n in range(self.count["tables"]):
                entries = ", ".join(f'{{ text = "{self._words(4)}" }}' for _entry in range(12))
                cards.append(("oracle", {"name": f"{self._words(2)} {n}", "": f"entries = [{entries}]\n"}))
            self._pack(folder, system, cards)

        return self._kept(f"many-{system}", make)

    def to_print(self) -> Path:
        return self._kept(
            "paper", lambda to: self._pack(to, "angoli", self._creatures(to, "angoli", self.count["printed"]))
        )

    def scenario(self, system: str) -> Path:
        def make(folder: Path) -> None:
            folder.mkdir()
            scenes, cards = range(self.count["scenes"]), []
            handouts = [f"letter-{n}" for n in range(self.count["handouts"])]
            # One in five is a photo, and the others are letters.
            for key in handouts[::5]:
                self._photo(folder / f"{key}.jpg")
            for n, key in enumerate(handouts):
                face = {"text": self._words(60)} if n % 5 else {"picture": f"{key}.jpg"}
                cards.append(("handout", {"id": key, "name": self._words(3), **face}))
            for n in scenes:
                self._photo(folder / f"{n}.jpg")
                cards.append(("scene", {"id": f"place-{n}", "name": f"Place {n}", "picture": f"{n}.jpg"}))
                cards.append(("person", {"id": f"who-{n}", "name": f"Who {n}", "secret": self._words(9)}))
            cards.append(("adventure", {"id": "long", "name": "The long night"}))
            for n in scenes:
                fields = {
                    "id": f"s{n}",
                    "name": f"Scene {n}",
                    "picture": f"place-{n}",
                    "text": self._words(80),
                }
                fields |= {"notes": self._words(60), "handouts": handouts[n :: len(scenes)]}
                fields |= {"people": [f"who-{n}"], "encounter.foes": [FOES[system]]}
                check = {"attempt": self._words(3), "skill": SKILLS[system], "difficulty": 2}
                check |= {"success": self._words(8), "failure": self._words(8)}
                cards += [("adventure.scenes", fields), ("adventure.scenes.checks", check)]
            self._pack(folder, system, cards)

        return self._kept(f"night-{system}", make)

    def spreadsheet(self) -> Path:
        def make(path: Path) -> None:
            rows = (f"Beast {n};{self._words(12)};{n % 40 + 1};Bite" for n in range(self.count["cards"]))
            path.write_text("\n".join(["Name;Description;Hit points;Attack", *rows]), "utf-8")

        return self._kept("beasts.csv", make)

    def tables(self) -> Path:
        def make(path: Path) -> None:
            lines = []
            for n in range(self.count["tables"]):
                lines += [f"\n## Omens {n}\n", *(f"{roll}. {self._words(4)}" for roll in range(1, 13))]
            path.write_text("\n".join(lines), "utf-8")

        return self._kept("omens.md", make)

    def sound(self) -> Path:
        def make(path: Path) -> None:
            with wave.open(str(path), "wb") as file:
                file.setparams((2, 2, 44100, 0, "NONE", ""))
                file.writeframes(self._chance.randbytes(4_900_000 * self.times))

        return self._kept("rain.wav", make)

    def map(self) -> Path:
        side = round(950 * self.times**0.5)
        return self._kept("manor.png", lambda path: self._noise((side, side)).save(path, compress_level=0))

    def long_campaign(self) -> Path:
        library = Library([resources.SHIPPED_PACKS])
        return self._kept(
            "long.gettone", lambda to: long_history.make(to, "angoli", self.count["steps"], library)
        )

    def heavy_campaign(self, *, old: bool = False) -> Path:
        """Full of pictures. The `old` one is of format 2."""

        def make(path: Path) -> None:
            if old:
                shutil.copy(min((ROOT / "tests/campaign/format-2/campaigns").glob("*.gettone")), path)
            else:
                create_sample(GAMES["angoli"], Library([resources.SHIPPED_PACKS]), path, self.seed).close()
            with closing(sqlite3.connect(path)) as file, file:
                for n in range(self.count["megabytes"]):
                    data = self._chance.randbytes(1_000_000)
                    file.execute(
                        "INSERT INTO pictures VALUES (?, ?, ?)", (f"{n:024}", zlib.crc32(data), data)
                    )

        return self._kept("old.gettone" if old else "heavy.gettone", make)
