"""Parse word vectors: text with or without a header line, and word2vec's binary format."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from course_utils.errors import CourseError

MAX_WORDS = 10_000_000
MAX_DIMENSIONS = 10_000
MAX_LINE = 2**20

Batch = tuple[list[bytes], np.ndarray]  # some words, and a row for each

OTHER_FORMATS = {
    rb"\xba\x16\x4f\x2f": "a fastText model. Use the .vec file that is published beside it, or "
    "open it with gensim.models.fasttext.load_facebook_vectors",
    rb"\x80[\x02-\x05]": "a Python pickle, such as gensim's save() writes, and opening one can run "
    "any code. If you trust it, open it with gensim's own load() and write it with vectors.save",
    rb"\x93NUMPY": "a NumPy array, which has no words. Add the words and the array to a gensim "
    "KeyedVectors with add_vectors",
    rb"\xff\xfe|\xfe\xff": "UTF-16 text. Save it as UTF-8",
    rb"7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar": "a tar, 7z or RAR archive. Unpack it first",
    rb"\x1f\x8b|PK\x03\x04|BZh\d1AY|\xfd7zXZ": "an archive inside an archive. Unpack it first",
    rb"(?i:\s*<(!doctype|html))": "a web page: line 1 is HTML. Download the file itself, and not "
    "the page that links to it",
    rb"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull` to get the file itself",
}


def parse(chunks: Iterator[bytes], path: Path, limit: int | None) -> Iterator[Batch]:
    """The rows of a vector file, in batches. With `limit`, reading stops after that many."""
    start = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
    for signature, what in OTHER_FORMATS.items():
        if re.match(signature, start):
            raise CourseError(f"{path} is {what}.")

    if b"\r" in start and b"\n" not in start:  # the line ending of old Macs
        start, chunks = start.replace(b"\r", b"\n"), (c.replace(b"\r", b"\n") for c in chunks)
    header = re.match(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*(\n|\Z)", start)
    body = start[header.end() :] if header else start
    first_row = body[:MAX_LINE].lstrip().partition(b"\n")[0].split()
    size = int(header[2]) if header else _numbers_at_end(first_row)
    promised = int(header[1]) if header else None
    if not first_row:
        raise CourseError(f"{path} holds no vectors.")
    if size == 0:
        raise CourseError(f"{path}, line 1: expected a word and then numbers, with spaces between.")
    if size > MAX_DIMENSIONS or min(promised or 0, limit or MAX_WORDS + 1) > MAX_WORDS:
        raise _too_many(path)

    content = chain([body], chunks)
    if header and _numbers_at_end(first_row) < size and _is_binary(body):
        batches = _binary_rows(content, size, path, limit)
    else:
        batches = _text_rows(content, size, path, limit, header[0].count(b"\n") if header else 0)
    found = 0
    for words, rows in batches:
        found += len(words)
        if found > MAX_WORDS:
            raise _too_many(path)
        yield words, rows
    if promised not in (None, found) and found != limit:
        raise CourseError(
            f"{path}: line 1 promises {promised:,} words, but the file holds {found:,}. "
            "If it was cut short, get a fresh copy; if you edited it, correct line 1."
        )


def _too_many(path: Path) -> CourseError:
    return CourseError(
        f"{path} is past the limit of {MAX_WORDS:,} words or {MAX_DIMENSIONS:,} dimensions. "
        "limit= reads only the first words."
    )


def _numbers_at_end(fields: list[bytes]) -> int:
    """How many fields at the end of a row are numbers. The first field is always the word."""
    for count, field in enumerate(reversed(fields[1:])):
        try:
            float(field)
        except ValueError:
            return count
    return max(len(fields) - 1, 0)


def _is_binary(body: bytes) -> bool:
    """Raw floats soon give a control character, or bytes that are not UTF-8."""
    sample = codecs.getincrementaldecoder("utf-8")("replace").decode(body[:4096])
    return re.search("[\x00-\x08\x0e-\x1f\ufffd]", sample) is not None


def _binary_rows(
    chunks: Iterator[bytes], size: int, path: Path, limit: int | None
) -> Iterator[Batch]:
    record = re.compile(rb"\n*+([^ ]{0,1000}+) (.{%d})" % (4 * size), re.DOTALL)
    rest, found = b"", 0
    for chunk in chunks:
        buffer, position, words, values = rest + chunk, 0, [], []
        while found != limit and (match := record.match(buffer, position)):
            words.append(match[1])
            values.append(match[2])
            position, found = match.end(), found + 1
        rows = np.frombuffer(b"".join(values), "<f4").reshape(-1, size)
        if not np.isfinite(rows).all():
            word = words[np.isfinite(rows).all(axis=1).argmin()].decode(errors="replace")
            raise CourseError(f"{path}: the vector of {word!r:.40} holds NaN or infinity.")
        yield words, rows
        rest = buffer[position:]
        if found == limit:
            return
        if len(rest) > MAX_LINE:
            break
    if rest.strip():
        raise CourseError(f"{path} is cut short or damaged after word {found:,}. Get a fresh copy.")


def _text_rows(
    chunks: Iterator[bytes], size: int, path: Path, limit: int | None, lines_before: int
) -> Iterator[Batch]:
    rest, found = b"", 0
    for chunk in chain(chunks, [b"\n"]):
        end = chunk.rfind(b"\n") + 1
        if end:
            # The newline in front stops pyarrow from taking a word's first bytes for a BOM.
            block, rest = b"".join([b"\n", rest, memoryview(chunk)[:end]]), b""
            wanted = None if limit is None else limit - found
            words, rows = _regular(block, size) or _irregular(
                block, size, path, lines_before, wanted
            )
            if words:
                yield words[:wanted], rows[:wanted]
            found += len(words[:wanted])
            lines_before += block.count(b"\n") - 1
        if found == limit:
            return
        rest += chunk[end:]
        _require_short(rest, f"{path}, line {lines_before + 1}")


def _regular(block: bytes, size: int) -> Batch | None:
    """The rows, if every line is a word and `size` finite numbers with single spaces between."""
    numbers = [str(column) for column in range(size)]
    padding = ["end"] if block.endswith((b" \n", b" \r\n")) else []  # as fastText writes
    types = {"word": pa.binary(), **dict.fromkeys(numbers, pa.float32()), "end": pa.binary()}
    try:
        table = csv.read_csv(
            pa.BufferReader(block),
            csv.ReadOptions(column_names=["word", *numbers, *padding], block_size=MAX_LINE),
            csv.ParseOptions(delimiter=" ", quote_char=False),
            csv.ConvertOptions(column_types=types, null_values=[]),
        )
    except pa.ArrowInvalid:
        return None
    words = table["word"].to_pylist()
    if not (words and all(words)) or padding and any(table["end"].to_pylist()):
        return None
    rows = np.concatenate([batch.to_tensor() for batch in table.select(numbers).to_batches()])
    return (words, rows) if np.isfinite(rows).all() else None


def _irregular(block: bytes, size: int, path: Path, first_line: int, wanted: int | None) -> Batch:
    """Line by line, for tabs, extra spaces and spaces inside words, or to find what is wrong."""
    lines = [(n, line) for n, line in enumerate(block.split(b"\n"), first_line) if line.strip()]
    words, rows = [], []
    for number, line in lines[:wanted]:
        where = f"{path}, line {number}"
        _require_short(line, where)
        fields = line.split()
        if (count := _numbers_at_end(fields)) != size:
            raise CourseError(
                f"{where}: expected a word and {size} numbers, but the line ends in {count}. "
                "Mend or remove that line."
            )
        if size > 1 and len(fields) > size + 1 and _numbers_at_end(fields[: size + 1]) == size:
            raise CourseError(f"{where}: two rows seem to have run together. Give each a line.")
        with np.errstate(over="ignore"):
            rows.append(np.array(list(map(float, fields[-size:])), np.float32))
        if not np.isfinite(rows[-1]).all():
            raise CourseError(f"{where} holds NaN or infinity. Mend or remove that line.")
        words.append(line.rsplit(None, size)[0].strip())
    return words, np.array(rows)


def _require_short(line: bytes, where: str) -> None:
    if len(line) > MAX_LINE:
        raise CourseError(f"{where} is longer than the limit of 1 MB. Is this a file of vectors?")
