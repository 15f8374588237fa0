"""Checks for the exercises of lesson 12."""

from collections.abc import Callable, Sequence

import numpy as np

from course_utils import similarity
from course_utils.exercise import Exercise

Known = dict[str, list[float]]


def _pad_front(rows: list[list[int]], length: int) -> list[list[int]]:
    return [[0] * (length - len(row)) + row[-length:] for row in rows]


def _fill_table(
    vocabulary: list[str],
    known: Known,
    spellings: Sequence[Callable[[str], str]] = (str, str.capitalize, str.upper),
) -> np.ndarray:
    table = np.tile(np.mean(list(known.values()), axis=0), (len(vocabulary), 1))
    for spell in reversed(spellings):  # the preferred spelling is written last
        for token_id, word in enumerate(vocabulary):
            table[token_id] = known.get(spell(word), table[token_id])
    table[0] = 0
    return table


def _table_gradient(batch: np.ndarray, slopes: np.ndarray, input_dim: int) -> np.ndarray:
    return np.array([slopes[batch == row].sum(axis=0) for row in range(input_dim)])


def _last_use_only(batch: np.ndarray, slopes: np.ndarray, input_dim: int) -> np.ndarray:
    gradient = np.zeros((input_dim, slopes.shape[-1]))
    gradient[batch] = slopes
    return gradient


def _mean_of_uses(batch: np.ndarray, slopes: np.ndarray, input_dim: int) -> np.ndarray:
    uses = np.bincount(batch.ravel(), minlength=input_dim)
    return _table_gradient(batch, slopes, input_dim) / uses.clip(1)[:, None]


def _nearest(vector: np.ndarray, table: np.ndarray, k: int) -> np.ndarray:
    return np.argsort(table @ vector / np.linalg.norm(table, axis=1))[-k:]


def _catch_up(vector: np.ndarray, before: np.ndarray, after: np.ndarray, k: int) -> np.ndarray:
    rows = _nearest(vector, before, k)
    return vector + after[rows].mean(axis=0) - before[rows].mean(axis=0)


_KNOWN = {"US": [8, 0], "us": [1, 1], "Rome": [0, 5], "ROME": [4, 4]}
_BEFORE = np.array([[1.0, 0.0], [5.0, 5.0], [0.0, 1.0], [-1.0, 0.5]])
_AFTER = np.array([[0.0, 2.0], [6.0, 4.0], [3.0, 1.0], [-1.0, 0.5]])


# For the course's own tests: answers written in other ways.
def pad_into_zeros(rows, length):
    result = np.zeros((len(rows), length), dtype=int)
    for place, row in enumerate(rows):
        for back, number in enumerate(row[::-1][:length], 1):
            result[place, -back] = number
    return result


def fill_by_nested_gets(vocabulary, known, missing=None):
    if missing is None:
        missing = sum(map(np.array, known.values())) / len(known)
    return [0 * missing] + [
        known.get(word, known.get(word.title(), known.get(word.upper(), missing)))
        for word in vocabulary[1:]
    ]


def gradient_by_one_hot(batch, slopes, input_dim):
    return np.eye(input_dim)[batch.ravel()].T @ slopes.reshape(batch.size, -1)


def catch_up_by(metric):
    def catch_up(vector, before, after, k):
        rows, _ = similarity.top_k(vector, before, k, metric)
        return vector + sum(after[row] - before[row] for row in rows) / k

    return catch_up


