"""From a file's bytes to a table, whose index is the line on which each row starts."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from typing import Any

import chardet
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from course_utils import files
from course_utils.errors import CourseError, warn

MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_NESTING = 2**30, 50_000_000, 10_000, 50
MAX_LINES = MAX_LINE = 10_000_000
Rows = dict[int, list[str]]  # the cells of each line, any header among them
INTRODUCTION = re.compile(r"(?i)read ?me|about|intro\w*|instructions?|cover|info\w*")


def decode(content: bytes, path: Path, encoding: str | None) -> tuple[str, str]:
    """The text, with \\n for every line ending, and the name of its encoding."""
    if not encoding and b"\0" not in content:
        # A file with more UTF-8 letters than stray bytes is UTF-8, and a stray byte is an error.
        valid = content.decode(errors="ignore")
        letters = len(valid) - len(valid.encode("ascii", "ignore"))
        encoding = "utf-8" if letters >= len(content) - len(valid.encode()) else None
    encoding = (
        encoding
        or chardet.detect(content, max_bytes=len(content), prefer_superset=True)["encoding"]
    )
    if not encoding:
        raise CourseError(
            f"{path} is not a text file. If it is one, say how it is coded: encoding=."
        )
    try:
        text = content.decode(encoding)
    except LookupError:
        raise CourseError(f"There is no encoding {encoding!r}. Try 'utf-8' or 'cp1252'.") from None
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise CourseError(
            f"{path}, line {line}: not valid {encoding}. Mend that line, or try another encoding=."
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding


def lines_of(text: str, path: Path) -> list[str]:
    """Split at newlines only: str.splitlines would also cut at characters found inside texts."""
    require_at_most(text.count("\n"), MAX_LINES, "lines", path)
    lines = text.removesuffix("\n").split("\n")
    longest = max(lines, key=len)
    require_at_most(
        len(longest), MAX_LINE, "characters", f"{path}, line {lines.index(longest) + 1}"
    )
    return lines


def sniff(lines: list[str]) -> tuple[float, str, list[list[str]]]:
    """The largest share of rows that a separator gives one width, that separator, and its rows."""
    lines = [re.sub(r'\\"(?![\t"]|$)', "", line[:100_000]) for line in lines]  # Kaggle's quotes
    best: tuple[float, str, list[list[str]]] = (0, "", [])
    for separator, quote in product("\t;|,", ['"', None]):
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=separator, quotechar=quote)
            rows = list(islice(filter(None, reader), 200))
            widths = Counter(map(len, rows))
            usual = max(widths, key=lambda width: (widths[width], width), default=1)
            if usual > 1 and (widths[usual] / len(rows), len(rows)) > (best[0], len(best[2])):
                best = widths[usual] / len(rows), separator, rows
    return best


def from_delimited(lines: list[str], separator: str, path: Path) -> Rows:
    """CSV or TSV, in the first way of quoting that fits. No separator means one column."""
    kaggle = (re.sub(r'\\"(?!\t|$)', '""', line) for line in lines)  # \" stands for a quote
    dialects: list[Any] = [(lines, csv.QUOTE_MINIMAL), (kaggle, csv.QUOTE_MINIMAL)]
    # Other separators often come with no quoting. Then each line is a row, whatever quotes it has.
    counts = {line.count(separator) for line in lines if line} if separator not in "," else set()
    is_even = len(counts) == 1 and counts != {0}
    dialects += [(lines, csv.QUOTE_NONE)] if is_even or separator == "\t" else []
    is_spaced = bool(separator) and 0 < lines[0].count(separator) == lines[0].count(f"{separator} ")
    usual_limit, faults = csv.field_size_limit(MAX_LINE), []
    try:
        for source, quoting in dialects:
            ended = (line + "\n" for line in source)
            reader = csv.reader(
                ended,
                delimiter=separator or "\x1f",
                quoting=quoting,
                strict=True,
                skipinitialspace=is_spaced,
            )
            rows, line = {}, 1
            try:
                for cells in reader:
                    rows[line], line = cells, reader.line_num + 1
                if not is_even or len(rows) == len(lines):
                    return rows
            except csv.Error as error:
                faults.append((line, str(error).replace("\x1f", "\\n")))
    finally:
        csv.field_size_limit(usual_limit)
    raise CourseError(
        f"{path}, line {max(faults)[0]}: a quotation mark is out of place or never closed "
        f'({max(faults)[1]}). Put the whole text in quotes, and write each quote inside it as "".'
    )


def from_json(lines: list[str], path: Path) -> pd.DataFrame:
    """One record on each line, or one array of records or strings, which an object may wrap."""

    def parse(text: str, first: int) -> Any:
        try:
            return _sound(json.loads(text), MAX_NESTING, path)
        except RecursionError:
            raise CourseError(
                f"{path}, line {first} is nested past {MAX_NESTING} levels."
            ) from None
        except ValueError as error:
            line = first + getattr(error, "lineno", 1) - 1
            raise CourseError(f"{path}, line {line} is not valid JSON.") from None

    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    if len(filled) > 1 and re.fullmatch(r'\s*(\{.*\}|".*")\s*', next(iter(filled.values()))):
        records = {number: parse(line, number) for number, line in filled.items()}
    else:
        whole = parse("\n".join(lines), 1)
        if isinstance(whole, dict):
            arrays = [v for v in whole.values() if v and isinstance(v, list)]
            wrapped = [array for array in arrays if isinstance(array[0], dict)] or arrays
            if len(wrapped) != 1 and all(isinstance(v, dict | list) for v in whole.values()):
                require_table(sum(map(len, whole.values())), 1, path)  # it holds whole columns
                whole = pd.DataFrame(
                    {name: pd.Series(v, dtype=object) for name, v in whole.items()}
                ).to_dict("records")
            elif len(wrapped) == 1 and not isinstance(whole.get("text"), str):
                whole = wrapped[0]
        records = dict(enumerate(whole if isinstance(whole, list) else [whole], 1))
    rows = [record if isinstance(record, dict) else {"text": record} for record in records.values()]
    require_table(len(rows), len(set().union(*rows)), path)
    return pd.DataFrame(rows, list(records), dtype=object)


def _sound(value: Any, depth: int, path: Path) -> Any:
    """The value, not nested too deeply, and without the halves of emoji that some programs cut."""
    if depth < 0:
        raise RecursionError
    if isinstance(value, dict):
        return {_sound(k, 0, path): _sound(v, depth - 1, path) for k, v in value.items()}
    if isinstance(value, list):
        return [_sound(item, depth - 1, path) for item in value]
    if isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
        value = re.sub("[\ud800-\udfff]", "\ufffd", value)
        warn(f"{path.name}: half of a character became \ufffd in {value!r:.40}.")
    return value


def from_parquet(content: bytes, path: Path) -> pd.DataFrame:
    with files.named_failure(path, pa.ArrowException):
        file, batches, size = pq.ParquetFile(pa.BufferReader(content)), [], 0
        require_table(file.metadata.num_rows, file.metadata.num_columns, path)
        for batch in file.iter_batches(1024):  # repeated texts are stored once, so count as we go
            files.require_size(path, size := size + batch.nbytes, MAX_BYTES)
            batch.validate(full=True)
            batches.append(batch)
        stored = pa.Table.from_batches(batches, file.schema_arrow)
        table = stored.to_pandas(ignore_metadata=True, integer_object_nulls=True)
    return table.set_axis(table.index + 1)


def from_workbook(content: bytes, path: Path, sheet: str | None) -> Rows:
    """One sheet, with its cells as Excel shows them."""
    with files.named_failure(path, Exception):  # zip, XML and spreadsheet errors share no class
        archive = zipfile.ZipFile(io.BytesIO(content))
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
        for xml in parts.values():  # one far-off cell would have a vast rectangle filled in
            if places := re.findall(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', xml):
                last = max({column for column, _ in places}, key=lambda name: (len(name), name))
                width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(last)))
                require_table(max(int(row) for _, row in places), width, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        chosen = book.get_sheet_by_name(_sheet_name(book, path, sheet), load_merged_cells=True)
        grid = [list(map(as_text, row)) for row in chosen.to_python(skip_empty_area=False)]
        if re.search(rb'formatCode="00+"', parts.get("xl/styles.xml", b"")):
            from openpyxl import load_workbook  # slower, but it knows that 7 is shown as 007

            for cells, row in zip(
                load_workbook(io.BytesIO(content), data_only=True)[chosen.name], grid
            ):
                for i, cell in enumerate(cells[: len(row)]):
                    if cell.data_type == "n" and row[i] and re.fullmatch("0+", cell.number_format):
                        row[i] = row[i].zfill(len(cell.number_format))
        for (top, left), (bottom, _) in chosen.merged_cell_ranges or []:
            for row in grid[top + 1 : bottom + 1]:
                row[left : left + 1] = grid[top][left : left + 1]
    return dict(enumerate(grid, 1))


def _sheet_name(book: CalamineWorkbook, path: Path, asked: str | None) -> str:
    """The only visible sheet that is more than an introduction."""
    if asked in book.sheet_names:
        return str(asked)
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible)
    filled = [sheet for sheet in sheets if sheet.height]
    tables = [
        s for s in filled if (s.width > 1 or s.height > 6) and not INTRODUCTION.fullmatch(s.name)
    ]
    names = [sheet.name for sheet in tables or filled] or book.sheet_names
    if asked is not None or len(names) > 1:
        raise CourseError(
            f"Which sheet of {path.name} holds the texts? It has {book.sheet_names}. "
            f"Name one, as in: read_corpus({str(path)!r}, sheet={names[0]!r})"
        )
    if len(filled) > 1:
        warn(f"{path.name} has {len(filled)} sheets. Only {names[0]!r} was read.")
    return names[0]


def as_text(cell: Any) -> str:
    """A value as a spreadsheet shows it, where the label 1 is stored as 1.0."""
    whole = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
    return str(whole).replace("\r\n", "\n").replace("\r", "\n")


def require_table(rows: int, columns: int, path: Path) -> None:
    require_at_most(rows * columns, MAX_CELLS, "cells", path)
    require_at_most(columns, MAX_COLUMNS, "columns", path)


def require_at_most(count: int, limit: int, things: str, where: object) -> None:
    if count > limit:
        raise CourseError(f"{where} has {count:,} {things}, past the limit of {limit:,}.")
