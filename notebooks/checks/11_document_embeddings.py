"""Checks for the exercises of lesson 11."""

from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize

from course_utils import similarity, vectors
from course_utils.exercise import Exercise

_TINY = vectors.from_matrix(["good", "film", "dull"], np.array([[3, 0], [0, 3], [-3, 0]]))
_WIDER = vectors.from_matrix(["cat", "dog"], np.array([[1, 2, 3], [3, 0, -1]]))


def _total(words: list[str], kv: KeyedVectors) -> np.ndarray:
    return np.array([words.count(word) for word in kv.index_to_key]) @ kv.vectors


def _safe_average(words: list[str], kv: KeyedVectors) -> np.ndarray:
    return _total(words, kv) / max(1, sum(word in kv for word in words))


def _one_way(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.mean([max(similarity.cosine(a, b) for b in second) for a in first]))


def _marks(wins: int, losses: int, both: int = 0, neither: int = 0) -> tuple[np.ndarray, ...]:
    """Which reviews A got right and which B did, given how many there are of each kind."""
    kinds = [both, wins, losses, neither]
    return np.repeat([True, True, False, False], kinds), np.repeat([True, False] * 2, kinds)


def _at_least(heads: int, tosses: int) -> float:
    return float(stats.binom.sf(heads - 1, tosses, 0.5))


def _unit(matrix: np.ndarray) -> np.ndarray:
    return similarity.cosine(matrix, np.eye(matrix.shape[1]))


def _join(left: np.ndarray, right: np.ndarray, share: float) -> np.ndarray:
    return np.hstack([share**0.5 * _unit(left), (1 - share) ** 0.5 * _unit(right)])


def _same_cosines(actual: Any, expected: np.ndarray, *_: object) -> bool:
    actual = np.asarray(actual, float)
    return actual.shape == expected.shape and np.allclose(
        similarity.cosine(actual, actual), similarity.cosine(expected, expected), atol=1e-4
    )


# For the course's own tests: answers written in other ways.
def gensim_average(words, kv, **options):
    return kv.get_mean_vector(words or ["?"], **options)


def match_by_distance(first, second, metric="cosine"):
    distances = cdist(first, second, metric)
    return 1 - (distances.min(axis=0).mean() + distances.min(axis=1).mean()) / 2


def toss_by_toss(a_right, b_right, extra=0):
    probabilities = np.ones(1)
    for _ in range(sum(a_right ^ b_right)):
        probabilities = np.convolve(probabilities, [0.5, 0.5])
    return probabilities[sum(a_right & ~b_right) + extra :].sum()


def join_scaled(left, right, share):
    return 3 * np.c_[normalize(right) * np.sqrt(1 - share), normalize(left) * np.sqrt(share)]