EXERCISES = [
    Exercise(
        "pad_front",
        _pad_front,
        cases=[([[7, 8], [2, 3, 4, 5]], 3), ([[4, 2]], 2), ([[], [6]], 2), ([[5, 6, 7]], 1)],
        hint="row[-length:] is the last `length` IDs of a list, or all of a shorter one. "
        "How many zeros must then go before it?",
        mistakes={
            "a long row keeps its first IDs, and not its last": lambda rows, n: _pad_front(
                [row[:n] for row in rows], n
            ),
            "the zeros come after the IDs": lambda rows, n: [
                row[-n:] + [0] * (n - len(row)) for row in rows
            ],
            "a long row is not cut": lambda rows, n: [[0] * (n - len(row)) + row for row in rows],
        },
        right=[pad_into_zeros],
        wrong=[
            lambda rows, n: pad_into_zeros(rows, max(map(len, rows))),
            lambda rows, n: pad_into_zeros([row for row in rows if row], n),
        ],
    ),
    Exercise(
        "fill_table",
        _fill_table,
        cases=[
            (["<padding>", "tv", "zzz"], {"TV": [1, 2], "film": [2, 6]}),
            (["<padding>", "rome", "us"], _KNOWN),
            (["<padding>", "<unknown>", "fun"], {"fun": [1, 0, 2], "dull": [0, 3, 2]}),
            (["<padding>"], {"film": [2]}),
            (["<padding>", "zzz"], {"fun": [1], "dull": [2], "film": [9]}),
        ],
        hint="word.capitalize() and word.upper() give the other two spellings. Stop at the "
        "first that is in `known`. np.mean(..., axis=0) averages a list of vectors.",
        mistakes={
            "only the word as it stands is tried": lambda v, known: _fill_table(v, known, [str]),
            "a later spelling replaces an earlier one; stop at the first that is known": (
                lambda v, known: _fill_table(v, known, [str.upper, str.capitalize, str])
            ),
            "the padding is treated as a missing word, but its row must be zeros": (
                lambda v, known: _fill_table(["", *v], known)[1:]
            ),
        },
        right=[fill_by_nested_gets],
        wrong=[
            lambda v, known: fill_by_nested_gets(v, known, np.zeros(2)),
            lambda v, known: fill_by_nested_gets(v, known | {w.lower(): known[w] for w in known}),
        ],
        harmless={"return rows": "a list of the same rows is the same table"},
    ),
    Exercise(
        "table_gradient",
        _table_gradient,
        cases=[
            (np.array([[2, 0]]), np.array([[[1.0, 2.0], [3.0, 4.0]]]), 3),
            (np.array([[1, 1, 0]]), np.array([[[1.0, 2.0], [3.0, -2.0], [5.0, 6.0]]]), 2),
            (np.array([[1, 2], [2, 0]]), np.array([[[1.0], [2.0]], [[4.0], [8.0]]]), 5),
        ],
        hint="Start from zeros with the shape of the table. Visit every position of every "
        "sentence, and add its derivatives to the row of the token ID at that position.",
        mistakes={
            "a repeated token ID counts only once, as with gradient[batch] += slopes": (
                _last_use_only
            ),
            "a repeated token ID's derivatives are averaged, and not added up": _mean_of_uses,
            "rows after the highest token ID are missing": lambda b, s, n: _table_gradient(
                b, s, b.max() + 1
            ),
        },
        right=[gradient_by_one_hot],
        wrong=[
            lambda b, s, n: gradient_by_one_hot(b[:1], s[:1], n),
            lambda b, s, n: gradient_by_one_hot(b, s, n) / len(b),
        ],
    ),
    Exercise(
        "catch_up",
        _catch_up,
        cases=[
            (np.array([3.0, 1.0]), np.eye(2), np.array([[1.0, 2.0], [0.0, 1.0]]), 1),
            (np.array([3.0, 0.5]), _BEFORE, _AFTER, 1),
            (np.array([3.0, 0.5]), _BEFORE, _AFTER, 2),
            (np.array([-2.0, 1.0]), _BEFORE, _AFTER, 1),
            (np.array([1.0, 3.0]), _BEFORE, _AFTER, 1),
            (np.array([-4.0, -1.0]), _BEFORE, _AFTER, 1),
            (np.array([1.0, 3.0]), _BEFORE, _AFTER, 4),
        ],
        hint="The moves are after - before. The word has not been fine-tuned, so in which "
        "table do its cosines make sense?",
        mistakes={
            "the neighbours are found in `after`, but the word has not been fine-tuned": (
                lambda v, old, new, k: v + (new - old)[_nearest(v, new, k)].mean(axis=0)
            ),
            "the neighbours are chosen by dot product, which favours rows with a large norm": (
                lambda v, old, new, k: v + (new - old)[np.argsort(old @ v)[-k:]].mean(axis=0)
            ),
            "this is where the neighbours ended up; add their move to the word's own vector": (
                lambda v, old, new, k: new[_nearest(v, old, k)].mean(axis=0)
            ),
            "the moves are added up, and not averaged": lambda v, old, new, k: (
                v + (new - old)[_nearest(v, old, k)].sum(axis=0)
            ),
        },
        right=[catch_up_by("cosine")],
        wrong=[
            catch_up_by("euclidean"),
            lambda vector, before, after, k: vector + (after - before).mean(axis=0),
        ],
        harmless=dict.fromkeys(
            [
                "norms = np.linalg.norm(before, axis=1)",
                "norms = np.linalg.norm(before, axis=1) * np.linalg.norm(after)",
                "norms = np.linalg.norm(before, axis=1) * np.linalg.norm(before)",
                "norms = np.linalg.norm(before, axis=1) * np.linalg.norm(k)",
                "norms = np.linalg.norm(before, axis=1) / np.linalg.norm(vector)",
            ],
            "every cosine is multiplied by the same positive number, which keeps their order",
        ),
    ),
]
