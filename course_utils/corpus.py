"""Read a user's corpus: from a path to bytes, to a table, to its texts and labels."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from course_utils import columns, documents, files, formats, tables
from course_utils.errors import CourseError, require_count, warn

TABLES = (".csv", ".tsv", ".tab")
DOCUMENTS = (".pdf", ".docx", *documents.HTML)
IN_FOLDERS = ("", ".txt", ".text", ".rst", *DOCUMENTS, *documents.MARKDOWN)
SAVE_AS = {
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], ".xlsx or CSV"),
    **dict.fromkeys(
        [".doc", ".odt", ".rtf", ".pages", ".pptx", ".tex"], ".docx, PDF or plain text"
    ),
    **dict.fromkeys([".pkl", ".pickle", ".feather", ".db", ".sqlite"], "CSV or Parquet"),
}
CODE_ENDINGS = ".xml .js .ts .py .r .c .cpp .java .sh .css .sql .yaml .yml .toml .ipynb".split()
CODE_LINE = re.compile(
    r"</?[a-zA-Z?!].*>$|\{?\\\w+|"
    r".*([{}]|\);)$|(def|class) \w+.*:$|import [\w.]+( as \w+)?$|[\w. ]{1,40} = "
)
SPLIT = re.compile(r"(?i)(?<![a-z])(train|test|dev|validation|valid|val|eval)(?:ing|set)?(?![a-z])")
# Stanford's aclImdb keeps these beside its reviews, and its unrated reviews in "unsup".
IMDB_EXTRAS = re.compile(r"urls_(pos|neg|unsup)\.txt|imdbEr\.txt|imdb\.vocab|\w+Bow\.feat")
MAX_DEPTH = 20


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
        table = _folder(path, encoding, encodings)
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
    ending, content = _bytes(path)
    if ending in (".xlsx", ".xlsm"):
        return columns.to_table(formats.from_workbook(content, path, sheet), path, header, asked)
    if ending == ".parquet" or content[:4] == content[-4:] == b"PAR1":
        return formats.from_parquet(content, path)
    is_marked_down = ending in documents.MARKDOWN and re.search(
        rb"(?m)^(#+ |```)|\]\(|\*\*", content
    )
    if ending in DOCUMENTS or is_marked_down:
        pages = _pages(ending, content, path, encoding, encodings)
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
    has_labels = any(columns.is_label_like([row[i] for row in parted]) for i in (0, -1))
    if len(rows[0]) > 1 and (
        columns.names_in(rows, asked) > is_spaced or has_labels and share == 1
    ):
        return separator
    return separator if not is_spaced and (ending in TABLES or len(rows) > 2) else ""


def _bytes(path: Path) -> tuple[str, bytes]:
    """The ending and the content of a file, inside any packing."""
    with files.unpacked(path, formats.MAX_BYTES) as (name, chunks):
        return Path(name).suffix.lower(), b"".join(chunks)


def _pages(
    ending: str, content: bytes, path: Path, encoding: str | None, encodings: set[str]
) -> list[dict[str, Any]]:
    """A document's text: one row, or one for each page of a PDF."""
    if ending == ".pdf":
        pages = dict(enumerate(documents.from_pdf(content, path), 1))
        if not any(pages.values()):
            raise CourseError(f"{path} has no text, only pictures: a scan needs OCR first.")
        if blank := [number for number, text in pages.items() if not text]:
            warn(f"{path.name}: left out page(s) {str(blank)[1:-1]}, which are blank or scanned.")
        return [{"text": text, "page": number} for number, text in pages.items() if text]
    if ending == ".docx":
        return [{"text": documents.from_word(content, path)}]
    text, used = formats.decode(content, path, encoding)
    encodings.add(used)
    if ending in documents.HTML:
        return [{"text": documents.from_html(text)}]
    return [
        {
            "text": documents.from_markdown(text)
            if ending in documents.MARKDOWN
            else text.rstrip("\n")
        }
    ]


def _folder(folder: Path, encoding: str | None, encodings: set[str]) -> pd.DataFrame:
    """A row for each document or page, in the order in which people count: 2 before 10."""
    names = sorted(_walk(folder), key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name))
    wanted = {
        name
        for name in names
        if re.sub(r"^\.\d+$", "", Path(name).suffix.lower()) in IN_FOLDERS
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
            pages = _pages(*_bytes(path), path, encoding, encodings)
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
