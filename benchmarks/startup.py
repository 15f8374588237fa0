"""How long the commands take to answer."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.race import duration, timed
from tools import browser


def rows(scratch: Path) -> Iterator[dict[str, str]]:
    course = str(Path(sys.executable).with_name("course"))
    modules = "datasets, plots, similarity, vectors"  # as a lesson's first cell does
    for name, command in {
        f"from course_utils import {modules}": [
            sys.executable,
            "-c",
            f"from course_utils import {modules}",
        ],
        "course --help": [course, "--help"],
        "course data --list": [course, "data", "--list"],
    }.items():
        seconds, _ = timed(partial(subprocess.check_output, command))
        yield {"Command": f"`{name}`", "Time": duration(seconds)}
    start = time.perf_counter()
    with browser.serving(scratch / "course"):
        seconds = time.perf_counter() - start
    yield {"Command": "`course serve`, until it prints its address", "Time": duration(seconds)}
