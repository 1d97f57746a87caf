"""Random tests run on a few seeds, or on as many as GETTONE_SEEDS says."""

import os

LONG_RUN = "GETTONE_SEEDS" in os.environ


def seeds(usual: int) -> range:
    return range(int(os.environ.get("GETTONE_SEEDS", usual)))
