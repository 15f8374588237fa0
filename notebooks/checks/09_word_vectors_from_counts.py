"""Checks for the exercises of lesson 09."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from course_utils import train
from course_utils.exercise import Exercise

Pair = tuple[str, str]


def _distances(tokens: list[str], word: str, context: str, window: int) -> np.ndarray:
    """How far after the word each context in its window stands; negative if before."""
    places = np.array(tokens)
    gaps = np.subtract.outer(np.flatnonzero(places == context), np.flatnonzero(places == word))
    return gaps[(gaps != 0) & (abs(gaps) <= window)]


def _weighted(tokens: list[str], word: str, context: str, window: int) -> float:
    return float(np.sum(1 / abs(_distances(tokens, word, context, window))))


def _signed(tokens: list[str], word: str, context: str, window: int) -> float:
    return float(np.sum(1 / _distances(tokens, word, context, window)))


def _needed(table: np.ndarray, share: float, power: int = 2) -> int:
    parts = np.linalg.svd(table)[1] ** power
    return next(k for k in range(1, len(parts) + 1) if parts[:k].sum() >= share * parts.sum())


def _adjacent(documents: Iterable[list[str]]) -> list[Pair]:
    return [pair for tokens in documents for pair in zip(tokens, tokens[1:])]


def _ratio(pairs: list[Pair], pair: Pair) -> float:
    firsts, seconds = zip(*pairs)
    return pairs.count(pair) * len(pairs) / (firsts.count(pair[0]) * seconds.count(pair[1]))


def _best(
    documents: list[list[str]], min_count: int, score: Callable[..., float] = _ratio
) -> Pair | None:
    pairs = _adjacent(documents)
    common = [pair for pair in pairs if pairs.count(pair) >= min_count]
    return max(common, key=lambda pair: score(pairs, pair), default=None)


def _best_by_word_counts(documents: list[list[str]], min_count: int) -> Pair | None:
    count = [token for tokens in documents for token in tokens].count
    return _best(
        documents, min_count, lambda pairs, p: pairs.count(p) / (count(p[0]) * count(p[1]))
    )


def _ties_with_best(
    actual: Pair | None, expected: Pair | None, documents: list[list[str]], min_count: int
) -> bool:
    if actual is None or expected is None:
        return actual is expected
    pairs, (first, second) = _adjacent(documents), actual
    is_common = pairs.count((first, second)) >= min_count
    return is_common and _ratio(pairs, (first, second)) == _ratio(pairs, expected)


def _split(documents: str) -> list[list[str]]:
    return [document.split() for document in documents.split(",")]


# For the course's own tests: answers written in other ways.
def count_by_helper(tokens, word, context, window, weighting="harmonic"):
    if word not in tokens:
        return 0
    words, counts = train.cooccurrence([tokens], window, 1, weighting)
    return counts[words.index(word), words.index(context)]


def needed_by_rebuilding(table, share, power=2):
    u, s, vt = np.linalg.svd(table, full_matrices=False)
    for k in range(1, len(s) + 1):
        lost = np.linalg.norm(table - (u[:, :k] * s[:k]) @ vt[:k]) / np.linalg.norm(table)
        if lost**power <= 1 - share:
            return k


def adjacent(documents):
    return [pair for tokens in documents for pair in zip(tokens, tokens[1:])]


def phrase_by_table(documents, min_count):
    """Breaks ties in favour of the last pair in the alphabet, and returns a list."""
    pairs = pd.DataFrame(adjacent(documents))
    counts = pd.crosstab(pairs[0], pairs[1])
    ratios = counts / np.outer(counts.sum(axis=1), counts.sum(axis=0))
    allowed = ratios.where(counts >= min_count).stack().dropna()
    return list(allowed[::-1].idxmax()) if len(allowed) else None


def phrase_by_word_counts(documents, min_count):
    words, pairs = Counter(sum(documents, [])), Counter(adjacent(documents))
    ratios = {(a, b): n / words[a] / words[b] for (a, b), n in pairs.items() if n >= min_count}
    return max(ratios, key=ratios.get, default=None)


EXERCISES = [
    Exercise(
        "weighted_count",
        _weighted,
        cases=[
            ("good film very good".split(), "film", "good", 2),
            ("film that is not good".split(), "film", "good", 3),
            ("bad plot bad cast bad".split(), "bad", "bad", 4),
            ("a long dull film a mess".split(), "a", "film", 10),
            (["film"], "plot", "film", 2),
            ("a good film".split(), "film", "good", 2),
        ],
        hint="enumerate gives each token's place. For places i and j the distance is abs(i - j), "
        "and it must be at least 1 and at most the window.",
        mistakes={
            "every neighbour counts 1, however far": lambda tokens, word, context, window: len(
                _distances(tokens, word, context, window)
            ),
            "only the words after the word are counted": lambda tokens, word, context, window: sum(
                1 / gap for gap in _distances(tokens, word, context, window) if gap > 0
            ),
            "a distance to the left is negative here; use abs": _signed,
            "a distance to the right is negative here; use abs": lambda tokens, word, context, n: (
                -_signed(tokens, word, context, n)
            ),
            "the window stops one place short": lambda tokens, word, context, window: _weighted(
                tokens, word, context, window - 1
            ),
            "neighbours beyond the window are counted": lambda tokens, word, context, _: _weighted(
                tokens, word, context, len(tokens)
            ),
        },
        right=[count_by_helper],
        wrong=[
            lambda *case: count_by_helper(*case, weighting="flat"),
            lambda tokens, word, context, window: count_by_helper(
                tokens, word, context, window + 1
            ),
        ],
        harmless={"distance = abs(abs(i - j))": "a second abs changes nothing"},
    ),
    Exercise(
        "patterns_needed",
        _needed,
        cases=[
            (np.array([[4, 0], [0, 3]]), 0.6),
            (np.array([[4, 0], [0, 3]]), 0.7),
            (np.array([[1, 2, 3], [2, 4, 6]]), 0.99),
            (np.eye(4, dtype=int), 0.25),  # the first component reaches the share exactly
            (np.array([[2, 2, 0, 0], [2, 2, 0, 0], [0, 0, 0, 3], [0, 0, 2, 0]]), 0.9),
        ],
        hint="The second result of np.linalg.svd holds the singular values, largest first. Square "
        "them; np.cumsum then gives the running totals.",
        mistakes={
            "the singular values are not squared": lambda table, share: _needed(table, share, 1),
            "this is a position, counted from 0, and the number of components is one more": (
                lambda table, share: _needed(table, share) - 1
            ),
        },
        right=[needed_by_rebuilding],
        wrong=[
            lambda table, share: needed_by_rebuilding(table, share, power=1),
            lambda table, share: np.linalg.matrix_rank(table),
        ],
        harmless={"return np.sum(so_far < share) + 1": "the same number, as a NumPy integer"},
    ),
    Exercise(
        "best_phrase",
        _best,
        cases=[
            (_split("the film, the end, new york, the film"), 1),
            (_split("the film, the end, new york, the film"), 2),
            (_split("the film, the film, the end, the cast, sci fi, sci fi"), 2),
            (_split("so bad, so bad, too bad, not bad, sci fi, sci fi, sci fi, sci lab"), 2),
            (_split("in new york, to new york, in town, to town"), 2),
            (_split("very good, very good, very bad, not good"), 1),
            (_split("new york, brand new, all new, the film, the end"), 1),
            (_split("the end, the film, the"), 2),
            (_split("a film, the film, my film, new york, new idea"), 1),
        ],
        hint="Count the pairs from zip(tokens, tokens[1:]) in a Counter. Two more Counters can "
        "hold how many pairs begin with each word, and how many end with it.",
        mistakes={
            "this is the commonest pair, not the best by PMI": lambda documents, min_count: _best(
                documents, min_count, list.count
            ),
            "the totals should count the pairs that begin with the first word and the pairs that "
            "end with the second, and not every occurrence of those words": _best_by_word_counts,
            "min_count is ignored": lambda documents, _: _best(documents, 1),
            "a pair seen exactly min_count times is left out": lambda documents, min_count: _best(
                documents, min_count + 1
            ),
            "pairs cross from one document to the next": lambda documents, min_count: _best(
                [sum(documents, [])], min_count
            ),
            "rare pairs were dropped before the totals were taken": lambda documents, min_count: (
                _best(
                    [
                        list(pair)
                        for pair in _adjacent(documents)
                        if _adjacent(documents).count(pair) >= min_count
                    ],
                    min_count,
                )
            ),
        },
        accept=_ties_with_best,
        right=[phrase_by_table],
        wrong=[
            lambda documents, min_count: Counter(adjacent(documents)).most_common(1)[0][0],
            lambda documents, min_count: phrase_by_table(documents, 1),
            lambda documents, min_count: phrase_by_table([sum(documents, [])], min_count),
            phrase_by_word_counts,
        ],
    ),
]
