"""Word vectors, as gensim KeyedVectors: loading, saving and looking words up."""

import difflib
import gzip
import re
from collections.abc import Iterable
from itertools import chain, filterfalse, repeat
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from gensim.models import KeyedVectors

from course_utils import fetch, files, storage, vector_store
from course_utils.errors import CourseError, require_count, warn

NAMES = ("word2vec", "glove-50", "glove-100")
_WRITABLE = re.compile(r"[^ \t-\r\ud800-\udfff]+")


def load(name_or_path: str | Path, limit: int | None = None) -> KeyedVectors:
    """Pretrained vectors by name ("word2vec", "glove-50", "glove-100"), or those in a file.

    A file may be word2vec text or binary, GloVe text or fastText .vec: plain or compressed.
    `limit` keeps only the first so many words.

    >>> load("word2vec").vectors.shape
    (43981, 300)
    """
    if limit is not None:
        require_count("limit", limit)
    if name_or_path in NAMES:
        words, matrix = vector_store.read(fetch.locate(str(name_or_path)))
        return from_matrix(words[:limit], matrix[:limit])
    hint = f"Give the path of a vector file, or one of the names {', '.join(NAMES)}."
    try:
        path = files.existing(name_or_path)
    except CourseError as error:
        raise CourseError(f"{error} {hint}") from None
    if path.is_dir():
        raise CourseError(f"{path} is a folder. {hint}")
    return from_matrix(*vector_store.load(path, limit))


def from_matrix(words: Iterable[str], matrix: np.ndarray) -> KeyedVectors:
    """KeyedVectors in which the i-th word has the i-th row of the matrix.

    >>> from_matrix(["cat", "dog"], np.eye(2))["dog"]
    array([0., 1.], dtype=float32)
    """
    words, matrix = list(words), np.asarray(matrix, dtype=np.float32)
    rows_by_word = dict(zip(words, range(len(words))))
    if matrix.ndim != 2 or not len(matrix) == len(words) == len(rows_by_word):
        raise CourseError(
            f"Expected one row for each word, and no word twice: got {len(words):,} words "
            f"({len(rows_by_word):,} different) and a matrix of shape {matrix.shape}."
        )
    kv = KeyedVectors(matrix.shape[1])
    kv.index_to_key, kv.key_to_index, kv.vectors = words, rows_by_word, matrix
    kv.next_index = len(words)
    return kv


def require_keyed(kv: object) -> None:
    """Refuse anything but KeyedVectors, such as the model that holds them."""
    if not isinstance(kv, KeyedVectors):
        raise CourseError("Expected KeyedVectors. Those of a gensim model are in `model.wv`.")


def rows(kv: KeyedVectors, words: str | Iterable[str]) -> list[int]:
    """The row of each word. An unknown word is an error that suggests known ones.

    >>> rows(from_matrix(["Paris", "Rome"], np.eye(2)), ["paris"])
    Traceback (most recent call last):
    course_utils.errors.CourseError: 'paris' is not in the vocabulary. Did you mean 'Paris'?
    """
    require_keyed(kv)
    words = [words] if isinstance(words, str) else list(words)
    for word in words:
        if not isinstance(word, str):
            raise CourseError(f"Expected words, but got a {type(word).__name__}: {word!r:.60}")
        if word not in kv.key_to_index:
            raise CourseError(_not_there(kv, word))
    return [kv.key_to_index[word] for word in words]


def known(kv: KeyedVectors, words: str | Iterable[str]) -> list[str]:
    """Those of the words that have a vector. The others get a warning, or if all do, an error.

    A string is split at spaces and commas, and a word may have punctuation around it.

    >>> known(from_matrix(["cat", "dog", "U.S."], np.eye(3)), ' "cat",dog! U.S.')
    ['cat', 'dog', 'U.S.']
    """
    typed = words.replace(",", " ").split() if isinstance(words, str) else words
    bare = [word if word in kv.key_to_index else re.sub(r"^\W+|\W+$", "", word) for word in typed]
    found = [word for word in bare if word in kv.key_to_index]
    unknown = [word for word in dict.fromkeys(bare) if word and word not in kv.key_to_index]
    faults = [_not_there(kv, word) for word in unknown[:3]]
    faults += [f"{len(unknown) - 3} more are unknown."] * (len(unknown) > 3)
    if not found:
        raise CourseError("\n".join(faults) or "Type a word, and press Enter.")
    if faults:
        warn("\n".join(faults))
    return found


