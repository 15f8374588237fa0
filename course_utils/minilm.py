"""MiniLM, a small pretrained transformer: vectors for word pieces in context, and for texts.

The model (all-MiniLM-L6-v2, for English) reads a text as pieces of words, between the markers
[CLS] and [SEP]. Every count and limit here includes those two.
"""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import tokenizers

from course_utils import fetch, progress, storage, threads
from course_utils.errors import CourseError, require_count, warn

DIMENSIONS = 384
MAX_PIECES = 256  # where `encode` cuts a text, unless told otherwise
POSITIONS = 512  # the most pieces that the model can read at once
_LONG_WORK = 10_000  # so many pieces take about a second


def pieces(text: str, markers: bool = True) -> list[str]:
    """All the WordPiece pieces of a text. One that starts with ## continues a word.

    >>> pieces("Unwatchable!")
    ['[CLS]', 'un', '##watch', '##able', '!', '[SEP]']
    """
    ids = _ids(text)
    return _tokenizer().decode_tokens(ids if markers else ids[1:-1])


def vocabulary() -> list[str]:
    """Every piece that the model knows, in the order of its embedding table.

    >>> len(vocabulary())
    30522
    """
    rows = _tokenizer().get_vocab()
    return sorted(rows, key=rows.__getitem__)


def count_pieces(texts: str | Iterable[str]) -> np.ndarray:
    """How many pieces each text has before any cut. One string gives one number.

    >>> count_pieces(["Unwatchable!", "good " * 300]) > MAX_PIECES
    array([False,  True])
    """
    counts = np.array([len(_ids(text)) for text in _as_list(texts)], dtype=int)
    return counts[0] if isinstance(texts, str) else counts


def token_vectors(text: str) -> tuple[list[str], np.ndarray]:
    """The pieces of a text, and one row for each: its vector in this context. Nothing is cut.

    >>> names, rows = token_vectors("the river bank")
    >>> names, rows.shape
    (['[CLS]', 'the', 'river', 'bank', '[SEP]'], (5, 384))
    """
    ids = _ids(text)
    if len(ids) > POSITIONS:
        raise CourseError(
            f"This text has {len(ids):,} pieces, and the model reads at most {POSITIONS}. "
            "Split it into shorter parts."
        )
    rows, _ = _run([ids])
    return _tokenizer().decode_tokens(ids), rows[0]


def encode(
    texts: str | Iterable[str], max_pieces: int | None = None, batch_size: int = 1
) -> np.ndarray:
    """One unit-length row for each text: the mean of its token vectors. One string, one vector.

    A text is cut after `max_pieces` pieces. If you give no number, the limit is 256 and a warning
    counts the texts that were cut. An empty text gets the vector of the two markers alone.

    The model rounds its numbers to 8 bits, on a scale that it sets for a whole batch. So with
    `batch_size` above 1, which saves time only on very short texts, a vector moves a little with
    its batch (its cosine with the unbatched one stays above about 0.95). With 1 it never moves.

    >>> film, movie, tax = encode(["A fine film.", "A good movie.", "Pay your tax."])
    >>> film.shape, bool(film @ movie > film @ tax)
    ((384,), True)
    """
    require_count("batch_size", batch_size)
    ids = _cut(_as_list(texts), max_pieces)
    # Texts of like length share a batch, so that little of it is padding.
    order = np.argsort([-len(row) for row in ids], kind="stable")
    batches = [order[start : start + batch_size] for start in range(0, len(ids), batch_size)]

    result = np.empty((len(ids), DIMENSIONS), dtype=np.float32)
    is_long = sum(map(len, ids)) > _LONG_WORK
    _model()  # load it once, before the threads ask for it
    pool = ThreadPoolExecutor(threads.count())
    try:
        jobs = [pool.submit(_pooled, [ids[i] for i in batch]) for batch in batches]
        tracked = progress.track(jobs, "Encoding") if is_long else jobs
        for job, batch in zip(tracked, batches):
            result[batch] = job.result()
    finally:
        pool.shutdown(cancel_futures=True)  # an interrupted cell stops at once
    return result[0] if isinstance(texts, str) else result


def _cut(texts: list[str], max_pieces: int | None) -> list[list[int]]:
    """The ids of each text's first pieces, still ending in [SEP]."""
    limit = MAX_PIECES if max_pieces is None else max_pieces
    require_count("max_pieces", limit)
    if not 3 <= limit <= POSITIONS:
        raise CourseError(f"max_pieces must be from 3 to {POSITIONS}, not {limit}.")
    kept, cut = [], 0
    for ids in map(_ids, texts):
        cut += len(ids) > limit
        kept.append(ids[:-1][: limit - 1] + ids[-1:])
    if cut and max_pieces is None:
        warn(
            f"Cut {cut:,} of {len(texts):,} texts after {limit} pieces; the rest of each is "
            f"ignored. Pass max_pieces (up to {POSITIONS}) to choose the limit, or split the texts."
        )
    return kept


def _pooled(batch: list[list[int]]) -> np.ndarray:
    rows, mask = _run(batch)
    means = rows.mean(axis=1, where=mask[:, :, None])  # padding has no say
    return means / np.linalg.norm(means, axis=1, keepdims=True)


def _run(batch: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """Token vectors (texts, pieces, 384), and a mask (texts, pieces) that is False at padding."""
    lengths = np.array([len(ids) for ids in batch])
    mask = np.arange(lengths.max()) < lengths[:, None]
    padded = np.zeros(mask.shape, dtype=np.int64)
    padded[mask] = np.concatenate(batch)
    inputs = {
        "input_ids": padded,
        "attention_mask": mask.astype(np.int64),
        "token_type_ids": np.zeros_like(padded),
    }
    return _model().run(None, inputs)[0], mask


def _as_list(texts: str | Iterable[str]) -> list[str]:
    if isinstance(texts, pd.DataFrame):  # looping over one would give the names of its columns
        raise CourseError('Expected texts, but got a whole table. Pass a column: table["text"].')
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        return [_checked(texts, "The text")]
    return [_checked(text, f"The text at position {i}") for i, text in enumerate(texts)]


def _checked(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise CourseError(f"{name} must be a string, but is a {type(text).__name__}: {text!r:.60}")
    return text


def _ids(text: str) -> list[int]:
    # Half of a broken emoji is no valid character, and the tokenizer would refuse the whole text.
    valid = _checked(text, "The text").encode(errors="ignore").decode()
    # A "[SEP]" that stands in the text is spelled out like any word, and not taken for a marker.
    return _tokenizer().encode(valid, encode_special_tokens=True).ids


@cache
def _tokenizer() -> tokenizers.CompiledTokenizer:
    folder = fetch.locate("minilm")
    try:
        tokenizer = tokenizers.Tokenizer.from_file(folder / "tokenizer.json")
    except (OSError, ValueError) as error:
        raise storage.damaged(folder) from error
    tokenizer.truncation = tokenizer.padding = None  # the file would make every text 128 long
    return tokenizer.compile()


@cache
def _model() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it must be set before the import
    import onnxruntime

    folder = fetch.locate("minilm")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # `encode` has its own threads, which do not spin when idle
    try:
        return onnxruntime.InferenceSession(
            folder / "model_quantized.onnx", options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # onnxruntime's errors share no narrower class
        raise storage.damaged(folder) from error
