"""A folder of documents, whose subfolders are labels or splits."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from course_utils import documents, files, formats
from course_utils.errors import CourseError, warn

ENDINGS = ("", ".txt", ".text", ".rst", *documents.ENDINGS, *documents.MARKDOWN)
SPLIT = re.compile(r"(?i)(?<![a-z])(train|test|dev|validation|valid|val|eval)(?:ing|set)?(?![a-z])")
# Stanford's aclImdb keeps these beside its reviews, and its unrated reviews in "unsup".
IMDB_EXTRAS = re.compile(r"urls_(pos|neg|unsup)\.txt|imdbEr\.txt|imdb\.vocab|\w+Bow\.feat")
MAX_DEPTH = 20


def read(folder: Path, encoding: str | None, encodings: set[str]) -> pd.DataFrame:
    """A row for each document or page, in the order in which people count: 2 before 10."""
    names = sorted(_walk(folder), key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name))
    wanted = {
        name
        for name in names
        if re.sub(r"^\.\d+$", "", Path(name).suffix.lower()) in ENDINGS
        and not files.PAPERWORK.fullmatch(name)
        and os.path.isfile(folder / name)
    }
    files.require_size(
        folder, sum(os.path.getsize(folder / name) for name in wanted), formats.MAX_BYTES
    )
    rows, left_out, size = [], [], 0
    for name in names:
        path, shown = folder / name, os.fsencode(name).decode(errors="replace")
        try:
            if name not in wanted:
                raise CourseError(f"{path} is not a document. To read a table, give its own path.")
            pages = documents.pages(*documents.load(path), path, encoding, encodings)
            if not pages[0]["text"].strip():
                raise CourseError(f"{path} is empty.")
        except CourseError as error:
            left_out.append(str(error).replace(str(path), shown))
        else:
            rows += [page | {"file": shown} for page in pages]
            files.require_size(
                folder, size := size + sum(len(p["text"]) for p in pages), formats.MAX_BYTES
            )
    report = "".join(f"\n  {reason}" for reason in left_out)
    if not rows:
        raise CourseError(f"{folder} holds no texts.{report}")
    if left_out:
        warn(f"{folder.name}: left out {len(left_out):,} file(s):{report}")
    table = pd.DataFrame(rows).set_index("file")
    table = table.astype({"page": "Int64"}) if "page" in table else table
    return table.assign(**_labels_and_splits(list(table.index)))


def _walk(folder: Path, prefix: str = "") -> Iterator[str]:
    if prefix.count("/") > MAX_DEPTH:
        raise CourseError(f"{folder} has folders nested past {MAX_DEPTH} levels, or a loop.")
    with files.named_failure(folder / prefix):
        entries = list(os.scandir(folder / prefix))
    for entry in entries:
        if not (files.HIDDEN.search(entry.name) or IMDB_EXTRAS.fullmatch(entry.name)):
            name = prefix + entry.name
            yield from _walk(folder, f"{name}/") if os.path.isdir(entry) else [name]


def _labels_and_splits(names: list[str]) -> dict[str, Any]:
    """Each level of subfolders is a split, a label, or one folder that only wraps the others."""
    levels = pd.DataFrame(
        [dict(enumerate(name.split("/")[:-1])) for name in names], range(len(names))
    )
    found: dict[str, Any] = {}
    for depth, level in levels.items():
        splits = {
            name: match[1].lower() for name in set(level.dropna()) if (match := SPLIT.search(name))
        }
        if len(splits) == level.nunique() or {"train", "test"} <= {*splits.values()}:
            found.setdefault("split", level.replace(splits).array)
        elif level.nunique() > 1 or depth == levels.columns[-1]:
            found.setdefault("label", level.mask(level == "unsup").array)
    return found