def lookup(kv: KeyedVectors, words: str | Iterable[str]) -> np.ndarray:
    """Like `kv[words]`, but an unknown word is an error that suggests known ones.

    >>> lookup(from_matrix(["cat", "dog"], np.eye(2)), "cat")
    array([1., 0.], dtype=float32)
    """
    found = rows(kv, words)
    return kv.vectors[found[0] if isinstance(words, str) else found].copy()


def _not_there(kv: KeyedVectors, word: str) -> str:
    close = ", ".join(map(repr, _suggestions(kv, word)))
    advice = f"Did you mean {close}?" if close else "No word there is spelled like it."
    return f"{word!r:.60} is not in the vocabulary. {advice}"


def _suggestions(kv: KeyedVectors, word: str) -> list[str]:
    """The word in another letter case, then known words that are one slip of the hand away."""
    typed = word.strip().lower()[:40]
    letters = set(typed) | set("abcdefghijklmnopqrstuvwxyzéèüöäñç_-'")
    cuts = [(typed[:i], typed[i:]) for i in range(len(typed) + 1)]
    slips = {left + right[1:] for left, right in cuts}
    slips |= {left + right[1:2] + right[:1] + right[2:] for left, right in cuts}
    slips |= {left + c + right[skip:] for left, right in cuts for c in letters for skip in (0, 1)}

    def listed(spellings: Iterable[str]) -> list[str]:
        forms = {form for w in spellings for form in (w, w.title(), w.upper())}
        return sorted(forms & kv.key_to_index.keys(), key=kv.key_to_index.__getitem__)

    close = sorted(listed(slips), key=lambda w: -difflib.SequenceMatcher(None, word, w).ratio())
    if not close:  # a slower search, among the words that begin alike
        alike = [w for w in kv.index_to_key if w[:2].lower() == typed[:2]]
        close = difflib.get_close_matches(word.strip()[:40], alike)
    return list(dict.fromkeys(listed([typed]) + close))[:3]


def save(kv: KeyedVectors, path: str | Path) -> None:
    """Write a word2vec file: binary if the name ends in .bin, and otherwise text.

    A further .gz compresses it. An existing file is replaced only when the new one is complete.
    """
    path = Path(path).expanduser()
    require_keyed(kv)
    if path.suffix.lower() in (".zip", ".bz2", ".xz"):
        raise CourseError(f"{path.suffix} is not written. To compress, end the name in .gz.")
    words, matrix = [str(word) for word in kv.index_to_key], kv.vectors.astype("<f4", copy=False)
    for word in filterfalse(_WRITABLE.fullmatch, words):
        raise CourseError(
            f"A word2vec file cannot hold {word!r:.60}, since white space ends a word there. "
            "Join the parts with '_', as in 'new_york'."
        )
    if not words or not np.isfinite(matrix).all():
        raise CourseError("These vectors are empty, or hold NaN or infinity; nothing was saved.")

    binary = path.name.lower().removesuffix(".gz").endswith(".bin")
    with (
        storage.replacing(path.resolve()) as partial,
        gzip.open(partial, "wb", 1) if path.suffix == ".gz" else open(partial, "wb") as out,
    ):
        out.write(f"{len(words)} {kv.vector_size}\n".encode())
        for start in range(0, len(words), 4096):
            block = matrix[start : start + 4096]
            values = map(bytes, block) if binary else _as_text(block)
            names = map(str.encode, words[start : start + 4096])
            out.write(b"".join(chain(*zip(names, repeat(b" "), values, repeat(b"\n")))))


def _as_text(block: np.ndarray) -> list[bytes]:
    """Each row with spaces between its numbers, in the fewest digits that lose nothing."""
    numbers = pa.array(block.ravel()).cast(pa.string())
    lines = pa.FixedSizeListArray.from_arrays(numbers, block.shape[1]).cast(pa.list_(pa.string()))
    return pc.binary_join(lines, " ").cast(pa.binary()).to_pylist()
