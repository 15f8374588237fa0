"""Find the data sets of data/sources.toml. The `course` command fetches one that is missing."""

import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from course_utils import storage
from course_utils.errors import CourseError

Source = dict[str, Any]
COMMAND = [sys.executable, "-P", "-X", "utf8", "-m", "course_cli", "data", "--no-list"]


@cache
def catalogue() -> dict[str, Source]:
    """Each data set's name, with where it comes from and its checksums."""
    with open(storage.course_folder() / "data" / "sources.toml", "rb") as file:
        return tomllib.load(file)


def locate(name: str) -> Path:
    """The folder that holds a data set, ready to open. The first call waits for its download."""
    if found := storage.find_prepared(name):
        return found
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen([*COMMAND, name], stdout=subprocess.PIPE, stderr=errors) as process,
    ):
        try:
            for line in iter(process.stdout.read1, b""):  # type: ignore[union-attr]
                print(line.decode(errors="ignore"), end="", flush=True)  # its progress bar
            process.wait()
        finally:
            process.terminate()  # after an interrupt
        errors.seek(0)
        if found := storage.find_prepared(name):
            return found
        raise CourseError(errors.read().decode(errors="replace").strip() or "The download stopped.")
