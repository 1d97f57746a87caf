"""Ten times the rows may take at most twelve times as long. Run: python tests/benchmarks/import_scaling.py"""

import io
import os
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from vtt.cli import main

SMALL, LARGE, MOST_RATIO, RUNS = 500, 5000, 12, 3


def seconds(rows: int) -> tuple[float, float]:
    """For a first import and for one that updates every card, without Python's own start."""
    with TemporaryDirectory() as folder:
        os.environ["VTT_DATA_DIR"] = folder
        lines = [f"Mostro {n};Vive nel vicolo {n}.;{n % 40 + 1};2 (-1);Morso;+1;3,0" for n in range(rows)]
        file = Path(folder, "table.csv")
        file.write_text("\n".join(["Nome;Descrizione;PF;Orrore;Attacco;Bonus;Danni", *lines]), "utf-8")
        marks = [time.perf_counter()]
        for _pass in range(2):
            with redirect_stdout(io.StringIO()):
                assert main(["cards", "import", str(file), "--system", "angoli", "--pack", "Many"]) == 0
            marks.append(time.perf_counter())
    return marks[1] - marks[0], marks[2] - marks[1]


if __name__ == "__main__":
    runs = [(seconds(SMALL), seconds(LARGE)) for _run in range(RUNS)]
    ratios = []
    for at, name in enumerate(("new", "again")):
        small, large = (min(run[size][at] for run in runs) for size in range(2))
        ratios.append(large / small)
        print(f"{name}: {SMALL} rows {small:.2f} s, {LARGE} rows {large:.2f} s, ratio {ratios[-1]:.1f}")
    sys.exit(max(ratios) > MOST_RATIO)