EXERCISES = [
    Exercise(
        "safe_average",
        _safe_average,
        cases=[
            (["good", "film"], _TINY),
            (["good", "zzz", "film"], _TINY),
            (["dull", "dull", "film"], _TINY),
            (["zzz"], _TINY),
            (["zzz", "film"], _TINY),
            (["dog", "cat", "emu"], _WIDER),
            ([], _WIDER),
        ],
        hint="`word in kv` says whether a word has a vector. Collect those vectors in a list, and "
        "deal with an empty list before you take the mean along axis 0.",
        mistakes={
            "this is the sum, not the mean": _total,
            "out-of-vocabulary words are counted in the divisor": lambda words, kv: (
                _total(words, kv) / max(1, len(words))
            ),
            "a word that occurs twice is counted once": lambda words, kv: _safe_average(
                sorted(set(words)), kv
            ),
            "the word vectors were scaled to norm 1 first": lambda words, kv: _safe_average(
                words, vectors.from_matrix(kv.index_to_key, _unit(kv.vectors))
            ),
            "the mean of no vectors is nan, where zeros are wanted": lambda words, kv: np.mean(
                [kv[word] for word in words if word in kv], axis=0
            ),
        },
        right=[lambda words, kv: gensim_average(words, kv, pre_normalize=False)],
        wrong=[gensim_average, lambda words, kv: kv[words].mean(axis=0)],
    ),
    Exercise(
        "best_match",
        lambda a, b: (_one_way(a, b) + _one_way(b, a)) / 2,
        cases=[
            (np.array(a, float), np.array(b, float))
            for a, b in [
                ([[3, 0], [0, 3]], [[0, 3]]),
                ([[1, 0], [0, 2]], [[3, 4], [0, 1], [-1, 0]]),
                ([[1, 2, 2]], [[-2, -4, -4]]),
                ([[1, 0], [3, 4]], [[3, 4], [1, 0]]),
                ([[3, 4], [0, 1], [-1, 0]], [[1, 0], [0, 2]]),
            ]
        ],
        hint="similarity.cosine(first, second) is the table of all the cosines. Its max(axis=1) "
        "is the best of each row, and its max(axis=0) the best of each column.",
        mistakes={
            "only the words of the first text look for a match": _one_way,
            "only the words of the second text look for a match": lambda a, b: _one_way(b, a),
            "all the cosines are averaged, and not only the best": lambda a, b: np.mean(
                similarity.cosine(a, b)
            ),
            "the two directions are pooled, where each should have its own mean": lambda a, b: (
                (len(a) * _one_way(a, b) + len(b) * _one_way(b, a)) / (len(a) + len(b))
            ),
            "these are dot products, and the vectors do not have norm 1": lambda a, b: (
                ((a @ b.T).max(axis=0).mean() + (a @ b.T).max(axis=1).mean()) / 2
            ),
        },
        right=[match_by_distance],
        wrong=[
            lambda a, b: match_by_distance(a, b, "euclidean"),
            lambda a, b: 1 - cdist(a, b, "cosine").min(),
        ],
    ),
    Exercise(
        "chance_of_lead",
        lambda a, b: _at_least(np.sum(a > b), np.sum(a != b)),
        cases=[
            _marks(2, 0, both=1),
            _marks(3, 1, both=1, neither=2),
            _marks(1, 4),
            _marks(0, 2, neither=1),
            _marks(0, 0, both=2, neither=1),
            _marks(45, 35, both=20),
        ],
        hint="Count the disputed reviews, n, and those of them that A got right. Add up "
        "math.comb(n, k) from that number to n, and divide by 2**n. Make n a Python int, since "
        "2**n can be too large for NumPy.",
        mistakes={
            "this is the probability of exactly that many wins, not of at least that many": (
                lambda a, b: stats.binom.pmf(np.sum(a > b), np.sum(a != b), 0.5)
            ),
            "the number of wins that A really had is left out of the sum": lambda a, b: _at_least(
                np.sum(a > b) + 1, np.sum(a != b)
            ),
            "reviews on which the two agree are counted as tosses": lambda a, b: _at_least(
                np.sum(a), len(a)
            ),
            "2**n overflowed, because n is a NumPy integer and not a Python int": lambda a, b: (
                _at_least(np.sum(a > b), np.sum(a != b)) if np.sum(a != b) < 63 else np.inf
            ),
        },
        right=[toss_by_toss],
        wrong=[
            lambda a, b: toss_by_toss(b, a),
            lambda a, b: toss_by_toss(a, b, extra=1),
            lambda a, b: 0.5 ** sum(a & ~b),
        ],
        harmless={
            "ways = sum((math.comb(disputed, k) for k in range(wins, disputed + 2)))": (
                "math.comb(n, n + 1) is 0"
            ),
            "wins = np.sum(a_right & ~b_right)": "range gives Python ints from a NumPy start too",
        },
    ),
    Exercise(
        "join",
        _join,
        cases=[
            (np.array([[2, 0], [5, 0]]), np.array([[1, 0], [0, 3]]), 0.8),
            (np.array([[3, 4], [0, 1], [2, 0]]), np.array([[1, 2, 2], [0, 0, 7], [-1, 0, 0]]), 0.5),
            (np.array([[1, 0], [3, 4]]), np.array([[1], [-2]]), 0.25),
            (np.array([[1, 0], [3, 4]]), np.array([[1], [-2]]), 1.0),
            (np.array([[1, 0], [3, 4]]), np.array([[1, 1], [-2, 5]]), 0.0),
        ],
        hint="Normalise the rows of each matrix, scale each matrix, and put them side by side with "
        "np.hstack. If you multiply two vectors by s, what happens to their dot product?",
        mistakes={
            "a factor is squared in the dot product, so the shares need square roots": (
                lambda a, b, share: np.hstack([share * _unit(a), (1 - share) * _unit(b)])
            ),
            "the rows were not normalised, so the half with the larger norm counts for more": (
                lambda a, b, share: np.hstack([share**0.5 * a, (1 - share) ** 0.5 * b])
            ),
            "the rows were not normalised, and the shares need square roots": (
                lambda a, b, share: np.hstack([share * a, (1 - share) * b])
            ),
            "the two shares are swapped": lambda a, b, share: _join(a, b, 1 - share),
        },
        accept=_same_cosines,
        right=[join_scaled],
        wrong=[
            lambda a, b, share: np.c_[normalize(a), normalize(b)],
            lambda a, b, share: np.c_[share * normalize(a), (1 - share) * normalize(b)],
            lambda a, b, share: normalize(np.c_[share**0.5 * a, (1 - share) ** 0.5 * b]),
        ],
        harmless={
            "return np.hstack([math.sqrt(share) * left, math.sqrt(abs(1 - share)) * right])": (
                "a share is at most 1"
            ),
        },
    ),
]
