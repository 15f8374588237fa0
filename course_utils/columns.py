"""Find a table's header, and its columns of texts and labels. When in doubt, ask."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from statistics import fmean
from typing import Literal

import pandas as pd

from course_utils import formats
from course_utils.errors import CourseError, warn
from course_utils.tables import unique
from course_utils.text import UNSPACED

TEXT_NAMES = {"text", "review", "sentence", "document", "content", "body", "message", "tweet"}
LABEL_NAMES = {"label", "sentiment", "category", "class", "topic", "target", "polarity"}
USUAL_NAMES = TEXT_NAMES | LABEL_NAMES | {"id", "comment", "note", "answer", "response", "feedback"}
SAMPLE = 1000  # rows that are enough to tell what a column holds
DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+.{0,30}")
SURVEY_HEADER = re.compile(r'\{"ImportId"|Open-Ended Response$')  # Qualtrics, SurveyMonkey


def to_table(
    rows: formats.Rows, path: Path, header: int | None, asked: Sequence[str]
) -> pd.DataFrame:
    """The rows under their header, which is on line `header`: 0 for none, None to find it."""
    rows = {line: cells for line, cells in rows.items() if any(map(str.strip, cells))}
    if not rows:
        return pd.DataFrame()
    formats.require_table(len(rows), max(map(len, rows.values())), path)
    header = _header_line(rows, path, asked) if header is None else header
    if header and header not in rows:
        raise CourseError(f"{path} has no row that starts on line {header}. Lines count from 1.")
    names = rows[header] if header else [""] * len(next(iter(rows.values())))
    if titles := sum(line < header for line in rows):
        warn(f"{path.name}: left out {titles} title row(s) above the header on line {header}.")
    body = {line: cells for line, cells in rows.items() if line > header}
    again = [line for line, cells in body.items() if cells == names]
    for line in islice(body, 2 if header else 0):  # survey programs write up to three header rows
        if not _continues_header(names, body[line], islice(body.values(), SAMPLE)):
            break
        again.append(line)
    if again:
        warn(
            f"{path.name}: left out {len(set(again))} row(s) that repeat the header, "
            f"the first at line {min(again)}."
        )
    for line in set(again):
        del body[line]
    needed = max((i for i, name in enumerate(names, 1) if name), default=len(names))
    for line, cells in body.items():
        if len(cells) < needed or any(cells[len(names) :]):
            raise CourseError(
                f"{path}, line {line} has {len(cells)} field(s), but the first row has "
                f"{len(names)}. A text with the separator in it must be in quotes."
            )
    table = pd.DataFrame(body.values(), list(body), dtype=str).reindex(columns=range(len(names)))
    is_used = [
        bool(name.strip()) or table[i].fillna("").ne("").any() for i, name in enumerate(names)
    ]
    return table.set_axis(unique(names), axis=1).loc[:, is_used]


def _continues_header(names: list[str], row: list[str], body: Iterable[list[str]]) -> bool:
    """Whether a row spells out a column's name, as "Start Date" does under "StartDate"."""
    return any(map(SURVEY_HEADER.match, row)) or any(
        _key(name) == _key(cell) != "" and values.count(cell) == 1
        for name, cell, values in zip(names, row, zip_longest(*body))
    )


def _header_line(rows: formats.Rows, path: Path, asked: Sequence[str]) -> int:
    lines, sample = list(islice(rows, SAMPLE)), list(islice(rows.values(), SAMPLE))
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in sample]
    usual = Counter(filled).most_common(1)[0][0]
    for i in range(min(20, len(sample))):
        is_under_titles = filled[i] > max(filled[:i], default=0)
        named = names_in(sample[i:], asked)
        if named > 1 or named and is_under_titles:
            return lines[i]
    first_full = next(i for i, n in enumerate(filled) if n > usual / 2)
    if first_full and (signs := evidence(sample[first_full:]))[0] > signs[1] + 1:
        return lines[first_full]
    as_names, as_data = evidence(sample)
    if as_names > as_data or not as_data:
        return lines[0]
    if as_data > 1 >= as_names:
        return 0
    shown = "".join(f"  line {line}: {str(rows[line]):.150}\n" for line in lines[:3])
    raise CourseError(
        f"Is the first row of {path.name} a header, or data?\n{shown}"
        f"If it is a header: read_corpus({str(path)!r}, header={lines[0]})\n"
        f"If it is data:     read_corpus({str(path)!r}, header=False)"
    )


def names_in(rows: list[list[str]], asked: Sequence[str]) -> int:
    """How many cells of the first row are known names of columns, and not values in them."""
    known, below = USUAL_NAMES | set(map(_key, asked)), [row for row in rows if row != rows[0]]
    cells = [(i, cell) for i, cell in enumerate(rows[0]) if _key(cell) in known]
    return sum(not any(row[i : i + 1] == [cell] for row in below) for i, cell in cells)


