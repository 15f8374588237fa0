"""Open a user's file for reading, whether it is plain or compressed."""

import bz2
import gzip
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from course_utils.errors import CourseError

CHUNK = 2**23
MAX_EXPANSION = 200  # text and vectors pack 2 to 10 times; far more is a decompression bomb
PACKINGS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
# What a system or an editor leaves beside the data, and what a publisher says about it.
HIDDEN = re.compile(r"(?i)(^|/)(\.(?!/)|__macosx|~\$|thumbs\.db|desktop\.ini)")
PAPERWORK = re.compile(r"(?i)(^|/)((readme|licen[cs]e)(\.\w+)?|meta\.json)$")


def existing(path: str | os.PathLike[str]) -> Path:
    """The path of a file or folder that is there."""
    if not isinstance(path, str | os.PathLike) or path == "":
        raise CourseError(f"Expected the path of a file, not {path!r:.60}.")
    path = Path(os.path.expanduser(path))
    if not (os.path.isfile(path) or os.path.isdir(path)):
        raise CourseError(
            f"There is no file or folder {path}. A relative path starts at {Path.cwd()}."
        )
    return path


@contextmanager
def unpacked(path: Path, max_bytes: int) -> Iterator[tuple[str, Iterator[bytes]]]:
    """The name of the file inside any packing, and its content in chunks."""
    with ExitStack() as stack:
        with named_failure(path):
            file: Any = stack.enter_context(open(path, "rb"))
            name, magic, size = path.name, file.peek(8)[:8], path.stat().st_size
            allowed = min(max_bytes, size * MAX_EXPANSION + 8 * CHUNK)
            for signature, opener in PACKINGS.items():
                if re.match(signature, magic):
                    name, file = re.sub(r"(?i)\.(gz|bz2|xz)$", "", name), opener(file)
            if magic.startswith(b"PK\x03\x04"):
                archive = zipfile.ZipFile(file)
                if "[Content_Types].xml" in archive.namelist():  # Office files are zips inside
                    size = sum(member.file_size for member in archive.infolist())
                    file.seek(0)
                else:
                    member = _only_member(archive, path)
                    name, size, file = member.filename, member.file_size, archive.open(member)
        require_size(path, size, allowed)

        def chunks() -> Iterator[bytes]:
            total = 0
            with named_failure(path):
                while chunk := file.read(CHUNK):
                    total += len(chunk)
                    require_size(path, total, allowed)
                    yield chunk

        yield name, chunks()


def require_size(path: Path, size: int, allowed: int) -> None:
    """Refuse content that is past the limit."""
    if size > allowed:
        raise CourseError(
            f"{path} holds more than {allowed / 2**20:,.0f} MB once unpacked, "
            "which is the limit for such a file. Use a part of it."
        )


def _only_member(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    names = [n for n in archive.namelist() if not (HIDDEN.search(n) or PAPERWORK.search(n))]
    if len(names := [name for name in names if not name.endswith("/")]) != 1:
        raise CourseError(
            f"{path} is a zip of {len(names)} files ({', '.join(names[:8])}). "
            "Unzip it, and give the path of the file or folder that you want."
        )
    return archive.getinfo(names[0])


@contextmanager
def named_failure(path: Path, *others: type[Exception]) -> Iterator[None]:
    """Turn a failure to read `path` into a CourseError that says why."""
    usual = (
        OSError,
        EOFError,
        ValueError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
    )
    faults: tuple[type[Exception], ...] = (*usual, *others)
    try:
        yield
    except CourseError:
        raise
    except PermissionError as error:
        raise CourseError(f"{path} may not be read. Is it open in another program?") from error
    except faults as error:
        raise CourseError(
            f"{path} is damaged, cut short or locked with a password ({error}). Get a fresh copy."
        ) from error
