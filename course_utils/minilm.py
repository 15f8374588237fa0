"""MiniLM and other small pretrained transformers: vectors for tokens in context, and for texts.

The English model, all-MiniLM-L6-v2, reads a text as tokens (pieces of words) between the markers
[CLS] and [SEP]. Every count and limit here includes those two.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from course_utils import progress, runtime
from course_utils.errors import CourseError, require_count
from course_utils.text import is_other_script

DIMENSIONS = 384
MAX_PIECES = 256  # the English model's window
POSITIONS = 512  # the most tokens that it can read at once
POOLINGS = {
    "mean": lambda rows: rows.mean(axis=1),
    "cls": lambda rows: rows[:, 0].copy(),
    "max": lambda rows: rows.max(axis=1),
}
_LONG_WORK = 10_000  # so many tokens take about a second


def pieces(text: str, markers: bool = True, model: str | Path = "english") -> list[str]:
    """All the tokens of a text. In the English model, one that starts with ## continues a word.

    >>> pieces("Unwatchable!")
    ['[CLS]', 'un', '##watch', '##able', '!', '[SEP]']
    """
    encoder = runtime.load(model)
    ids = encoder.ids(_checked(text, "The text"))
    return encoder.tokenizer.decode_tokens(ids if markers else ids[1:-1])


def vocabulary() -> list[str]:
    """Every token that the English model knows, in the order of its embedding table.

    >>> len(vocabulary())
    30522
    """
    rows = runtime.load("english").tokenizer.get_vocab()
    return sorted(rows, key=rows.__getitem__)


def token_ids(texts: Iterable[str]) -> list[list[int]]:
    """The IDs of all the tokens of each English text."""
    encoder = runtime.load("english")
    return [_readable(encoder, text) for text in _as_list(texts)]


def count_pieces(texts: str | Iterable[str], model: str | Path = "english") -> np.ndarray:
    """How many tokens each text has. One string gives one number.

    >>> count_pieces(["Unwatchable!", "good " * 300]) > MAX_PIECES
    array([False,  True])
    """
    encoder = runtime.load(model)
    counts = np.array([len(encoder.ids(text)) for text in _as_list(texts)], dtype=int)
    return counts[0] if isinstance(texts, str) else counts


def token_vectors(text: str) -> tuple[list[str], np.ndarray]:
    """The tokens of a text, and one row for each: its vector in this context. Nothing is cut.

    >>> names, rows = token_vectors("the river bank")
    >>> names, rows.shape
    (['[CLS]', 'the', 'river', 'bank', '[SEP]'], (5, 384))
    """
    encoder = runtime.load("english")
    ids = _readable(encoder, _checked(text, "The text"))
    if len(ids) > POSITIONS:
        raise CourseError(
            f"This text has {len(ids):,} tokens, and the model reads at most {POSITIONS}. "
            "Split it into shorter parts."
        )
    ((_, rows),) = encoder.run([ids], lambda output: np.array(output.last_hidden_state))
    return encoder.tokenizer.decode_tokens(ids), rows


def encode(
    texts: str | Iterable[str],
    max_pieces: int | None = None,
    batch_size: int | None = None,
    model: str | Path = "english",
) -> np.ndarray:
    """One embedding for each text, from its token vectors. One string gives one vector.

    `model` is "english" or "multilingual" (50 languages), which give the mean of the token vectors
    at length 1. It can also be the hub name or the folder of a BERT-style sentence-transformers
    model, whose own settings then say how to pool, and whether to normalise.

    A long text is read to its end in equal windows, whose vectors are averaged. With `max_pieces`
    it is cut after so many tokens instead. `batch_size` is the most texts that are run at once.

    >>> film, movie, tax = encode(["A fine film.", "A good movie.", "Pay your tax."])
    >>> film.shape, bool(film @ movie > film @ tax)
    ((384,), True)
    """
    encoder, listed = runtime.load(model), _as_list(texts)
    settings = encoder.settings
    if "score" in settings:
        raise CourseError(f"{model} is a cross-encoder, which gives no vectors. Use minilm.rerank.")
    if "generates" in settings:
        raise CourseError(f"{model} writes text, and gives no vectors. Use llm.generate.")
    positions = settings["config"]["max_position_embeddings"]
    require_count("batch_size", 1 if batch_size is None else batch_size)
    if max_pieces is not None:
        require_count("max_pieces", max_pieces)
        if not 3 <= max_pieces <= positions:
            raise CourseError(f"max_pieces must be from 3 to {positions}, not {max_pieces}.")

    def pool(output: Any) -> np.ndarray:
        return POOLINGS[settings["pooling"]](np.asarray(output.last_hidden_state))

    windows, owners = [], []
    for place, text in enumerate(listed):
        first, *ids, last = _readable(encoder, settings["prompt"] + text)
        parts = [ids[: max_pieces - 2]] if max_pieces else _windows(ids, settings["length"] - 2)
        windows += [[first, *part, last] for part in parts]
        owners += [place] * len(parts)

    result = np.zeros((len(listed), settings["config"]["hidden_size"]), np.float32)
    for place, row in _shown(encoder.run(windows, pool, batch_size), windows, "Encoding"):
        result[owners[place]] += row
    result /= np.bincount(owners, minlength=len(listed))[:, None]
    if settings["normalise"] or model in runtime.NAMES:
        result /= np.linalg.norm(result, axis=1, keepdims=True)
    return result[0] if isinstance(texts, str) else result


def rerank(query: str, texts: str | Iterable[str]) -> np.ndarray:
    """How well each English text answers the query, by a cross-encoder, which reads both at once.

    Higher is better, from about -11 to 11. A long text gets the score of its best window.
    """
    encoder, listed = runtime.load("reranker"), _as_list(texts)
    asked = _readable(encoder, _checked(query, "The query"))
    if len(asked) > MAX_PIECES:
        raise CourseError(f"The query has {len(asked):,} tokens. The limit is {MAX_PIECES}.")
    pairs, owners = [], []
    for place, text in enumerate(listed):
        parts = _windows(_readable(encoder, text)[1:-1], POSITIONS - len(asked) - 1)
        pairs += [[*asked, *part, asked[-1]] for part in parts]
        owners += [place] * len(parts)

    scores, (weights, bias) = np.full(len(listed), -np.inf), encoder.settings["score"]
    rows = encoder.run(pairs, lambda output: np.array(output.pooler_output), second_from=len(asked))
    for place, row in _shown(rows, pairs, "Reranking"):
        scores[owners[place]] = max(scores[owners[place]], row @ weights + bias)
    return scores[0] if isinstance(texts, str) else scores


def _windows(ids: list[int], room: int) -> list[list[int]]:
    """The fewest parts that fit, of equal lengths as near as can be."""
    count = max(1, -(-len(ids) // room))
    return [ids[len(ids) * n // count : len(ids) * (n + 1) // count] for n in range(count)]


def _readable(encoder: runtime.Model, text: str) -> list[int]:
    if encoder.settings["latin_only"] and is_other_script(text):
        raise CourseError(
            f"An English model cannot read {text!r:.60}, and would see it as like any other such "
            'text. Encode with model="multilingual", which reads 50 languages.'
        )
    return encoder.ids(text)


def _shown(rows: Iterator[Any], inputs: list[list[int]], label: str) -> Iterator[Any]:
    return progress.track(rows, label, len(inputs)) if sum(map(len, inputs)) > _LONG_WORK else rows


def _as_list(texts: str | Iterable[str]) -> list[str]:
    if hasattr(texts, "columns"):  # looping over a table would give the names of its columns
        raise CourseError('Expected texts, but got a whole table. Pass a column: table["text"].')
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        return [_checked(texts, "The text")]
    return [_checked(text, f"The text at position {i}") for i, text in enumerate(texts)]


def _checked(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise CourseError(f"{name} must be a string, but is a {type(text).__name__}: {text!r:.60}")
    return text
