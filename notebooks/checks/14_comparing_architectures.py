"""Checks for the exercises of lesson 14."""

from collections.abc import Callable
from math import comb

import numpy as np
from scipy.stats import binom, binomtest

from course_utils.exercise import Exercise

Models = dict[str, tuple[float, float]]


def _convolution_size(length: int, dimensions: int, width: int, filters: int) -> tuple[int, int]:
    return max(length - width + 1, 0), (width * dimensions + 1) * filters


def _masked_max(rows: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    real = [row for row, number in zip(rows, numbers) if number != 0]
    return np.max(real, axis=0) if real else np.zeros(rows.shape[1])


def _unbeaten(models: Models, beats: Callable[[float, float], bool]) -> list[str]:
    """`beats` is told the seconds that a rival saves, and the accuracy that it gains."""
    return sorted(
        name
        for name, (seconds, accuracy) in models.items()
        if not any(beats(seconds - s, a - accuracy) for s, a in models.values())
    )


def _beats(saved: float, gained: float) -> bool:
    return min(saved, gained) >= 0 and max(saved, gained) > 0


def _p_value(wins: int, losses: int, lead: int) -> float:
    tosses = wins + losses
    ways = sum(comb(tosses, k) for k in range(tosses + 1) if abs(2 * k - tosses) >= lead)
    return ways / (1 << tosses)


def _sign_test(first: np.ndarray, second: np.ndarray, extra: int = 0, ties: int = 0) -> float:
    wins, losses = int(np.sum(first & ~second)), int(np.sum(second & ~first))
    return _p_value(wins + ties, losses, abs(wins - losses) + extra)


def _marks(wins: int, losses: int, both: int, neither: int) -> tuple[np.ndarray, np.ndarray]:
    counts = [wins, losses, both, neither]
    first, second = [True, False, True, False], [False, True, True, False]
    return np.repeat(first, counts), np.repeat(second, counts)


# For the course's own tests: answers written in other ways.
def size_by_building(length, dimensions, width, filters):
    windows = [start for start in range(length) if start + width <= length]
    return [len(windows), np.zeros((width, dimensions, filters)).size + filters]


def max_by_masked_array(rows, numbers):
    hidden = np.broadcast_to((numbers == 0)[:, None], rows.shape)
    return np.ma.array(rows, mask=hidden).max(axis=0).filled(0)


def unbeaten_by_sweep(models):
    kept, best = [], -1
    for seconds, accuracy in sorted(set(models.values()), key=lambda m: (m[0], -m[1])):
        if accuracy > best:
            kept, best = [*kept, (seconds, accuracy)], accuracy
    return sorted(name for name in models if models[name] in kept)


def sign_test_by_scipy(first, second, alternative="two-sided"):
    disputed = first[first != second]
    if not len(disputed):
        return 1
    return binomtest(int(disputed.sum()), len(disputed), alternative=alternative).pvalue


EXERCISES = [
    Exercise(
        "convolution_size",
        _convolution_size,
        cases=[(5, 2, 2, 3), (60, 100, 3, 100), (7, 4, 1, 2), (4, 3, 4, 1), (2, 3, 5, 2)],
        hint="Draw five tokens and count the windows of two. Then take one filter: it has a "
        "weight for every number in a window, and one bias.",
        mistakes={
            "the last window is not counted": lambda n, d, w, f: _convolution_size(n - 1, d, w, f),
            "the biases are missing; each filter has one": lambda n, d, w, f: (
                max(n - w + 1, 0),
                w * d * f,
            ),
            "there is one bias for each filter, not one for the whole layer": lambda n, d, w, f: (
                max(n - w + 1, 0),
                w * d * f + 1,
            ),
            "a story shorter than the window has no windows, not a negative number": (
                lambda n, d, w, f: (n - w + 1, (w * d + 1) * f)
            ),
        },
        right=[size_by_building],
        wrong=[
            lambda n, d, w, f: (n // w, (w * d + 1) * f),
            lambda n, d, w, f: (max(n - w + 1, 0), w * d * f + 1),
        ],
    ),
    Exercise(
        "masked_max",
        _masked_max,
        cases=[
            (np.array([[1.0, -2.0], [3.0, -4.0], [9.0, 9.0]]), np.array([5, 8, 0])),
            (np.array([[1.0, 5.0, 2.0], [4.0, 0.0, 3.0]]), np.array([7, 1])),
            (np.array([[8.0, 8.0], [-1.0, 2.0], [0.5, 1.0]]), np.array([0, 3, 3])),
            (np.array([[2.0, -1.0], [2.0, -1.0]]), np.array([0, 0])),
            (np.array([[4.0, 6.0, 7.0]]), np.array([0])),
        ],
        hint="rows[numbers != 0] keeps the rows that are not padding. What if none is left?",
        mistakes={
            "the padding takes part in the maximum": lambda rows, numbers: rows.max(axis=0),
            "padding is turned into zeros, which exceed negative numbers; leave its rows out": (
                lambda rows, numbers: (rows * (numbers != 0)[:, None]).max(axis=0)
            ),
            "token ID 1 is left out too, but only 0 is padding": lambda rows, numbers: _masked_max(
                rows, numbers > 1
            ),
        },
        right=[max_by_masked_array],
        wrong=[
            lambda rows, numbers: rows[numbers != 0].max(axis=0),
            lambda rows, numbers: max_by_masked_array(rows, np.sort(numbers)[::-1]),
        ],
        harmless={"if len(real_rows) <= 0:": "a length is never negative"},
    ),
    Exercise(
        "worth_considering",
        lambda models: _unbeaten(models, _beats),
        cases=[
            ({"small": (1, 0.90), "big": (9, 0.95), "slow": (20, 0.92)},),
            ({"a": (5, 0.9), "b": (5, 0.8), "c": (7, 0.9)},),
            ({"twin": (3, 0.9), "copy": (3, 0.9), "quick": (1, 0.5), "fair": (2, 0.7)},),
            ({"only": (4, 0.6)},),
        ],
        hint="Write a small function that says whether one model beats another. Keep a model "
        "if no model beats it. Does your function let a model beat itself?",
        mistakes={
            "a model that ties on one measure and loses on the other is also beaten": (
                lambda models: _unbeaten(models, lambda saved, gained: saved > 0 and gained > 0)
            ),
            "only accuracy is compared, but a quicker model may be worth having": lambda models: (
                _unbeaten(models, lambda saved, gained: gained > 0)
            ),
            "every model beats itself; a winner must be better on at least one measure": (
                lambda models: _unbeaten(models, lambda saved, gained: min(saved, gained) >= 0)
            ),
        },
        right=[unbeaten_by_sweep],
        wrong=[
            lambda models: sorted(models),
            lambda models: unbeaten_by_sweep({name: (-s, a) for name, (s, a) in models.items()}),
        ],
    ),
    Exercise(
        "sign_test",
        _sign_test,
        cases=[
            _marks(3, 0, 1, 0),
            _marks(1, 4, 2, 1),
            _marks(2, 2, 1, 0),
            _marks(0, 0, 2, 1),
            _marks(8, 2, 0, 0),
            _marks(38, 28, 0, 0),  # 2**66 does not fit in a NumPy integer
        ],
        hint="With n disputed stories, the first model wins k of them in math.comb(n, k) of the "
        "2**n equally likely ways, and the lead is then abs(k - (n - k)). Add up the ways whose "
        "lead is at least the real one. Make n a Python integer with int(n), or 2**n may overflow.",
        mistakes={
            "only one model's lead is counted, but the tosses could favour either": lambda a, b: (
                _sign_test(a, b) / 2
            ),
            "a lead exactly as large as the real one must count too": lambda a, b: _sign_test(
                a, b, extra=1
            ),
            "coins are tossed for all the stories, and not only the disputed ones": lambda a, b: (
                _sign_test(a, b, ties=int(np.sum(a == b)))
            ),
        },
        right=[sign_test_by_scipy],
        wrong=[
            lambda a, b: sign_test_by_scipy(a, b, "greater"),
            lambda a, b: 2 * binom.cdf(min(sum(a & ~b), sum(b & ~a)), sum(a != b), 0.5),
        ],
        harmless={
            "for wins in range(disputed + 2):": "math.comb(n, n + 1) is 0",
            "if abs(abs(wins - (disputed - wins))) >= lead:": "a second abs changes nothing",
            "if abs(wins - abs(disputed - wins)) >= lead:": "wins never exceeds disputed",
            "lead = abs(abs(int(first.sum()) - int(second.sum())))": "a second abs changes nothing",
            "lead = abs(first.sum() - int(second.sum()))": "the sum is a small signed integer",
            "lead = abs(int(first.sum()) - second.sum())": "the sum is a small signed integer",
        },
    ),
]
