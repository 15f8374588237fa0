"""Checks for the exercises of lesson 10."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, softmax

from course_utils.exercise import Exercise


def _probabilities(counts: np.ndarray, power: float) -> np.ndarray:
    return counts**power / np.sum(counts**power)


def _added(table: np.ndarray, rows: np.ndarray, changes: np.ndarray) -> np.ndarray:
    return table + np.eye(len(table))[rows].T @ changes


def _last_change_only(table: np.ndarray, rows: np.ndarray, changes: np.ndarray) -> np.ndarray:
    table[rows] += changes
    return table


def _weights(counts: np.ndarray, cap: float = 1, power: float = 0.75) -> np.ndarray:
    return np.minimum(counts / 100, cap) ** power


def _bias(guesses: np.ndarray, counts: np.ndarray, cap: float = 1, power: float = 0.75) -> float:
    weights = _weights(counts, cap, power)
    return float(weights @ (np.log(counts) - guesses) / weights.sum())


def _cbow(
    W: np.ndarray, C: np.ndarray, window: list[int], centre: int, negatives: list[int]
) -> np.ndarray:
    shares = np.bincount(window, minlength=len(W)) / len(window)
    candidates = C[[centre, *negatives]]
    errors = expit(candidates @ (shares @ W)) - np.array([1] + [0] * len(negatives))
    return np.outer(shares, errors @ candidates)


def _cbow_without_repeats(
    W: np.ndarray, C: np.ndarray, window: list[int], centre: int, negatives: list[int]
) -> np.ndarray:
    times = np.bincount(window, minlength=len(W)).clip(min=1)
    return _cbow(W, C, window, centre, negatives) / times[:, None]


def _cbow_undivided(
    W: np.ndarray, C: np.ndarray, window: list[int], centre: int, negatives: list[int]
) -> np.ndarray:
    return len(window) * _cbow(W, C, window, centre, negatives)


_W = np.array([[1.0, 0.0], [0.5, -1.0], [-1.0, 2.0]])
_C = np.array([[2.0, 0.0], [0.0, 1.0], [-1.0, 0.5]])


# For the course's own tests: answers written in other ways.
def add_at(table, rows, changes):
    np.add.at(table, rows, changes)
    return table


def overwrite(table, rows, changes):
    table[rows] = table[rows] + changes
    return table


def bias_by_search(guesses, counts, log=np.log):
    weights = np.where(counts < 100, (counts / 100) ** 0.75, 1)
    return minimize_scalar(lambda bias: weights @ (guesses + bias - log(counts)) ** 2).x


def cbow_by_differences(W, C, window, centre, negatives, pool=np.mean):
    def loss(table):
        logits = C @ pool(table[window], axis=0)
        return np.logaddexp(0, -logits[centre]) + np.logaddexp(0, logits[negatives]).sum()

    steps = 1e-6 * np.eye(W.size).reshape(-1, *W.shape)
    return np.reshape([(loss(W + step) - loss(W)) / 1e-6 for step in steps], W.shape)


EXERCISES = [
    Exercise(
        "negative_chances",
        _probabilities,
        cases=[
            (np.array([16, 1]), 0.75),
            (np.array([9, 4, 1]), 0.5),
            (np.array([100, 10, 5, 1]), 0.0),
            (np.array([7]), 0.75),
        ],
        hint="Raise the counts to the power first. Then divide so that the results add up to 1.",
        mistakes={
            "the power is not used": lambda counts, _: _probabilities(counts, 1),
            "the power is always 0.75": lambda counts, _: _probabilities(counts, 0.75),
            "the power is applied after dividing, so the probabilities do not add up to 1": (
                lambda counts, power: _probabilities(counts, 1) ** power
            ),
            "the divisor is the sum of the plain counts, not of the raised ones": (
                lambda counts, power: counts**power / counts.sum()
            ),
        },
        right=[lambda counts, power: softmax(power * np.log(counts)).tolist()],
        wrong=[
            lambda counts, power: counts**power / counts.sum(),
            lambda counts, power: counts**power / counts.sum() ** power,
        ],
    ),
    Exercise(
        "add_to_rows",
        _added,
        in_place=True,
        cases=[
            (np.zeros((2, 2)), np.array([0, 0]), np.array([[1.0, 2.0], [3.0, 4.0]])),
            (np.ones((3, 2)), np.array([2, 0]), np.array([[1.0, 2.0], [3.0, 4.0]])),
            (np.array([[5.0], [7.0]]), np.array([1, 0, 1, 1]), np.array([[1.0], [2], [-3], [4]])),
            (np.ones((2, 2)), np.zeros(0, int), np.zeros((0, 2))),
        ],
        hint="Loop over zip(rows, changes), and add one change at a time. Or look up np.add.at.",
        mistakes={
            "a row that is listed twice gets only its last change": _last_change_only,
            "the table's own numbers are lost": lambda table, *rest: _added(0 * table, *rest),
        },
        right=[add_at],
        wrong=[overwrite, lambda table, rows, changes: add_at(table, rows, -changes)],
        harmless={"updated = table": "the exercise allows the table to be changed in place"},
    ),
    Exercise(
        "best_bias",
        _bias,
        cases=[
            (np.array([1.0, 3.0]), np.array([1, 1])),
            (np.array([0.5]), np.array([20])),
            (np.array([2.0, 1.0]), np.array([100, 2])),
            (np.array([9.0, -9.0]), np.array([50, 200])),
            (np.array([0.0, 4.0, -1.0]), np.array([900, 100, 0.5])),
        ],
        hint="The derivative for the bias is the sum of weights * (guesses + bias - log(counts)). "
        "Set that sum to 0, and solve for the bias.",
        mistakes={
            "all the pairs have the same weight": lambda guesses, counts: _bias(
                guesses, counts, power=0
            ),
            "the weights are not capped at 1": lambda guesses, counts: _bias(
                guesses, counts, cap=np.inf
            ),
            "the weights lack the power 0.75": lambda guesses, counts: _bias(
                guesses, counts, power=1
            ),
            "the divisor is the number of pairs, not the sum of their weights": (
                lambda guesses, counts: np.mean(_weights(counts) * (np.log(counts) - guesses))
            ),
            "the sign is wrong, so the bias makes the errors larger": lambda guesses, counts: (
                -_bias(guesses, counts)
            ),
        },
        tolerance=1e-3,
        right=[bias_by_search],
        wrong=[
            lambda guesses, counts: np.mean(np.log(counts) - guesses),
            lambda guesses, counts: bias_by_search(guesses, counts, np.log2),
        ],
    ),
    Exercise(
        "cbow_gradient",
        _cbow,
        cases=[
            (np.zeros((3, 2)), np.array([[2.0, 0.0], [0.0, 4.0]]), [0, 2], 0, [1]),
            (_W, _C, [1], 2, [0, 1]),
            (_W, _C, [0, 1], 1, []),
            (_W, _C, [0, 2, 0], 1, [2, 2]),
        ],
        hint="First find the gradient for the average, as for wooden in the lesson. Then ask how "
        "far the average moves when one word of the window moves.",
        mistakes={
            "the gradient is not divided among the words of the window": _cbow_undivided,
            "the sign is wrong: a prediction error is the probability minus the label": (
                lambda W, C, window, centre, negatives: -_cbow(W, C, window, centre, negatives)
            ),
            "a word that is in the window twice gets only one share": _cbow_without_repeats,
            "the negative samples are left out": lambda W, C, window, centre, _: _cbow(
                W, C, window, centre, []
            ),
        },
        right=[cbow_by_differences],
        wrong=[
            lambda *case: cbow_by_differences(*case, pool=np.sum),
            lambda W, C, window, *rest: cbow_by_differences(W, C, sorted(set(window)), *rest),
        ],
    ),
]
