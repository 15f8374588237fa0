"""Where data lives: the COURSE_DATA search path, and writes that appear whole or not at all."""

import errno
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import resources
from pathlib import Path
from uuid import uuid4

import platformdirs
import psutil
from filelock import FileLock, Timeout

from course_utils.errors import CourseError

PREPARED = "prepared"  # keeps what we write apart from the user's own files in the same folder


def folders() -> list[Path]:
    """The folders named in COURSE_DATA, then the user's cache."""
    named = os.environ.get("COURSE_DATA", "").split(os.pathsep)
    chosen = [Path(folder).expanduser().absolute() for folder in named if folder]
    return [*chosen, platformdirs.user_cache_path("course_utils")]


def find(name: str) -> Path | None:
    """The first file or folder of this name on the search path."""
    return next((folder / name for folder in folders() if os.path.exists(folder / name)), None)


def find_prepared(name: str) -> Path | None:
    """The folder that `prepare` made under this name, if there is one."""
    return find(f"{PREPARED}/{name}")


def writable_folder() -> Path:
    """Where new data goes: the first folder on the search path that we can write to."""
    for folder in folders():
        try:  # only trying tells: Windows calls its read-only folders writable
            (trial := _partial(folder / PREPARED / uuid4().hex)).mkdir(parents=True)
            trial.rmdir()
            return folder / PREPARED
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise _cannot_write(folder, error) from error
    raise CourseError(
        f"None of the data folders can be written to: {', '.join(map(str, folders()))}. "
        "Set COURSE_DATA to a folder of your own."
    )


def prepare(
    name: str, fill: Callable[[Path], object], waiting: Callable[[], object] = lambda: None
) -> Path:
    """The prepared folder `name`. If it is missing, `fill(empty_folder)` makes it first.

    The folder gets its name only when it is complete, and only one process fills it. Any other
    calls `waiting` now and then until it is done.
    """
    while not (found := find_prepared(name)):
        home = writable_folder()
        partial = _partial(home / name)
        try:
            with FileLock(_lock(home / name), timeout=0.3):
                if not find_prepared(name):  # another process may have just finished
                    sweep(home)
                    remove(partial)
                    try:
                        partial.mkdir()
                        fill(partial)
                        partial.rename(home / name)
                    finally:
                        remove(partial)
        except Timeout:
            waiting()
        except OSError as error:
            raise _cannot_write(home, error) from error
    return found


@contextmanager
def replacing(path: Path, like: Path | None = None) -> Iterator[Path]:
    """A temporary file to write to, which takes the place of `path` once it is complete.

    It has the permissions of the file that it replaces, or of `like`, from the start.
    """
    partial, like = _partial(path), like or path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        sweep(path.parent)
        remove(partial)
        partial.touch(0o600 if like.exists() else 0o666, exist_ok=False)
        yield partial
        if like.exists():
            shutil.copymode(like, partial)
        partial.replace(path)
    except OSError as error:
        raise CourseError(f"Could not write {path}: {error.strerror}.") from error
    finally:
        remove(partial)


def sweep(folder: Path) -> None:
    """Remove what processes were writing here when they were killed."""
    for path in folder.glob(".*.partial"):
        writer = re.search(r"\.(\d{1,9})\.partial$", path.name)
        if writer and not psutil.pid_exists(int(writer[1])):
            remove(path)


def remove(path: Path) -> None:
    """Delete a file or a folder, as far as we may."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def discard(prepared: Path) -> None:
    """Delete a folder that `prepare` made, and its lock."""
    remove(prepared)
    remove(_lock(prepared))


def size(folder: Path) -> int:
    """The bytes of all the files in a folder."""
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def damaged(folder: Path) -> CourseError:
    """The error for a prepared folder that no longer opens."""
    return CourseError(f"The data in {folder} is damaged. Delete that folder and try again.")


def course_folder() -> Path:
    """The folder with notebooks/, images/ and data/: inside the wheel, or else the checkout."""
    package = Path(__file__).parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def in_gensim(name: str) -> Path:
    """One of the small test sets that are installed with gensim."""
    return Path(str(resources.files("gensim") / "test" / "test_data" / name))


def _lock(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.partial")


def _cannot_write(folder: Path, error: OSError) -> CourseError:
    cause = "the disk is full" if error.errno == errno.ENOSPC else error
    return CourseError(
        f"Could not store data in {folder}: {cause}. "
        "Free some space, or set COURSE_DATA to another folder, and try again."
    )
