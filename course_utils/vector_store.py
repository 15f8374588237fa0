"""The fast copy of a vector file: a matrix that is memory-mapped, and its words as JSON."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from itertools import compress, count
from pathlib import Path
from typing import BinaryIO

import numpy as np

from course_utils import files, storage, vector_formats
from course_utils.errors import CourseError, warn

MAX_BYTES = 16 * 2**30
CACHE_BYTES = 5 * 10**9  # for the copies of a user's files; the one in use always stays


def load(path: Path, limit: int | None) -> tuple[list[str], np.ndarray]:
    """The words and the matrix of a user's file. Only a whole file gets a fast copy."""
    if limit:
        with files.named_failure(path), tempfile.TemporaryDirectory() as folder:
            convert(path, Path(folder), limit)
            return read(Path(folder), mapped=False)

    def fill(folder: Path) -> None:
        folder.chmod(0o700)  # the original may be private
        convert(path, folder)
        (folder / "source").write_bytes(os.fsencode(path.resolve()))
        for file in folder.iterdir():
            file.chmod(0o600)
        _make_room(folder)

    # Named for the content, so that it is never stale, and one copy serves any name.
    digest = hashlib.sha256(os.fsencode(Path.home()))  # nobody else could read this user's
    with files.named_failure(path), open(path, "rb") as file:
        files.require_size(path, path.stat().st_size, MAX_BYTES)
        name = hashlib.file_digest(file, lambda: digest).hexdigest()[:32]
    copy = storage.prepare(f"vectors-{name}", fill)
    with suppress(OSError):
        os.utime(copy)  # marks it as recently used
    return read(copy)


def _make_room(new: Path) -> None:
    """Remove the copies of files that have changed or gone, and then the longest unused."""
    total = storage.size(new)
    for copy in sorted(new.parent.glob("vectors-*"), key=os.path.getmtime, reverse=True):
        with suppress(OSError):
            source = (copy / "source").read_bytes()
            if os.path.exists(source) and source != (new / "source").read_bytes():
                total += storage.size(copy)
                if total <= CACHE_BYTES:
                    continue
        storage.discard(copy)


def convert(path: Path, folder: Path, limit: int | None = None) -> None:
    """Write the fast copy, a batch at a time, so that the matrix is never all in memory."""
    kept: dict[bytes, int] = {}  # each word, and the row in the file where it first stands
    repeated: list[bytes] = []
    with files.unpacked(path, MAX_BYTES) as (_, chunks), open(folder / "vectors.npy", "wb") as out:
        _write_header(out, (0, 0))
        for words, rows in vector_formats.parse(chunks, path, limit):
            known = len(kept)
            places = list(map(kept.setdefault, words, count(known + len(repeated))))
            if len(kept) < known + len(words):
                is_new = np.array(places) == np.arange(len(words)) + known + len(repeated)
                repeated += compress(words, ~is_new)
                rows = rows[is_new]
            out.write(np.ascontiguousarray(rows, "<f4").data)
        if not kept:
            raise CourseError(f"{path} holds no vectors.")
        out.seek(0)
        _write_header(out, (len(kept), rows.shape[1]))

    names, notes = _decode(list(kept))
    if repeated:
        first = repeated[0].decode(errors="replace")
        notes.append(
            f"{len(repeated):,} row(s) repeat a word, such as {first!r}; the first is kept."
        )
    index = {"words": names, "warnings": [f"{path.name}: {note}" for note in notes]}
    (folder / "words.json").write_text(json.dumps(index), encoding="utf-8")


def read(folder: Path, mapped: bool = True) -> tuple[list[str], np.ndarray]:
    """The words and the matrix. Processes share the matrix's memory until one writes to it."""
    try:
        index = json.loads((folder / "words.json").read_bytes())
        matrix = np.asarray(np.load(folder / "vectors.npy", mmap_mode="c" if mapped else None))
    except (OSError, ValueError, EOFError) as error:
        raise storage.damaged(folder) from error
    for message in index["warnings"]:
        warn(message)
    return index["words"], matrix


def _decode(words: list[bytes]) -> tuple[list[str], list[str]]:
    """The words as text, all different, and a note if some were not UTF-8."""
    names = [word.decode(errors="replace") for word in words]
    broken = [
        row for row, name in enumerate(names) if "\ufffd" in name and name.encode() != words[row]
    ]
    if not broken:
        return names, []
    taken = {name for name, word in zip(names, words) if name.encode() == word}
    for row in broken:
        if names[row] in taken:  # two words that differ only in their bad bytes both stay
            names[row] = words[row].decode(errors="backslashreplace")
        taken.add(names[row])
    return names, [f"{len(broken):,} word(s) are not valid UTF-8, such as {names[broken[0]]!r}."]


def _write_header(out: BinaryIO, shape: tuple[int, int]) -> None:
    # NumPy pads this header to 128 bytes whatever the shape, so it can be rewritten in place.
    header = {"descr": "<f4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(out, header)