def evidence(rows: list[list[str]]) -> tuple[int, int]:
    """Points for the first row being names, and for its being data. 1 is a hint, 2 is plain."""
    as_names = as_data = 0
    numbers = [int(cell) for cell in rows[0] if re.fullmatch(r"\d{1,9}", cell)]
    is_series = len(numbers) >= min(3, max(2, len(rows[0])))  # columns that are named 1, 2, 3
    counts_up = is_series and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if len(rows[0]) == 1 and rows[0] in rows[1:]:
        return 1, 1  # a repeated header, or a common answer
    below = ([cell.strip() for cell in row] for row in rows if row != rows[0])
    for cell, *values in zip_longest(map(str.strip, rows[0]), *below, fillvalue=""):
        values = list(filter(None, values))
        if not cell or not values or counts_up and cell.isdecimal():
            continue
        shapes = [re.sub(r"\d+", "9", v) for v in values if re.search(r"\d", v) and _words(v) < 1]
        if cell in values:
            as_data += 2
        elif len(shapes) > len(values) / 2:  # numbers, dates or ids; a year may well be a name
            if not re.search(r"\d", cell) or _words(cell) >= 1:
                as_names += 2
            elif re.sub(r"\d+", "9", cell) in shapes and not re.fullmatch(r"(19|20)\d\d", cell):
                as_data += 2 if DATE.fullmatch(cell) else 1
        elif is_label_like(values):  # many rows with no rare label make a new one unlikely
            as_names += 2 if len(values) >= 20 and min(Counter(values).values()) > 1 else 1
        elif fmean(map(_words, values)) >= 1:
            is_sentence = _words(cell) >= 2 and not cell.endswith(("?", ":", "？", "：", "؟"))
            as_names += not is_sentence
            as_data += is_sentence * (2 if len(cell) > 250 else 1)
    return as_names, as_data


def choose(
    table: pd.DataFrame, path: Path, text: str | None, label: str | Literal[False] | None
) -> tuple[str, str | None]:
    """The names of the text column and of the label column, if there is one."""
    values = {name: _sample(table[name]) for name in table.columns}

    def one_of(names: list[str], role: str, problem: str) -> str:
        if len(names) == 1:
            return names[0]
        shown = "".join(
            f"  {name!r}: {str(values[name][:2]):.100}\n" for name in (names or [*values])[:30]
        )
        likely = names[0] if names else max(values, key=lambda name: wordiness(values[name]))
        also = f"text={text!r}, " if role == "label" else ""
        raise CourseError(
            f"{path.name}: {problem} Choose from:\n{shown}"
            f"For example: read_corpus({str(path)!r}, {also}{role}={likely!r})"
            + ("\nIf there is no label, pass label=False." if also else "")
        )

    def named(wanted: str, role: str) -> str:
        alike = (
            [wanted] if wanted in values else [n for n in values if _key(n) == _key(str(wanted))]
        )
        return one_of(alike, role, f"there is no single column {wanted!r}.")

    label = label and named(label, "label")
    if text is not None:
        text = named(text, "text")
    else:
        others = {name: column for name, column in values.items() if name != label}
        text = one_of(_likely_texts(others), "text", "which column holds the texts?")
    if label is None:
        rest = [name for name in values if name != text and _key(name) != "split"]
        likely = (
            [name for name in rest if _key(name) == "label"]
            or [name for name in rest if _key(name) in LABEL_NAMES]
            or [name for name in rest if is_label_like(values[name])]
        )
        label = one_of(likely, "label", "which column holds the label?") if likely else None
    return text, label or None


def _likely_texts(values: dict[str, list[str]]) -> list[str]:
    """The columns that could hold the texts, the likeliest first."""
    if named := [name for name in values if _key(name) == "text" or len(values) == 1]:
        return named
    scores = {name: wordiness(column) for name, column in values.items()}
    ranked = sorted(filter(scores.__getitem__, scores), key=lambda name: -scores[name])
    is_open = {name: len(set(v)) > min(12, len(v) / 2) for name, v in values.items()}  # not a menu
    wordy = [name for name in ranked if scores[name] >= 0.75]
    likely = [name for name in wordy if is_open[name]]
    likely = likely or [name for name in ranked if is_open[name] or name in wordy] or ranked
    if likely and _key(likely[0]) in TEXT_NAMES:
        return likely[:1]
    return [name for name in likely if scores[name] >= min(2, scores[likely[0]] / 5)]


def is_label_like(values: Sequence[str]) -> bool:
    """Whether a column has a few values that recur, and they are not dates."""
    most = min(50, len(values) // 2 + 1, len(values) - 1)
    return 2 <= len(set(values)) <= most and not DATE.fullmatch(values[0])


def wordiness(values: list[str]) -> float:
    """How much like sentences a column's different values are."""
    return fmean(map(_words, set(values))) if values else 0


def _words(value: str) -> float:
    """Roughly the words after the first. A name counts for little, a date or an id for nothing."""
    value = value[:300]
    unspaced = len(UNSPACED.findall(value))
    words = [
        word
        for word in value.split()
        if re.search(r"[^\W\d]", word) and not re.search(r"[\d@_]|://", word)
    ]
    if not unspaced and (not words or DATE.fullmatch(value) and len(words) < 3):
        return 0
    return max(
        0.25, sum(not word[0].isupper() for word in words[1:]), len(words) - 3, (unspaced - 3) / 2
    )


def _sample(column: pd.Series) -> list[str]:
    """Filled cells from all through a column, which may be sorted by its label."""
    filled = column[column.notna()]
    filled = filled[filled != ""] if filled.dtype == "str" else filled
    spread = filled.iloc[:: len(filled) // SAMPLE | 1]
    return [str(value).strip() for value in spread if pd.api.types.is_scalar(value)]


def _key(name: str) -> str:
    return "".join(name.split()).casefold()
