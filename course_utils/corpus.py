"""Read a user's corpus: from a path to bytes, to a table, to its texts and labels."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pandas as pd

from course_utils import columns, documents, folders, formats, tables
from course_utils.errors import CourseError, require_count, warn

TABLES = (".csv", ".tsv", ".tab")
SAVE_AS = {
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], ".xlsx or CSV"),
    **dict.fromkeys(
        [".doc", ".odt", ".rtf", ".pages", ".pptx", ".tex"], ".docx, PDF or plain text"
    ),
    **dict.fromkeys([".pkl", ".pickle", ".feather", ".db", ".sqlite"], "CSV or Parquet"),
}
CODE_ENDINGS = (
    ".xml .js .ts .py .r .c .cpp .java .sh .css .sql .yaml .yml .toml .ipynb .srt .vtt".split()
)
CODE_LINE = re.compile(
    r"</?[a-zA-Z?!].*>$|\{?\\\w+|"
    r".*([{}]|\);)$|(def|class) \w+.*:$|import [\w.]+( as \w+)?$|[\w. ]{1,40} = "
)


def read(
    path: Path,
    text: str | None = None,
    label: str | Literal[False] | None = None,
    encoding: str | None = None,
    header: int | Literal[False] | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """What `datasets.read_corpus` returns."""
    if header is not None and header is not False:
        require_count("header", header)
    encodings: set[str] = set()
    if path.is_dir():
        table = folders.read(path, encoding, encodings)
    else:
        asked = [str(name) for name in (text, label) if name]
        table = _file(path, encoding, encodings, header, sheet, asked)
    if guessed := sorted(name for name in encodings if not encoding and "utf" not in name.lower()):
        warn(
            f"{path.name} is not UTF-8, and was read as {', '.join(guessed)}, which is a guess. "
            "If letters look wrong, give the right one with encoding=."
        )
    if table.empty:
        raise CourseError(f"{path} holds no texts.")
    table.columns = pd.Index(tables.unique(table.columns))
    if table.index.name == "file" and label is None:
        label = "label" if "label" in table else False
    text, label = columns.choose(table, path, text, label)

    result = pd.DataFrame({"text": _as_text(table.pop(text), path).fillna("")})
    if label:  # Unicode can write "é" in two ways, which would make two labels that look the same
        labels = result["text"] if label == text else _as_text(table.pop(label), path)
        result["label"] = labels.str.strip().str.normalize("NFC").replace("", None)
    source = table.index.name or "line"
    *others, source_name = tables.unique(["text", "label", *table.columns, source])[2:]
    result[others], result[source_name] = table.infer_objects(), table.index

    is_empty = result["text"].str.strip() == ""
    if is_empty.all():
        raise CourseError(f"{path} holds no texts: {text!r} is empty in every row.")
    if is_empty.any():
        first = f"{source} {result.index[is_empty][0]}"
        warn(f"{path.name}: left out {is_empty.sum():,} empty text(s), the first at {first}.")
    result = result[~is_empty].reset_index(drop=True)
    if label and (unlabelled := result["label"].isna().sum()):
        warn(f"{path.name}: {unlabelled:,} text(s) have no label. They are kept, with NaN for it.")
    return result


def _file(
    path: Path,
    encoding: str | None,
    encodings: set[str],
    header: int | None,
    sheet: str | None,
    asked: Sequence[str],
) -> pd.DataFrame:
    if (ending := path.suffix.lower()) in SAVE_AS:
        raise CourseError(f"{path}: {ending} files are not read. Save it as {SAVE_AS[ending]}.")
    ending, content = documents.load(path)
    if ending in (".xlsx", ".xlsm"):
        return columns.to_table(formats.from_workbook(content, path, sheet), path, header, asked)
    if ending == ".parquet" or content[:4] == content[-4:] == b"PAR1":
        return formats.from_parquet(content, path)
    is_marked_down = ending in documents.MARKDOWN and re.search(
        rb"(?m)^(#+ |```)|\]\(|\*\*", content
    )
    if ending in documents.ENDINGS or is_marked_down:
        pages = documents.pages(ending, content, path, encoding, encodings)
        return pd.DataFrame(pages, pd.Index([path.name] * len(pages), name="file"))

    text, used = formats.decode(content, path, encoding)
    encodings.add(used)
    lines = formats.lines_of(text, path)
    if (
        ending in (".json", ".jsonl", ".ndjson")
        or ending not in CODE_ENDINGS
        and re.match(r'\s*(\[\s*)?\{\s*"', text)
    ):
        return formats.from_json(lines, path)
    if "__label__" in lines[0]:  # fastText
        rows = pd.Series(lines, range(1, len(lines) + 1))
        texts = rows.str.replace(r"__label__\S+[ ,]*", "", regex=True).str.strip()
        return pd.DataFrame(
            {"text": texts, "label": rows.str.findall(r"__label__(\S+)").str.join(" ")}
        )
    start = [line.strip()[:1000] for line in lines[:200] if line.strip()]
    if (
        ending in CODE_ENDINGS
        or ending not in TABLES
        and sum(bool(CODE_LINE.match(line)) for line in start) > 0.4 * len(start)
    ):
        raise CourseError(
            f"{path} holds markup or program code, not texts. Save the texts as CSV or JSON. "
            "A web page is read if its name ends in .html."
        )
    if stated := re.fullmatch(r'(?i)"?sep=(.)"?\1*', lines[0]):  # Excel's own hint
        lines[0] = ""
    separator = stated[1] if stated else _separator(lines, ending, header, asked)
    if separator or ending in TABLES or header:
        return columns.to_table(formats.from_delimited(lines, separator, path), path, header, asked)
    return pd.DataFrame({"text": lines}, range(1, len(lines) + 1), dtype=str)


def _separator(lines: list[str], ending: str, header: int | None, asked: Sequence[str]) -> str:
    """What parts the columns, or "" where commas are only the punctuation of sentences."""
    share, separator, rows = formats.sniff(lines[header - 1 if header else 0 :][: columns.SAMPLE])
    parted = [row for row in rows if len(row) > 1]
    if ending not in TABLES and (share < 0.9 or not any(row[0] for row in parted)):
        return ""  # lines of text, which tabs may indent
    if separator in ("", "\t"):
        return separator
    is_spaced = sum(row[1].startswith(" ") for row in parted) > len(parted) / 2
    ends = [[row[i] for row in parted] for i in (0, -1)]
    # Labels, or ids or dates, at one end of every line are no part of a sentence.
    is_marked = share == 1 and any(
        columns.is_label_like(e) or not columns.wordiness(e[1:] or e) for e in ends
    )
    if len(rows[0]) > 1 and columns.names_in(rows, asked) > is_spaced:
        return separator
    is_table = (not is_spaced or is_marked) if ending in TABLES else (not is_spaced and is_marked)
    return separator if is_table else ""


def _as_text(column: pd.Series, path: Path) -> pd.Series:
    if column.dtype == "str":
        return column
    values = column.astype(object).dropna()
    for line, value in values.items():
        if not pd.api.types.is_scalar(value) or isinstance(value, bytes):
            raise CourseError(
                f"{path}, line {line}: {column.name!r} holds {type(value).__name__} data, not "
                "a text or a label. Choose other columns with text= and label=."
            )
    return column.astype(object).map(formats.as_text, na_action="ignore").astype(str)
