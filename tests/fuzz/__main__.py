"""Fuzzes the parsers, one after another: `python -m tests.fuzz SECONDS [TARGET...]`. It needs atheris."""

import os
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parents[2]
FINDS = ROOT / "build" / "fuzz"
# The code whose coverage guides the fuzzer.
WATCHED = (
    *("packs/**/*", "web/*", "games/newreality/chat/*", "games/angoli/rules/real_cards", "engine/*"),
    *("features/maps/*", "features/cases/*", "features/oracle/*", "features/adventure/*"),
    *("campaign/journal/markup", "campaign/seats/mail", "storage/backups/pages", "storage/database"),
)

files = (file for pattern in WATCHED for file in ROOT.glob(f"vtt/{pattern}.py"))
with atheris.instrument_imports([".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files]):
    from tests.fuzz.targets import TARGETS
    from vtt.engine.errors import UserError


def fuzz(name: str, seconds: str, folder: Path) -> None:
    """Ends the process. It goes on after a fault, and keeps the first input that fails at each line."""
    os.environ["VTT_DATA_DIR"] = str(folder / "data")
    (corpus := folder / "corpus").mkdir()
    read, samples = TARGETS[name](folder)
    for number, sample in enumerate(samples):
        (corpus / str(number)).write_bytes(sample)

    def try_one(data: bytes) -> None:
        try:
            read(data)
        except UserError:
            pass
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            if not (find := FINDS / f"{name}-{Path(where.filename).stem}-{where.lineno}").exists():
                find.write_bytes(data)
                traceback.print_exc()

    options = (f"-max_total_time={seconds}", "-timeout=30", "-verbosity=0", "-print_final_stats=1")
    atheris.Setup([name, *options, f"-artifact_prefix={FINDS}/{name}-", str(corpus)], try_one)
    atheris.Fuzz()


def main(seconds: str, *names: str) -> str | None:
    FINDS.mkdir(parents=True, exist_ok=True)
    for name in names or TARGETS:
        with tempfile.TemporaryDirectory() as folder:
            if not (child := os.fork()):
                fuzz(name, seconds, Path(folder))
            _child, status, used = os.wait4(child, 0)
        print(f"{name}: {used.ru_utime + used.ru_stime:.0f} s of CPU, status {status}", flush=True)
    return f"These inputs fail: {found}" if (found := sorted(map(str, FINDS.iterdir()))) else None


sys.exit(main(*sys.argv[1:]))
