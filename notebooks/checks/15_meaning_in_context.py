"""Checks for the exercises of lesson 15."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import softmax

from course_utils.exercise import Exercise

_MARKERS = ("[CLS]", "[SEP]")
_Words = list[tuple[list[str], int]]


def _spans(pieces: list[str], dropped: tuple[str, ...] = _MARKERS) -> list[list[int]]:
    """The positions of each word's tokens."""
    starts = [i for i, token in enumerate(pieces) if not token.startswith("##")]
    bounds = pairwise([*starts, len(pieces)])
    return [list(range(start, end)) for start, end in bounds if pieces[start] not in dropped]


def _words(pieces: list[str], dropped: tuple[str, ...] = _MARKERS) -> list[str]:
    return ["".join(pieces[i].removeprefix("##") for i in span) for span in _spans(pieces, dropped)]


def _by_word(pieces: list[str], rows: np.ndarray, combine: Callable = np.mean) -> np.ndarray:
    return np.array([combine(rows[span], axis=0) for span in _spans(pieces)])


def _look_back(rows: np.ndarray, later_logit: float = -np.inf) -> np.ndarray:
    logits = np.where(np.tri(len(rows), dtype=bool), rows @ rows.T, later_logit)
    return softmax(logits, axis=1) @ rows


def _best_pair(words: _Words, pairs_of: Callable = pairwise) -> tuple[str, str]:
    counts = Counter(pair for pieces, count in words for pair in [*pairs_of(pieces)] * count)
    return max(sorted(counts), key=counts.__getitem__)


_PIECES = [
    ["[CLS]", "a", "ter", "##ible", "film", "[SEP]"],
    ["[CLS]", "un", "##watch", "##able", "[UNK]", "[SEP]"],
    ["em", "##bed", "##ding", "##s", "#", "1"],
]


# For the course's own tests: answers written in other ways.
def join_as_text(pieces):
    return " ".join(pieces).replace(" ##", "").replace("[CLS]", "").replace("[SEP]", "").split()


def group_rows(pieces, rows, how="mean"):
    names = pd.Series(pieces)
    word = (~names.str.startswith("##")).cumsum()
    return pd.DataFrame(rows)[~names.isin(["[CLS]", "[SEP]"])].groupby(word).agg(how).to_numpy()


def one_row_at_a_time(rows, scale=1):
    seen = [rows[: i + 1] for i in range(len(rows))]
    return [np.average(part, axis=0, weights=np.exp(part @ part[-1] / scale)) for part in seen]


def pair_totals(words):
    rows = [(a, b, count) for pieces, count in words for a, b in zip(pieces, pieces[1:])]
    return pd.DataFrame(rows).groupby([0, 1])[2].sum()


