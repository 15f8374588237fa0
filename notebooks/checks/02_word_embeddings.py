"""Checks for the exercises of lesson 02."""

import numpy as np
from gensim.models import KeyedVectors
from scipy.spatial import distance
from sklearn.neighbors import NearestNeighbors

from course_utils import similarity, vectors
from course_utils.exercise import Exercise

_CASED = vectors.from_matrix(["Paris", "turkey", "Turkey", "NATO"], np.eye(4))
# Of unequal norms, so that cosine, dot product and distance give different rankings.
_PETS = vectors.from_matrix(
    ["cat", "dog", "pup", "fish", "tax"], np.array([[4, 2], [8, 1], [1, 0], [5, 9], [-3, 1]])
)
# Each letter is further round from "a" than the last, so "l" is outside a top ten.
_LETTERS = vectors.from_matrix(list("abcdefghijkl"), np.array([[9, y] for y in range(12)]))


def _first_known(kv: KeyedVectors, *spellings: str) -> str | None:
    return next((spelling for spelling in spellings if spelling in kv), None)


def _questions(tokens: list[str], left: int, right: int) -> list[tuple[list[str], str]]:
    return [
        ([token for j, token in enumerate(tokens) if j != i and -left <= j - i <= right], centre)
        for i, centre in enumerate(tokens)
    ]


def _rank(kv: KeyedVectors, word: str, other: str, metric: str = "cosine") -> int:
    rows, _ = similarity.top_k(kv[word], kv.vectors, len(kv), metric)
    ranking = [kv.index_to_key[row] for row in rows if kv.index_to_key[row] != word]
    return ranking.index(other) + 1


def _kept(full: np.ndarray, flat: np.ndarray) -> float:
    before, after = (
        (distance.cdist(m, m) + np.diag([np.inf] * len(m))).argmin(axis=1) for m in (full, flat)
    )
    return float(np.mean(before == after))


def _kept_by_cosine(full: np.ndarray, flat: np.ndarray) -> float:
    before, after = (similarity.top_k(m, m, k=2)[0][:, 1] for m in (full, flat))
    return float(np.mean(before == after))


# For the course's own tests: answers written in other ways.
def spelling_by_filter(kv, word):
    known = [w for w in (word, word.lower(), word.title()) if w in kv.key_to_index]
    return known[0] if known else None


def questions_by_padding(tokens, window):
    padded = [None] * window + tokens + [None] * window
    for start in range(len(tokens)):
        span = padded[start : start + 2 * window + 1]
        centre = span.pop(window)
        yield [token for token in span if token], centre


def rank_by_distance(kv, word, other):
    distances = np.linalg.norm(kv.vectors - kv[word], axis=1)
    return (distances < distances[kv.key_to_index[other]]).sum()


def kept_by_sklearn(full, flat, metric="euclidean"):
    before, after = (
        NearestNeighbors(n_neighbors=1, metric=metric).fit(m).kneighbors()[1] for m in (full, flat)
    )
    return (before == after).mean()


