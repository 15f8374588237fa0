"""The learner's copy of the course. Nothing here overwrites a file that the learner changed."""

import hashlib
import json
import os
import re
import shlex
import textwrap
from itertools import count
from pathlib import Path

from course_cli import audiences
from course_utils import storage
from course_utils.errors import CourseError
from course_utils.record import MARKER

RECORD = MARKER  # each file's SHA-256 as it was handed out
PATTERNS = ("[0-9][0-9]_*.ipynb", "glossary.md", "final_project.ipynb")
SOLUTIONS = "notebooks/solutions/"
# In lesson 00's tables, and at the top of each sheet.
LINK_TO_SOLUTIONS = re.compile(
    rb" (\xc2\xb7|The) \[[Ss]olutions\]\([^)]*\)( are there for afterwards\.)?"
)


def originals() -> dict[str, bytes]:
    """The files that make up the course, by their path within it."""
    root = storage.course_folder()
    paths = [path for pattern in PATTERNS for path in (root / "notebooks").rglob(pattern)]
    paths += (root / "images").glob("*.svg")
    names = sorted(path.relative_to(root).as_posix() for path in paths)
    files = {n: audiences.without_claims((root / n).read_bytes()) for n in names if "/." not in n}
    if os.environ.get("COURSE_NO_SOLUTIONS"):
        return {n: LINK_TO_SOLUTIONS.sub(b"", c) for n, c in files.items() if SOLUTIONS not in n}
    return files


def lay_out(folder: Path) -> list[str]:
    """Add what is missing, and renew what the learner never changed.

    The result is the files that have a newer version, but were kept as the learner has them.
    """
    if _is_the_original(folder):
        return []
    record, kept = _read_record(folder), []
    files = originals()
    for name in [name for name in record if name not in files and name.startswith(SOLUTIONS)]:
        path = folder / name  # withdrawn, so it goes if the learner never changed it
        if path.is_file() and not _link_to(folder, name) and _digest(_read(path)) == record[name]:
            storage.remove(path)
    for name, content in files.items():
        path, is_linked = folder / name, bool(_link_to(folder, name))
        found = _digest(_for_any_server(_read(path))) if path.is_file() else None
        if found == _digest(content):
            record[name] = _digest(content)
        elif not is_linked and (not path.exists() or found and found == record.get(name)):
            _hand_out(path, content)
            record[name] = _digest(content)
        elif record.get(name) != _digest(content):
            kept.append(name)
    _write_record(folder, record)
    return kept


def news(folder: Path, kept: list[str]) -> str:
    """Which of the learner's files have a newer version, and how to get one."""
    notebooks = [short_name(name) for name in kept if name.endswith(".ipynb")]
    others = [name for name in kept if not name.endswith(".ipynb")]
    listing = f"These have a newer version, but yours were kept: {', '.join(notebooks + others)}."
    lines = [textwrap.fill(listing, 80)]
    if notebooks:
        command = f"course reset {notebooks[0]} {shlex.quote(str(folder))}"
        lines += [f"To get a notebook and keep yours too, name it as in: {command}"]
    if others:
        lines += ["To get another file, rename yours and start the course again."]
    return "\n".join(lines)


def reset(folder: Path, lesson: str) -> str:
    """Restore one notebook, and return a sentence that says what was done."""
    folder, files = folder.expanduser(), originals()
    name = _notebook_named(lesson, list(files))
    path, message = folder / name, f"Restored {folder / name}."
    if _is_the_original(folder):
        raise CourseError(
            f"{folder} holds the originals. To undo changes there: git restore {name}"
        )
    if not (folder / "notebooks").is_dir():
        raise CourseError(f"There is no course in {folder}. Name yours: course reset {lesson} DIR")
    if (link := _link_to(folder, name)) and link != path:
        raise CourseError(f"{link} is a symbolic link, and nothing is written through one.")

    if path.exists() and _for_any_server(mine := _read(path)) != files[name]:
        copies = (path.with_name(f"{path.stem}_my_copy_{n}.ipynb") for n in count(1))
        copy = next(copy for copy in copies if not os.path.lexists(copy))
        with storage.replacing(copy, like=path) as partial:
            partial.write_bytes(mine)
        message += f" Your version is beside it, as {copy.name}."
    _hand_out(path, files[name])
    lay_out(folder)  # a newer lesson needs its newer pictures
    return message


def short_name(name: str) -> str:
    """What `course reset` calls a notebook.

    >>> short_name("notebooks/exercises/02_word_embeddings.ipynb")
    'exercises/02'
    """
    return name.removeprefix("notebooks/").partition("_")[0]


def _notebook_named(lesson: str, names: list[str]) -> str:
    wanted = re.sub(r"\b(\d)(?!\d)", r"0\1", short_name(lesson.removesuffix(".ipynb")))
    for name in names:
        if name.endswith(".ipynb") and short_name(name) == wanted:
            return name
    raise CourseError(f"There is no lesson {lesson!r}. Give its number, as in 02 or exercises/02.")


def _is_the_original(folder: Path) -> bool:
    return folder.resolve() == storage.course_folder().resolve()


def _link_to(folder: Path, name: str) -> Path | None:
    """The first symbolic link on the way from the learner's folder to one of its files."""
    steps = [*reversed(Path(name).parents[:-1]), Path(name)]
    return next((folder / step for step in steps if (folder / step).is_symlink()), None)


def _prefix() -> bytes:
    """Under JupyterHub, a link such as Present must lead to the learner's own server."""
    return b"](" + os.environ.get("JUPYTERHUB_SERVICE_PREFIX", "/").encode()


def for_this_server(content: bytes) -> bytes:
    return content.replace(b"](/", _prefix())


def _for_any_server(content: bytes) -> bytes:
    return content.replace(_prefix(), b"](/")


def _hand_out(path: Path, content: bytes) -> None:
    with storage.replacing(path) as partial:
        partial.write_bytes(for_this_server(content))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CourseError(f"Could not read {path}: {error.strerror}.") from error


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}  # files are then compared with the originals directly


def _write_record(folder: Path, record: dict[str, str]) -> None:
    if record != _read_record(folder):
        with storage.replacing(folder / RECORD) as partial:
            partial.write_text(json.dumps(record, indent=1), encoding="utf-8")