EXERCISES = [
    Exercise(
        "join_pieces",
        _words,
        cases=[(pieces,) for pieces in [*_PIECES, ["[CLS]", "[SEP]"]]],
        hint="Build a list of words. A token that starts with ## is added to the end of the last "
        "word in the list, without those two characters.",
        mistakes={
            "the markers [CLS] and [SEP] are kept": lambda pieces: _words(pieces, ()),
            "the first and last tokens are dropped even when they are not markers": lambda pieces: (
                _words(pieces[1:-1])
            ),
            "the tokens are joined, but the ## signs are kept": lambda pieces: [
                "".join(pieces[i] for i in span) for span in _spans(pieces)
            ],
            "[UNK] is dropped, but it stands for a word and is no marker": lambda pieces: _words(
                pieces, (*_MARKERS, "[UNK]")
            ),
            "the ## signs are removed, but the tokens are not joined": lambda pieces: [
                token.removeprefix("##") for token in pieces if token not in _MARKERS
            ],
        },
        right=[join_as_text],
        wrong=[
            lambda pieces: " ".join(pieces).replace(" ##", "").split(),
            lambda pieces: " ".join(pieces[1:-1]).replace(" ##", "").split(),
        ],
    ),
    Exercise(
        "word_vectors",
        _by_word,
        cases=[
            (_PIECES[0], np.array([[9.0, 9], [1, 0], [2, 0], [4, 2], [0, 5], [7, 7]])),
            (_PIECES[1], np.array([[1.0, 1], [6, 0], [0, 3], [0, 0], [2, 2], [3, 3]])),
            (_PIECES[2], np.array([[1.0], [2], [4], [9], [5], [6]])),
        ],
        hint="Loop over zip(pieces, rows), and collect a list of rows for each word. Take the mean "
        "of each list only at the end.",
        mistakes={
            "a word's rows are added up, not averaged": lambda p, r: _by_word(p, r, np.sum),
            "only the first token of each word is used": lambda p, r: r[[s[0] for s in _spans(p)]],
            "the mean has no axis=0, so each word becomes one number": lambda p, r: [
                r[span].mean() for span in _spans(p)
            ],
            "each token is averaged with the mean so far, so the last counts most": lambda p, r: [
                reduce(lambda mean, row: (mean + row) / 2, r[span]) for span in _spans(p)
            ],
            "the rows of the markers are kept": lambda p, r: [
                r[span].mean(axis=0) for span in _spans(p, ())
            ],
        },
        right=[group_rows],
        wrong=[lambda p, r: group_rows(p, r, "last"), lambda p, r: r[1:-1]],
        harmless={
            "return [np.mean(group, axis=0) for group in groups]": "a list of rows is a matrix too"
        },
    ),
    Exercise(
        "look_back",
        _look_back,
        cases=[
            (np.array([[0.0, 2], [1, 1]]),),
            (np.array([[0.0, 0], [1, 1], [2, 0]]),),
            (np.array([[1.0, -1, 0], [0, 1, 1], [-1, 0, 2], [1, 1, 0]]),),
            (np.array([[3.0, 4]]),),
        ],
        hint="Row i attends to rows[: i + 1] alone. Or, without a loop, set the logits of later "
        "words to -np.inf before the softmax: np.exp turns that into a weight of 0.",
        mistakes={
            "every word still attends to the words after it": lambda r: (
                softmax(r @ r.T, axis=1) @ r
            ),
            "later words get a logit of 0, which is not a weight of 0": lambda r: _look_back(r, 0),
            "weights are removed after the softmax, so the rest no longer add up to 1": lambda r: (
                np.tril(softmax(r @ r.T, axis=1)) @ r
            ),
            "the logits are divided by the root of d_k, which this task leaves out": lambda r: (
                _look_back(r / r.shape[1] ** 0.25) * r.shape[1] ** 0.25
            ),
            "each word attends to the later words, not the earlier ones": lambda r: _look_back(
                r[::-1]
            )[::-1],
        },
        right=[one_row_at_a_time],
        wrong=[
            lambda rows: one_row_at_a_time(rows, scale=2),
            lambda rows: rows.cumsum(axis=0) / np.arange(1, len(rows) + 1)[:, None],
        ],
        harmless={"allowed = np.tri(len(rows))": "np.where reads 1.0 and 0.0 as True and False"},
    ),
    Exercise(
        "best_pair",
        _best_pair,
        cases=[
            ([(["c", "a", "t"], 2), (["h", "a", "t"], 1)],),
            ([(["g", "o"], 9), (["i", "n"], 2), (["t", "i", "n"], 3)],),
            ([(["b", "a", "n", "a", "n", "a"], 2), (["b", "y"], 3)],),
            ([(["s", "ing"], 2), (["r", "ing"], 2), (["a"], 7)],),
        ],
        hint="zip(tokens, tokens[1:]) gives a word's adjacent pairs. Add the word's count to each "
        "of them in a Counter. Of several equal best items, max returns the first that it meets.",
        mistakes={
            "each word is counted once, however often it occurs": lambda words: _best_pair(
                [(pieces, 1) for pieces, _ in words]
            ),
            "a pair that occurs twice in a word is counted once": lambda words: _best_pair(
                words, lambda pieces: set(pairwise(pieces))
            ),
            "a tie does not go to the pair that sorts first": lambda words: Counter(
                pair for pieces, count in words for pair in [*pairwise(pieces)] * count
            ).most_common(1)[0][0],
        },
        right=[lambda words: pair_totals(words).idxmax()],
        wrong=[
            lambda words: pair_totals(words)[::-1].idxmax(),
            lambda words: pair_totals([(pieces, 1) for pieces, _ in words]).idxmax(),
        ],
    ),
]
