"""Hand vectors to other programs."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from course_utils import storage
from course_utils.errors import CourseError

MISSING = "(none)"  # an empty line could be skipped, which would shift every later label
# A spreadsheet runs what follows =. After +, - or @ it runs a call, a link or a sum, but not a word
# or a number. And it removes an opening quotation mark before it looks.
FORMULA = re.compile(r'"|=.|[-+@].*([(|!]|\w\s*[-+*/^&=<>]\s*\w)')


def for_projector(
    vectors: KeyedVectors | np.ndarray,
    folder: str | Path,
    labels: pd.DataFrame | Iterable[Any] | None = None,
) -> None:
    """Write `vectors.tsv` and `metadata.tsv`, the two files that the Embedding Projector loads.

    Word vectors are labelled with their words. A matrix needs `labels`: one for each row, or a
    DataFrame with several columns of them. Tabs and line breaks in a label become spaces, and a
    label that a spreadsheet would run as a formula gets an apostrophe in front.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     for_projector(np.eye(2), folder, ["two\\nlines", "=SUM(A1)"])
    ...     print(Path(folder, "metadata.tsv").read_text(), end="")
    two lines
    '=SUM(A1)
    """
    if isinstance(vectors, KeyedVectors):
        labels = vectors.index_to_key if labels is None else labels
        vectors = vectors.vectors
    matrix = _as_matrix(vectors)
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise CourseError("A matrix needs labels=, a list or a DataFrame with one for each row.")
    is_table = isinstance(labels, pd.DataFrame)
    table = pd.DataFrame(labels if is_table else {"label": pd.Series(list(labels), dtype=object)})
    if table.empty or len(table) != len(matrix):
        count = 0 if table.empty else len(table)
        raise CourseError(f"There are {len(matrix):,} vectors, but {count:,} labels.")

    rows = table.astype(object).to_numpy().tolist()
    if table.shape[1] > 1:  # the Projector expects a header over several columns, and only then
        rows.insert(0, list(table.columns))
    lines = "".join("\t".join(map(_as_cell, row)) + "\n" for row in rows)
    folder = Path(folder).expanduser()
    with (
        storage.replacing(folder / "vectors.tsv") as numbers,
        storage.replacing(folder / "metadata.tsv") as metadata,
    ):
        np.savetxt(numbers, matrix, fmt="%.6g", delimiter="\t")
        metadata.write_bytes(lines.encode(errors="replace"))


def _as_matrix(vectors: Any) -> np.ndarray:
    advice = "Expected KeyedVectors, or a dense matrix of finite numbers with a vector in each row."
    try:
        matrix = np.asarray(vectors, dtype=float)
    except (TypeError, ValueError):
        raise CourseError(f"{advice} Got a {type(vectors).__name__}.") from None
    if matrix.ndim != 2 or not matrix.size or not np.isfinite(matrix).all():
        raise CourseError(advice)
    return matrix


def _as_cell(value: Any) -> str:
    is_missing = pd.api.types.is_scalar(value) and pd.isna(value)
    cell = "" if is_missing else " ".join(str(value).split())
    return (cell if isinstance(value, int | float) else as_text(cell)) or MISSING


def as_text(cell: str) -> str:
    """A text that a spreadsheet would run as a formula gets an apostrophe in front."""
    return f"'{cell}" if FORMULA.match(cell) else cell
