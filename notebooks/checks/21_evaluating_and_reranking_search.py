"""Checks for the exercises of lesson 21."""

import numpy as np

from course_utils.exercise import Exercise


def _precisions(relevant):
    return [sum(relevant[:rank]) / rank for rank, hit in enumerate(relevant, 1) if hit]


def _depth(ranks, wanted, enough=np.greater_equal):
    shares = np.cumsum(np.bincount(ranks)) / len(ranks)
    return int(np.argmax(enough(shares, wanted)))


def _tally(old, new, least):
    signs = [np.sign(b - a) if abs(b - a) > least else 0 for a, b in zip(old, new)]
    return signs.count(1), signs.count(-1), signs.count(0)


EXERCISES = [
    Exercise(
        "average_precision",
        lambda relevant, total: sum(_precisions(relevant)) / total,
        cases=[([0, 1, 1, 0], 3), ([1, 0, 0, 1], 2), ([0, 0], 1), ([1], 4)],
        hint="Loop with enumerate(relevant, start=1), and keep a count of the relevant "
        "results so far.",
        mistakes={
            "the sum is divided by the number found, and not by total": lambda r, t: (
                sum(_precisions(r)) / max(sum(r), 1)
            ),
            "the precision is added at every rank, also where the result is "
            "not relevant": lambda r, t: sum(np.cumsum(r) / np.arange(1, len(r) + 1)) / t,
            "reciprocal ranks are added, and not precisions": lambda r, t: (
                sum(1 / (np.flatnonzero(r) + 1)) / t
            ),
        },
        right=[lambda r, t: sum(np.arange(1, sum(r) + 1) / (np.flatnonzero(r) + 1)) / t],
    ),
    Exercise(
        "depth_needed",
        _depth,
        cases=[
            ([1, 40, 2, 7], 0.75),
            ([1, 40, 2, 7], 0.3),
            ([3, 3, 9, 1], 1),
            ([5], 0.5),
            ([9, 1, 1, 1], 0.5),
        ],
        hint="The answer is always one of the ranks. Try them from the smallest up.",
        mistakes={
            "a share that equals `wanted` is not accepted": lambda r, w: _depth(r, w, np.greater),
            "the ranks are not sorted": lambda r, w: r[int(np.ceil(w * len(r))) - 1],
        },
        right=[lambda r, w: np.quantile(r, w, method="inverted_cdf")],
        wrong=[np.quantile],
    ),
    Exercise(
        "wins_and_losses",
        _tally,
        cases=[
            (np.array([0.5, 1, 0.5]), np.array([1, 1, 0.25]), 0.1),
            (np.array([0, 0.5, 0.5, 0.25]), np.array([1, 0.75, 0.25, 1]), 0.25),
            (np.array([1, 0.5, 0.5]), np.array([0, 0.625, 0.5]), 0.25),
        ],
        hint="np.sum of a comparison counts the places where it is True.",
        mistakes={
            "wins and losses are swapped": lambda old, new, least: _tally(new, old, least),
            "`least` is ignored": lambda old, new, least: _tally(old, new, 0),
            "a difference of exactly `least` is counted": lambda old, new, least: _tally(
                old, new, least - 1e-9
            ),
        },
        right=[lambda a, b, x: [sum(b > a + x), sum(b < a - x), sum(abs(b - a) <= x)]],
        harmless={
            "return (wins, losses, abs(len(old) - wins - losses))": ("never negative"),
            "return (wins, losses, abs(len(old) - wins) - losses)": ("never negative"),
            "return (wins, losses, len(new) - wins - losses)": ("the lengths are equal"),
        },
    ),
]
