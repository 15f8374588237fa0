"""Show a download's progress, also to other processes that wait for the same data."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from course_utils import storage

WIDTH = 79


def bar(what: str, done: int, total: int, start: float) -> str:
    """One line of progress. Without any bytes to count, it shows the time that has passed."""
    elapsed = time.time() - start
    if not done:
        return f"{what} {tqdm.format_interval(elapsed)}"
    return str(tqdm.format_meter(done, total or None, elapsed, WIDTH, what[:20], True, "B", True))


def show(line: str, scratch: Path | None = None) -> None:
    """Write over the last line of progress, and leave a copy for those who wait."""
    print(f"\r{line:<{WIDTH}.{WIDTH}}\r", end="", flush=True)
    if scratch:
        (scratch / "progress").write_text(line, encoding="utf-8")


def prepare(name: str, fill: Callable[[Path, Path], object], outer: Path | None = None) -> Path:
    """Call `fill(folder, scratch)` to make a data set, or watch the process that is making it."""

    def with_scratch(folder: Path) -> None:
        (scratch := folder / "scratch").mkdir()
        fill(folder, scratch)
        storage.remove(scratch)

    def watch() -> None:
        with suppress(OSError, ValueError):  # the other process may finish at any moment
            home = storage.writable_folder()
            for held in home.glob(f".{name}.*.partial"):
                # That process may be busy with another set, which this one is made from.
                lines = home.glob(f".*{held.suffixes[-2]}.partial/scratch/progress")
                show(max(lines, key=os.path.getmtime).read_text(encoding="utf-8"), outer)

    try:
        return storage.prepare(name, with_scratch, watch)
    finally:
        show("")
