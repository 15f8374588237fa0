"""The folder of a search index. docs/search.md describes its format."""

import json
import os
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pandas as pd
from filelock import FileLock, Timeout
from scipy import sparse

from course_utils import storage
from course_utils.errors import CourseError

FORMAT, VERSION = "course_utils search index", 1
DAMAGE = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile)


@contextmanager
def building(folder: str | Path) -> Iterator[Path]:
    """The folder, made private and locked. It must be new, empty, or an index already."""
    home = Path(os.path.expanduser(folder))
    try:
        home.mkdir(0o700, parents=True, exist_ok=True)
        storage.sweep(home)
        if any(path.name != ".DS_Store" for path in home.iterdir()):
            _about(home)
        else:
            _write_about(home, {})
        home.chmod(0o700)  # the texts may be private
        with FileLock(home / ".lock", timeout=0):
            yield home
    except Timeout:
        raise CourseError(f"Another kernel is building the index in {home}. Wait for it.") from None
    except OSError as error:
        raise CourseError(
            f"Could not write the index in {home}: {error.strerror or error}."
        ) from error


def known_vectors(home: Path) -> dict[str, np.ndarray]:
    """The vectors of the last index and of any builds that were cut short, by their keys."""
    known: dict[str, np.ndarray] = {}
    for path in [*home.glob("build-*/vectors.npz"), *home.glob("pending-*.npz")]:
        with suppress(*DAMAGE), np.load(path) as stored:  # what is damaged is encoded again
            known.update(zip(stored["keys"].tolist(), stored["vectors"]))
    return known


def keep_vectors(home: Path, keys: Sequence[str], vectors: np.ndarray) -> None:
    with (
        storage.replacing(home / f"pending-{uuid4().hex}.npz") as partial,
        open(partial, "wb") as file,
    ):
        np.savez(file, keys=keys, vectors=vectors)


def save(
    home: Path,
    about: dict[str, str],
    passages: pd.DataFrame,
    keys: Sequence[str],
    vectors: np.ndarray,
    terms: dict[str, int],
    weights: sparse.csr_array,
) -> None:
    """Write a new build beside the last, and only then point index.json at it."""
    (build := home / f"build-{uuid4().hex}").mkdir(0o700)
    try:
        mixed = passages.columns[passages.dtypes == "object"]  # Parquet wants one type in a column
        passages.astype(dict.fromkeys(mixed, "str")).to_parquet(build / "passages.parquet")
        np.savez(build / "vectors.npz", keys=keys, vectors=vectors)
        sparse.save_npz(build / "bm25.npz", weights, compressed=False)
        (build / "terms.json").write_text(json.dumps(list(terms)))
        for path in build.iterdir():
            path.chmod(0o600)
        _write_about(home, about | {"build": build.name})
    finally:
        for path in home.glob("build-" + "?" * 32):
            if path.name != _about(home).get("build"):
                storage.remove(path)
    for path in home.glob("pending-*.npz"):
        storage.remove(path)


def read(folder: str | Path) -> tuple[Any, ...]:
    """What index.json says, the passages, their vectors, the terms, and their weights."""
    about = _about(home := Path(os.path.expanduser(folder)))
    if "build" not in about:
        raise CourseError(f"The index in {home} was never finished. Build it again to carry on.")
    try:
        build = home / Path(about["build"]).name
        terms = {
            term: row for row, term in enumerate(json.loads((build / "terms.json").read_bytes()))
        }
        with np.load(build / "vectors.npz") as stored:
            vectors = stored["vectors"]
        passages = pd.read_parquet(build / "passages.parquet")
        return about, passages, vectors, terms, sparse.load_npz(build / "bm25.npz")
    except DAMAGE as error:
        raise CourseError(f"The index in {home} is damaged ({error}). Build it again.") from error


def _about(home: Path) -> dict[str, Any]:
    about: dict[str, Any] = {}
    with suppress(OSError, ValueError, TypeError):
        about = dict(json.loads((home / "index.json").read_bytes()))
    if about.get("format") != FORMAT:
        raise CourseError(
            f"{home} is not a search index. To build one, name a new or empty folder."
        )
    if about.get("version") != VERSION:
        raise CourseError(f"The index in {home} is from a newer course. Upgrade yours to open it.")
    return about


def _write_about(home: Path, about: dict[str, str]) -> None:
    with storage.replacing(home / "index.json") as partial:
        partial.chmod(0o600)
        partial.write_text(json.dumps({"format": FORMAT, "version": VERSION} | about, indent=1))
