"""Checks for the exercises of lesson 01."""

import math

import numpy as np
from scipy.spatial import distance
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from course_utils import similarity
from course_utils.exercise import Exercise


def _angle(a: np.ndarray, b: np.ndarray) -> float:
    return np.degrees(np.arccos(similarity.cosine(a, b)))


def _unit_rows(matrix: np.ndarray) -> np.ndarray:
    return similarity.cosine(matrix, np.eye(matrix.shape[1]))


def _pairs(word: str) -> list[str]:
    return [word[i : i + 2] for i in range(len(word) - 1)]


def _overlap(first: list[str], second: list[str]) -> float:
    dimensions = sorted({*first, *second, ""})
    return similarity.cosine(*([pairs.count(d) for d in dimensions] for pairs in (first, second)))


# For the course's own tests: answers written in other ways.
def angle_by_half_chord(a, b):
    u, v = normalize([a, b])
    return math.degrees(2 * math.atan2(math.dist(u, v), math.dist(u, -v)))


def ngram_cosine(a, b, **options):
    # A third word, because CountVectorizer raises an error if it finds no pair at all.
    counts = CountVectorizer(analyzer="char", **options).fit_transform([a, b, "zz"])
    return cosine_similarity(counts)[0, 1]


def guarding_one_word(a, b):
    """Remembers that the first word may have no pairs, and forgets that the second may."""
    if len(a) < 2:
        return 0.0
    return ngram_cosine(a, b, ngram_range=(2, 2)) if len(b) > 1 else math.nan


EXERCISES = [
    Exercise(
        "angle",
        _angle,
        cases=[
            (np.array(a), np.array(b))
            for a, b in [
                ([1, 0], [1, 1]),
                ([3, 1], [1, 3]),
                ([1, 2, 2], [-2, -4, -4]),
                ([1, 1, 1], [1, 1, 1]),
                ([1, 1, 1], [-1, -1, -1]),
            ]
        ],
        hint="np.arccos undoes a cosine and gives radians; np.degrees converts them. Rounding can "
        "make a cosine pass 1 or -1, and np.clip(value, -1, 1) keeps it in that range.",
        mistakes={
            "the angle is in radians, not degrees": lambda a, b: np.radians(_angle(a, b)),
            "this is the cosine, which still has to be turned into an angle": similarity.cosine,
            "the norm of b is missing from the denominator": lambda a, b: np.degrees(
                np.arccos(np.clip(a @ b / np.linalg.norm(a), -1, 1))
            ),
            "rounding took the cosine past 1 or -1, where arccos has no answer": lambda a, b: (
                np.degrees(np.arccos(a @ b / (np.linalg.norm(a) * np.linalg.norm(b))))
            ),
        },
        tolerance=1e-3,
        right=[angle_by_half_chord],
        wrong=[
            lambda a, b: math.radians(angle_by_half_chord(a, b)),
            lambda a, b: np.degrees(np.arccos(a @ b / np.sqrt(a @ a) / np.sqrt(b @ b))),
            lambda a, b: np.degrees(np.arccos(min(a @ b / np.sqrt(a @ a) / np.sqrt(b @ b), 1))),
        ],
    ),
    Exercise(
        "normalise_rows",
        _unit_rows,
        cases=[
            (np.array([[3.0, 4.0], [0.0, 2.0]]),),
            (np.array([[1, 2, 2], [-4, 0, 3]]),),
            (np.array([[0.0, 0.0], [0.3, 0.4], [5.0, 12.0]]),),
        ],
        hint="np.linalg.norm(matrix, axis=1, keepdims=True) is a column of norms, one for each "
        "row. What could you divide a zero row by, to leave it as it is?",
        mistakes={
            "all rows are divided by one norm, that of the whole matrix": lambda m: (
                m / np.linalg.norm(m)
            ),
            "the columns were normalised, not the rows": lambda m: _unit_rows(m.T).T,
            "the norms are applied across the columns; keepdims=True makes them a column": (
                lambda m: m / np.linalg.norm(m, axis=1)
            ),
            "a zero row is divided by its norm, which is 0": lambda m: (
                m / np.linalg.norm(m, axis=1, keepdims=True)
            ),
            "the results are stored in an array of integers, which drops their decimals": (
                lambda m: _unit_rows(m).astype(m.dtype)
            ),
        },
        right=[normalize],
        wrong=[lambda m: normalize(m, axis=0), lambda m: normalize(m, norm="l1")],
        harmless={
            "return matrix / np.where(norms <= 0, 1, norms)": "a norm is never negative",
            "return matrix / np.where(norms == 0, 2, norms)": "zeros divided by 2 are still zeros",
        },
    ),
    Exercise(
        "distance_from_cosine",
        lambda c: distance.euclidean([1, 0], [c, np.sqrt(1 - c * c)]),
        cases=[(0.0,), (1.0,), (-1.0,), (0.5,), (0.96,)],
        hint="The squared distance is (a - b) @ (a - b). Multiply out the brackets, and remember "
        "what a @ a is for a unit vector.",
        mistakes={
            "this is the squared distance": lambda c: 2 - 2 * c,
            "1 - cosine is called cosine distance, but it is not the Euclidean one": lambda c: (
                1 - c
            ),
            "a factor of 2 is missing under the root": lambda c: np.sqrt(1 - c),
        },
        right=[lambda c: 2 * math.sin(math.acos(c) / 2)],
        wrong=[lambda c: 1 - c, math.acos],
        harmless={"return np.sqrt(abs(2 - 2 * c))": "c is at most 1, so 2 - 2c is never negative"},
    ),
    Exercise(
        "pair_similarity",
        lambda a, b: _overlap(_pairs(a.lower()), _pairs(b.lower())),
        cases=[
            ("cat", "cats"),
            ("dog", "God"),
            ("Paris", "pairs"),
            ("banana", "nan"),
            ("nan", "BaNana"),
            ("a", "at"),
            ("at", "a"),
            ("a", "a"),
        ],
        hint="collections.Counter can count the slices word[i:i + 2]. Only pairs that occur in "
        "one of the two words need a dimension: the others add 0 to every sum.",
        mistakes={
            "single letters are counted, not pairs": lambda a, b: _overlap(
                [*a.lower()], [*b.lower()]
            ),
            "the words are not put in lower case": lambda a, b: _overlap(_pairs(a), _pairs(b)),
            "a pair that occurs twice is counted once": lambda a, b: _overlap(
                [*{*_pairs(a.lower())}], [*{*_pairs(b.lower())}]
            ),
            "a word of one letter has no pairs, so the cosine divides 0 by 0": lambda a, b: (
                _overlap(_pairs(a.lower()), _pairs(b.lower())) if a[1:] and b[1:] else np.nan
            ),
        },
        right=[lambda a, b: ngram_cosine(a, b, ngram_range=(2, 2))],
        wrong=[
            ngram_cosine,
            lambda a, b: ngram_cosine(a, b, ngram_range=(2, 2), binary=True),
            guarding_one_word,
            lambda a, b: guarding_one_word(b, a),
        ],
    ),
]
