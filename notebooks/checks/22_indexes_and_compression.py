"""Checks for the exercises of lesson 22."""

import numpy as np

from course_utils.exercise import Exercise


def _walk(scores, links, start, choose=max, steps=99):
    better = [i for i in links[start] if scores[i] > scores[start]]
    if not better or not steps:
        return [start]
    step = max(better, key=scores.__getitem__) if choose is max else choose(better)
    return [start, *_walk(scores, links, step, choose, steps - 1)]


def _codes(vector, codebooks, cost=lambda book, part: ((book - part) ** 2).sum(axis=1)):
    parts = np.split(vector, len(codebooks))
    return [cost(book, part).argmin() for book, part in zip(codebooks, parts)]


def _fastest(recalls, speeds, wanted):
    return max(range(len(recalls)), key=lambda i: (min(recalls[i], wanted), speeds[i]))


_BOOKS = np.array([[[0.0, 0], [5, 5]], [[1, 0], [0, 9]]])

EXERCISES = [
    Exercise(
        "walk",
        _walk,
        cases=[
            ([0.1, 0.5, 0.9], [[1], [0, 2], [1]], 0),
            ([0.1, 0.5, 0.3, 0.9], [[1], [0, 2], [1, 3], [2]], 0),
            ([0.4, 0.8, 0.1, 0.6, 0.9], [[2], [2, 4], [0, 1, 3], [2], [1]], 2),
            ([0.5, 0.5], [[1], [0]], 1),
        ],
        hint="Keep a list of the positions. max(links[here], key=lambda i: scores[i]) is "
        "the best next one.",
        mistakes={
            "the walk stops after one step": lambda s, links, at: _walk(s, links, at, steps=1),
            "it takes the first better link, and not the best": lambda s, links, at: _walk(
                s, links, at, lambda better: better[0]
            ),
            "the start is left out": lambda s, links, at: _walk(s, links, at)[1:],
        },
        right=[lambda s, links, at: np.array(_walk(np.array(s), links, at))],
    ),
    Exercise(
        "pq_codes",
        _codes,
        cases=[
            (np.array([4.0, 4, 1, 1]), _BOOKS),
            (np.array([1.0, 1, 0, 7]), _BOOKS),
            (
                np.array([1.0, 5, -2]),
                np.array([[[0.0], [3], [9]], [[0], [3], [6]], [[4], [-1], [-8]]]),
            ),
            (np.array([0.0, 0]), np.array([[[3.0, 0], [2, 2], [-4, 0]]])),
        ],
        hint="np.split(vector, len(codebooks)) gives the parts. Compare each with the rows "
        "of its own codebook.",
        mistakes={
            "the dot product is used, and not the distance": lambda v, books: _codes(
                v, books, lambda b, p: -b @ p
            ),
            "the first codebook is used for every part": lambda v, books: _codes(
                v, [books[0]] * len(books)
            ),
            "the Manhattan distance is used": lambda v, books: _codes(
                v, books, lambda b, p: abs(b - p).sum(axis=1)
            ),
        },
        right=[lambda v, books: _codes(v, books, lambda b, p: (b * b).sum(axis=1) - 2 * b @ p)],
        harmless={
            "parts = vector.reshape(len(codebooks), 1, -2)": ("NumPy reads -2 as -1"),
            "return np.linalg.norm(abs(codebooks - parts), axis=2).argmin(axis=1)": (
                "signs are squared"
            ),
        },
    ),
    Exercise(
        "fastest",
        _fastest,
        cases=[
            (np.array([0.5, 0.9, 0.99]), np.array([900, 300, 20]), 0.9),
            (np.array([0.91, 0.5, 0.95]), np.array([100, 900, 400]), 0.9),
            (np.array([0.99, 0.8, 0.6]), np.array([20, 300, 900]), 0.7),
            (np.array([0.5, 0.8, 0.7]), np.array([900, 20, 300]), 0.95),
        ],
        hint="np.flatnonzero(recalls >= wanted) gives the settings that are good enough.",
        mistakes={
            "a recall that equals `wanted` is not accepted": lambda r, s, w: _fastest(
                r, s, w + 1e-9
            ),
            "the first setting that is good enough is taken, and not the fastest": lambda r, s, w: (
                _fastest(r, -np.arange(len(r)), w)
            ),
            "the position is among the good settings, and not among all": lambda r, s, w: (
                s[r >= w].argmax() if r.max() >= w else r.argmax()
            ),
            "the speeds are ignored": lambda r, s, w: r.argmax(),
        },
        right=[lambda r, s, w: np.where(r >= w, s, -1).argmax() if r.max() >= w else r.argmax()],
    ),
]