EXERCISES = [
    Exercise(
        "known_spelling",
        lambda kv, w: _first_known(kv, w, w.lower(), w.capitalize()),
        cases=[(_CASED, w) for w in ["paris", "Turkey", "TURKEY", "PARIS", "NATO", "selfie"]],
        hint="`spelling in kv` tells you whether a word is known. Loop over the three spellings; "
        "strings have the methods lower() and capitalize().",
        mistakes={
            "lower case is tried before the word as it was typed": lambda kv, w: _first_known(
                kv, w.lower(), w, w.capitalize()
            ),
            "the capital is tried before lower case": lambda kv, w: _first_known(
                kv, w, w.capitalize(), w.lower()
            ),
            "the spelling with a capital is never tried": lambda kv, w: _first_known(
                kv, w, w.lower()
            ),
            "the first letter is made a capital, but the rest are not put in lower case": (
                lambda kv, w: _first_known(kv, w, w.lower(), w[0].upper() + w[1:])
            ),
            "an OOV word is returned as it is, and not as None": lambda kv, w: (
                _first_known(kv, w, w.lower(), w.capitalize()) or w
            ),
        },
        right=[spelling_by_filter],
        wrong=[
            lambda kv, word: spelling_by_filter(kv, word.lower()),
            lambda kv, word: word if word in kv else word.capitalize(),
        ],
    ),
    Exercise(
        "cbow_questions",
        lambda tokens, window: _questions(tokens, window, window),
        cases=[
            (["cats", "eat", "fish"], 1),
            (["my", "cat", "eats", "raw", "fish"], 2),
            (["very", "very", "good"], 5),
            (["hello"], 2),
            ([], 2),
        ],
        hint="For position i, join a slice that ends at i to one that starts at i + 1. What does "
        "Python do with a slice that starts below 0?",
        mistakes={
            "the window stops one token short on the right": lambda t, w: _questions(t, w, w - 1),
            "a slice starts below 0, which Python counts from the end": lambda t, w: [
                (t[i - w : i] + t[i + 1 : i + w + 1], t[i]) for i in range(len(t))
            ],
            "the centre is in its own context, so the question contains its answer": lambda t, w: [
                (t[max(0, i - w) : i + w + 1], t[i]) for i in range(len(t))
            ],
            "every copy of the centre word is dropped, not just the one at the centre": (
                lambda t, w: [
                    ([token for token in context if token != centre], centre)
                    for context, centre in _questions(t, w, w)
                ]
            ),
        },
        right=[questions_by_padding],
        wrong=[
            lambda tokens, window: questions_by_padding(tokens, 1),
            lambda tokens, window: [pair[::-1] for pair in questions_by_padding(tokens, window)],
        ],
    ),
    Exercise(
        "neighbour_rank",
        _rank,
        cases=[
            (_PETS, "dog", "pup"),
            (_PETS, "cat", "fish"),
            (_PETS, "fish", "cat"),
            (_LETTERS, "a", "l"),
        ],
        hint="similarity.nearest_words can rank the whole vocabulary if k is len(kv). A list's "
        "index() method finds a position, counting from 0.",
        mistakes={
            "the ranks start at 0, not 1": lambda kv, a, b: _rank(kv, a, b) - 1,
            "the word is counted as its own neighbour": lambda kv, a, b: _rank(kv, a, b) + 1,
            "the two words are swapped": lambda kv, a, b: _rank(kv, b, a),
            "the ranking is by dot product, but these are not unit vectors": lambda kv, a, b: _rank(
                kv, a, b, "dot"
            ),
        },
        right=[lambda kv, word, other: kv.rank(word, other)],
        wrong=[
            rank_by_distance,
            lambda kv, word, other: kv.rank(other, word),
            lambda kv, word, other: [w for w, _ in kv.most_similar(word)].index(other) + 1,
        ],
    ),
    Exercise(
        "neighbours_kept",
        _kept,
        cases=[
            (np.array(full, dtype=float), np.array(flat, dtype=float))
            for full, flat in [
                ([[0, 0], [1, 9], [3, 0]], [[0], [1], [3]]),
                ([[1, 1], [2, 1], [7, 2], [9, 2]], [[1], [2], [7], [9]]),
                ([[1, 1, 0], [2, 1, 9], [5, 2, 0], [7, 1, 9]], [[1, 1], [2, 1], [5, 2], [7, 1]]),
                ([[1, 2], [3, 5]], [[1], [3]]),
            ]
        ],
        hint="Write an inner function that gives, for each row of a matrix, the number of its "
        "nearest other row. Call it on both matrices, compare with ==, and take the mean.",
        mistakes={
            "each word is found as its own nearest neighbour": lambda full, flat: 1.0,
            'the neighbours are by cosine; top_k needs metric="euclidean"': _kept_by_cosine,
            "this is the number of words, not their share": lambda full, flat: (
                _kept(full, flat) * len(full)
            ),
            "this is the share of words whose neighbour changes": lambda full, flat: (
                1 - _kept(full, flat)
            ),
        },
        right=[kept_by_sklearn],
        wrong=[
            lambda full, flat: kept_by_sklearn(full, flat, "cosine"),
            lambda full, flat: 100 * kept_by_sklearn(full, flat),
        ],
        harmless={
            "distances = np.linalg.norm(abs(matrix[:, None] - matrix[None, :]), axis=2)": (
                "the norm squares each difference, so its sign does not matter"
            ),
            "return distances.argmin(axis=0)": "the matrix of distances is symmetric",
        },
    ),
]
