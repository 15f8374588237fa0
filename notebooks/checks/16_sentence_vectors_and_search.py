"""Checks for the exercises of lesson 16."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from course_utils.exercise import Exercise


def _max_pool(rows: np.ndarray, mask: np.ndarray) -> np.ndarray:
    return np.array([text[real].max(axis=0) for text, real in zip(rows, mask)])


def _passages(words: list[str], size: int, overlap: int) -> list[list[str]]:
    found = [words[:size]] if words else []
    while len(words) > size:
        words = words[size - overlap :]
        found.append(words[:size])
    return found


def _fuse(rankings: list[list[str]], k: int, first: int = 1) -> dict[str, float]:
    names = dict.fromkeys(name for ranking in rankings for name in ranking)
    return {
        name: sum(1 / (k + first + r.index(name)) for r in rankings if name in r) for name in names
    }


def _varied(
    scores: np.ndarray,
    cosines: np.ndarray,
    count: int,
    combine: Callable = np.max,
    used: float | None = -np.inf,
) -> list[int]:
    chosen: list[int] = []
    for _ in range(count):
        worth = scores - (combine(cosines[chosen], axis=0) if chosen else 0)
        if used is not None:  # what a chosen document is worth from then on
            worth[chosen] = used
        chosen.append(int(worth.argmax()))
    return chosen


_TWINS = np.array([[1, 0.9, 0.2], [0.9, 1, 0.2], [0.2, 0.2, 1]])
_FOUR = np.array([[1, 0.1, 0.8, 0.5], [0.1, 1, 0, 0.5], [0.8, 0, 1, 0.4], [0.5, 0.5, 0.4, 1]])


# For the course's own tests: answers written in other ways.
def by_starts(words, size, overlap):
    starts = range(0, max(len(words) - overlap, 1), size - overlap)
    return [words[start : start + size] for start in starts if words]


def votes(rankings, k):
    rows = [(name, 1 / (k + i + 1)) for ranking in rankings for i, name in enumerate(ranking)]
    return pd.DataFrame(rows).groupby(0)[1]


def running_penalty(scores, cosines, count, combine=np.maximum, repeat=False):
    chosen = [scores.argmax()]
    penalty = cosines[chosen[0]]
    while len(chosen) < count:
        order = np.argsort(penalty - scores)
        chosen.append(next(i for i in order if repeat or i not in chosen))
        penalty = combine(penalty, cosines[chosen[-1]])
    return np.array(chosen)


EXERCISES = [
    Exercise(
        "max_pool",
        _max_pool,
        cases=[
            (np.array([[[1.0, 5], [3, 2], [9, 9]]]), np.array([[True, True, False]])),
            (np.array([[[-1.0, 2], [-3, 4], [7, 7]]]), np.array([[True, True, False]])),
            (
                np.array([[[1.0, 0, 2], [0, 4, 1]], [[2, -1, 3], [8, 8, 8]]]),
                np.array([[True, True], [True, False]]),
            ),
        ],
        hint="Loop over zip(rows, mask). For one text, indexing its matrix with its row of the "
        "mask keeps only the real tokens.",
        mistakes={
            "the padding is not left out": lambda rows, mask: rows.max(axis=1),
            "padding is set to 0, which then beats every negative value": lambda rows, mask: (
                rows * mask[:, :, None]
            ).max(axis=1),
            "the maximum is taken over the dimensions, not over the tokens": lambda rows, mask: [
                text[real].max(axis=1) for text, real in zip(rows, mask)
            ],
            "this is the mean, not the maximum": lambda rows, mask: rows.mean(
                axis=1, where=mask[:, :, None]
            ),
        },
        right=[lambda rows, mask: np.where(mask[..., None], rows, -np.inf).max(axis=1)],
        wrong=[
            lambda rows, mask: np.where(mask[..., None], rows, 0).max(axis=1),
            lambda rows, mask: rows[:, :-1].max(axis=1),
        ],
        harmless={
            "return [matrix[real].max(axis=0) for matrix, real in zip(rows, mask)]": (
                "a list of rows counts as the same as an array"
            ),
        },
    ),
    Exercise(
        "passages",
        _passages,
        cases=[
            (list("abcdef"), 3, 1),
            (list("abcde"), 3, 1),
            (list("abcdef"), 4, 3),
            (list("abcd"), 2, 0),
            (list("a"), 3, 2),
            ([], 3, 1),
        ],
        hint="Each chunk starts size - overlap words after the one before. Leave the loop as "
        "soon as a chunk has reached the end of the text.",
        mistakes={
            "the chunks do not overlap": lambda words, size, overlap: _passages(words, size, 0),
            "a short last chunk is lost": lambda words, size, overlap: [
                part for part in _passages(words, size, overlap) if len(part) == size
            ],
            "chunks go on after one has reached the last word": lambda words, size, overlap: [
                words[start : start + size] for start in range(0, len(words), size - overlap)
            ],
        },
        right=[by_starts],
        wrong=[
            lambda words, size, overlap: by_starts(words, size, size - 1),
            lambda words, size, overlap: [
                words[i : i + size] for i in range(0, len(words) - overlap, size - overlap)
            ],
        ],
        harmless={
            "for start in range(0, len(words), abs(size - overlap)):": (
                "overlap is less than size, so the step is already positive"
            ),
        },
    ),
    Exercise(
        "fuse",
        _fuse,
        cases=[
            ([["a", "b"], ["b", "c"]], 1),
            ([["a", "b", "c"], ["d", "b", "a"], ["b"]], 60),
            ([["a", "b"], []], 4),
        ],
        hint="Keep a dict of totals. enumerate(ranking, start=1) gives each name with its rank.",
        mistakes={
            "the ranks start at 0, not at 1": lambda rankings, k: _fuse(rankings, k, first=0),
            "k is left out": lambda rankings, k: _fuse(rankings, 0),
            "a later list replaces a total instead of adding to it": lambda rankings, k: {
                name: score for r in rankings for name, score in _fuse([r], k).items()
            },
        },
        right=[lambda rankings, k: votes(rankings, k).sum()],
        wrong=[
            lambda rankings, k: votes(rankings, k).mean(),
            lambda rankings, k: votes(rankings, 60).sum(),
        ],
    ),
    Exercise(
        "varied",
        _varied,
        cases=[
            (np.array([0.8, 0.7, 0.5]), _TWINS, 2),
            (np.array([0.9, 0.6, 0.7, 0.6]), _FOUR, 3),
            (np.array([0.6, 0.5, 0.9, 0.7]), _FOUR, 4),
            (np.array([0.1, 0.9, 0.0]), _TWINS, 3),
            (np.array([0.2, 0.3, 0.6]), _TWINS, 1),
        ],
        hint="Keep a list of the chosen positions. In each round, work out the worth of every "
        "document that is not yet in the list, and append the best.",
        mistakes={
            "the cosines between documents are ignored": lambda s, c, n: np.argsort(-s)[:n],
            "the mean cosine is subtracted, not the highest": lambda s, c, n: _varied(
                s, c, n, np.mean
            ),
            "a document can be picked twice": lambda s, c, n: _varied(s, c, n, used=None),
            "a picked document is given a worth of 0, which beats a negative one": lambda s, c, n: (
                _varied(s, c, n, used=0)
            ),
            "only the document chosen last is compared with": lambda s, c, n: _varied(
                s, c, n, lambda rows, axis: rows[-1]
            ),
        },
        right=[running_penalty],
        wrong=[
            lambda s, c, n: running_penalty(s, c, n, combine=np.add),
            lambda s, c, n: running_penalty(s, c, n, repeat=True),
        ],
        harmless={
            "left = [i for i in range(len(cosines)) if i not in picked]": (
                "cosines has one row for each score"
            ),
            "picked = [np.argmax(scores)]": ("a NumPy integer is the same position"),
        },
    ),
]
