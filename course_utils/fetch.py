"""Find the data sets of data/sources.toml. The `course` command fetches one that is missing."""

import hashlib
import re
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
RESULTS_BACK = (
    "\nTo get a lesson's stored results back, close its tab. Then run `!course reset` with its "
    "number in another notebook, as in `!course reset 04`."
)
HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


@cache
def catalogue() -> dict[str, Source]:
    """Each data set's name, with where it comes from and its checksums."""
    with open(storage.course_folder() / "data" / "sources.toml", "rb") as file:
        return tomllib.load(file)


def folder_name(name: str) -> str:
    """What a set is called in the data folder. Another version of a model gets another name."""
    if name in catalogue():
        source = catalogue()[name]
        parts = [name, source.get("revision", "")[:7], "full" * ("keep_published" in source)]
        return "-".join(filter(None, parts))
    if not Path(name).is_absolute():
        return f"hub-{name.replace('/', '--')}"
    files = [*Path(name).glob("*.*"), *Path(name).glob("*/*.json")]  # a user's own model
    state = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files)
    return f"model-{hashlib.sha256(ascii([Path.home(), state]).encode()).hexdigest()[:32]}"


def find(name: str) -> Path | None:
    """The folder that holds a data set, if it has been fetched."""
    return storage.find_prepared(folder_name(name))


def locate(name: str) -> Path:
    """The folder that holds a data set, ready to open. The first call waits for its download."""
    if found := find(name):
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
        if found := find(name):
            return found
        cause = errors.read().decode(errors="replace").strip() or "The download stopped."
        raise CourseError(cause + RESULTS_BACK * ("ipykernel" in sys.modules))
