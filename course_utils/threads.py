"""How many threads the helpers may use."""

import os

import joblib


def count() -> int:
    """The cores that we have, within a container's limit, or OMP_NUM_THREADS if that is fewer."""
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    cores = joblib.cpu_count()
    return min(cores, int(asked)) if asked.isdecimal() and int(asked) else cores
