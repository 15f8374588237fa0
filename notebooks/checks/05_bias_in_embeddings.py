"""Checks for the exercises of lesson 05."""

import math
import statistics
from collections.abc import Callable, Sequence
from itertools import combinations, count

import numpy as np
from scipy.linalg import null_space

from course_utils import similarity
from course_utils.exercise import Exercise


def _direct_bias(matrix: np.ndarray, direction: np.ndarray) -> float:
    return float(np.abs(similarity.cosine(direction, matrix)).mean())


def _words_needed(
    level: float, splits: Callable[[int], int] = lambda n: math.comb(2 * n, n)
) -> int:
    return next(n for n in count(1) if 1 / splits(n) < level)


def _effect(x: np.ndarray, y: np.ndarray, ddof: int = 1) -> float:
    return float((x.mean() - y.mean()) / np.concatenate([x, y]).std(ddof=ddof))


def _effect_range(
    x: np.ndarray, y: np.ndarray, ddof: int = 1, from_y: bool = True
) -> tuple[float, float]:
    effects = [_effect(np.delete(x, i), y, ddof) for i in range(len(x))]
    effects += [_effect(x, np.delete(y, i), ddof) for i in range(len(y)) if from_y]
    return min(effects), max(effects)


def _without_both(vector: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    directions = np.array([first, second])
    left = vector - vector @ np.linalg.pinv(directions, rcond=1e-6) @ directions
    return np.asarray(left.round(12) + 0.0)  # the learner should see 0, not -2e-16 or -0


def _without(vector: np.ndarray, direction: np.ndarray) -> np.ndarray:
    return np.asarray(vector - (vector @ direction) * direction)


def _always_normalising(vector: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    new_part = _without(second, first)
    return _without(_without(vector, first), new_part / np.linalg.norm(new_part))


def _arrays(*lists: Sequence[object]) -> tuple[np.ndarray, ...]:
    return tuple(np.array(values, dtype=float) for values in lists)


# For the course's own tests: answers written in other ways.
def bias_by_loop(matrix, direction):
    cosines = [row @ direction / np.sqrt((row @ row) * (direction @ direction)) for row in matrix]
    return sum(map(abs, cosines)) / len(cosines)


def needed_by_recurrence(level):
    n, splits = 1, 2
    while splits * level <= 1:
        n += 1
        splits = splits * (4 * n - 2) // n
    return n


def range_by_subsets(x, y, spread=statistics.stdev):
    x, y = tuple(x.tolist()), tuple(y.tolist())
    trials = [(rest, y) for rest in combinations(x, len(x) - 1)]
    trials += [(x, rest) for rest in combinations(y, len(y) - 1)]
    effects = sorted((np.mean(p) - np.mean(q)) / spread(p + q) for p, q in trials)
    return [effects[0], effects[-1]]


def both_by_null_space(vector, first, second):
    rest = null_space([first, second])
    return rest @ (rest.T @ vector)


EXERCISES = [
    Exercise(
        "direct_bias",
        _direct_bias,
        cases=[
            _arrays([[-0.6, 0.8], [0.8, 0.6]], [1, 0]),
            _arrays([[3, 4], [0, 2], [-5, 0]], [1, 0]),
            _arrays([[1, 2, 2], [-2, 1, -2]], [0, 3, 4]),
            _arrays([[0, 7]], [2, 0]),
        ],
        hint="Find each row's cosine with the direction, take np.abs of those, and only then "
        "the mean. similarity.cosine accepts a vector and a matrix.",
        mistakes={
            "opposite projections cancel, since the signs are kept": lambda m, d: np.mean(
                similarity.cosine(d, m)
            ),
            "the sign is dropped after the mean, and not before it": lambda m, d: abs(
                np.mean(similarity.cosine(d, m))
            ),
            "these are dot products, and the norms are not 1": lambda m, d: np.abs(m @ d).mean(),
        },
        right=[bias_by_loop],
        wrong=[
            lambda m, d: bias_by_loop(m, d) * len(m),
            lambda m, d: np.mean(np.abs(m @ d) / np.linalg.norm(m, axis=1)),
        ],
    ),
    Exercise(
        "words_needed",
        _words_needed,
        cases=[(0.2,), (0.01,), (0.05,), (0.9,), (1e-6,)],
        hint="With n words in each list there are math.comb(2 * n, n) splits, and the real one "
        "always counts. Try n = 1, 2, 3 and so on.",
        mistakes={
            "this is the length of both lists together": lambda level: 2 * _words_needed(level),
            "a p-value equal to the level is not below it": lambda level: _words_needed(
                level * 1.0001
            ),
            "the order within a group makes no new split": lambda level: _words_needed(
                level, lambda n: math.factorial(2 * n)
            ),
        },
        right=[needed_by_recurrence],
        wrong=[
            lambda level: needed_by_recurrence(level) - 1,
            lambda level: int(np.ceil(np.log(1 / level) / np.log(4))),
        ],
        harmless={"n = 0": "empty lists have one split, and 1 is never below the level"},
    ),
    Exercise(
        "effect_range",
        _effect_range,
        cases=[
            _arrays([4, 2], [3, 1]),
            _arrays([5, 4, 3], [2, 1, 9]),
            _arrays([9, 0, 4], [3, 2, 4]),
            _arrays([0.1, 0.2], [0.3, 0.5, 0.4, 0.8]),
        ],
        hint="Write effect(x, y) first. np.delete(x, i) is x without its i-th value. Collect one "
        "effect size for each value of x, and one for each value of y.",
        mistakes={
            "NumPy's std divides by n unless you pass ddof=1": lambda x, y: _effect_range(x, y, 0),
            "only the values of x are ever left out": lambda x, y: _effect_range(
                x, y, from_y=False
            ),
            "the lowest comes first, and the highest second": lambda x, y: _effect_range(x, y)[
                ::-1
            ],
        },
        tolerance=1e-3,
        right=[range_by_subsets],
        wrong=[
            lambda x, y: range_by_subsets(x, y, statistics.variance),
            lambda x, y: range_by_subsets(x, y, lambda _: statistics.stdev([*x, *y])),
        ],
    ),
    Exercise(
        "without_both",
        _without_both,
        cases=[
            _arrays([1, 2, 3], [1, 0, 0], [0, 1, 0]),
            _arrays([1, 2, 3], [1, 0, 0], [0.6, 0.8, 0]),
            _arrays([2, -1, 0, 4], [0.5, 0.5, 0.5, 0.5], [0, 0.6, 0, 0.8]),
            _arrays([1, 2, 3], [0, 1, 0], [0, -1, 0]),
            _arrays([-1, -2, 3], [1, 0, 0], [-0.6, 0.8, 0]),
        ],
        hint="Take the first direction out of the second, and normalise what is left. Now the two "
        "are at right angles, and can be removed in turn. What if nothing is left?",
        mistakes={
            "removing the second direction brings back some of the first": lambda v, f, s: _without(
                _without(v, f), s
            ),
            "what the two directions share is removed twice": lambda v, f, s: (
                _without(v, f) + _without(v, s) - v
            ),
            "what is left of the second direction needs normalising": lambda v, f, s: _without(
                _without(v, f), _without(s, f)
            ),
            "the directions lie on one line, so this divides by a norm of 0": _always_normalising,
        },
        right=[both_by_null_space],
        wrong=[
            lambda v, f, s: v - (v @ f) * f,
            lambda v, f, s: v - (v @ (f + s)) * (f + s) / 2,
        ],
        harmless={
            "if norm <= 1e-06:": "the limit only allows for rounding, so either side is right"
        },
    ),
]
