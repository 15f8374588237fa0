"""Checks for the exercises of lesson 07."""

from collections import Counter
from itertools import combinations

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax

from course_utils.exercise import Exercise


def _without_keepdims(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(axis=1))
    return powers / powers.sum(axis=1)


def _step(
    features: np.ndarray, labels: np.ndarray, weights: np.ndarray, bias: float, rate: float
) -> tuple[np.ndarray, float]:
    padded = np.column_stack([features, np.ones(len(labels))])  # a bias is the weight of a 1
    both = np.append(weights, bias)
    both = both - rate * padded.T @ (expit(padded @ both) - labels) / len(labels)
    return both[:-1], float(both[-1])


def _epoch_to_keep(losses: list[float], patience: int) -> int:
    for done in range(1, len(losses) + 1):
        best = int(np.argmin(losses[:done])) + 1
        if done - best == patience:
            break
    return best


def _keep_by_counting(
    losses: list[float], patience: int, resets: bool = True, ties_win: bool = False
) -> int:
    best, waited = 0, 0
    for epoch in range(1, len(losses)):
        if losses[epoch] < losses[best] or (ties_win and losses[epoch] == losses[best]):
            best, waited = epoch, 0 if resets else waited
        elif (waited := waited + 1) == patience:
            break
    return best + 1


def _hold_out(films: list[str], size: int) -> list[bool]:
    chosen: set[str] = set()
    for film, count in Counter(films).most_common():
        if size > 0:
            chosen.add(film)
            size -= count
    return [film in chosen for film in films]


def _is_split_by_film(actual: list[bool], _: list[bool], films: list[str], size: int) -> bool:
    if len(actual) != len(films) or any(mark not in (True, False) for mark in actual):
        return False
    held = Counter(film for film, mark in zip(films, actual) if mark)
    are_whole = all(count == films.count(film) for film, count in held.items())
    all_are_needed = all(held.total() - count < size for count in held.values())
    return are_whole and held.total() >= size and all_are_needed


def _first_films(films: list[str], size: int) -> list[bool]:
    return [film in films[:size] for film in films]


# For the course's own tests: answers written in other ways.
def step_by_differences(features, labels, weights, bias, rate):
    def loss(both):
        logits = features @ both[:-1] + both[-1]
        return np.mean(np.logaddexp(0, logits) - labels * logits)

    both = np.append(weights, bias)
    both -= rate * approx_fprime(both, loss)
    return list(both[:-1]), both[-1]


def step_one_after_the_other(features, labels, weights, bias, rate):
    weights = step_by_differences(features, labels, weights, bias, rate)[0]
    return weights, step_by_differences(features, labels, weights, bias, rate)[1]


def keep_by_counting(losses, patience, resets=True, ties_improve=False):
    lowest, best, waited = np.inf, 0, 0
    for epoch, loss in enumerate(losses, 1):
        if loss < lowest or (ties_improve and loss == lowest):
            lowest, best, waited = loss, epoch, 0 if resets else waited
        elif (waited := waited + 1) == patience:
            break
    return best


def fewest_reviews(films, size):
    names = sorted(set(films))
    choices = [c for n in range(len(names) + 1) for c in combinations(names, n)]
    masks = [np.array([film in choice for film in films]) for choice in choices]
    return min((mask for mask in masks if mask.sum() >= size), key=np.sum)


EXERCISES = [
    Exercise(
        "softmax_rows",
        lambda scores: softmax(scores, axis=1),
        cases=[
            (np.array([[0.0, 0.0], [1.0, 3.0]]),),
            (np.array([[2.0, 1.0, -1.0]]),),
            (np.array([[1000.0, 1001.0]]),),
            (np.array([[0.0, 1000.0]]),),
            (np.array([[1000.0, 999.0], [-1000.0, -1002.0]]),),
        ],
        hint="Adding one number to all the logits in a row changes none of its probabilities. "
        "Which number would make the row's largest logit 0? Use axis=1 and keepdims=True.",
        mistakes={
            "the whole matrix adds up to 1, not each row": softmax,
            "the columns add up to 1, not the rows": lambda s: softmax(s, axis=0),
            "np.exp of a large logit is infinite; shift the logits first": lambda s: (
                np.exp(s) / np.exp(s).sum(axis=1, keepdims=True)
            ),
            "all rows are shifted by one maximum, but each needs its own": lambda s: (
                np.exp(s - s.max()) / np.exp(s - s.max()).sum(axis=1, keepdims=True)
            ),
            "without keepdims=True, each row's maximum and sum are applied to a column": (
                _without_keepdims
            ),
            "without keepdims=True, each row's sum divides a column": lambda s: (
                (powers := np.exp(s - s.max(axis=1, keepdims=True))) / powers.sum(axis=1)
            ),
        },
        right=[lambda s: np.exp(s - np.logaddexp.reduce(s, axis=1)[:, None])],
        wrong=[expit, lambda s: np.exp(s) / np.exp(s).sum(axis=1)[:, None]],
    ),
    Exercise(
        "step_with_bias",
        _step,
        cases=[
            (np.array([[1.0], [0.0]]), np.array([1, 1]), np.array([0.0]), 0.0, 1.0),
            (np.array([[2, 0], [0, 1], [1, 1]]), np.array([1, 0, 0]), np.array([1, -1.0]), 0.5, 2),
            (np.zeros((2, 2)), np.array([0, 0]), np.array([0.3, 0.7]), -1.0, 0.1),
        ],
        hint="The bias behaves like the weight of a feature that is 1 in every review. Work out "
        "the errors once, with the bias in the logit, and use them for both updates.",
        mistakes={
            "the step raises the loss; subtract the gradient": lambda x, y, w, b, rate: _step(
                x, y, w, b, -rate
            ),
            "the gradient is summed over the reviews, not averaged": lambda x, y, w, b, rate: _step(
                x, y, w, b, rate * len(y)
            ),
            "the bias's derivative is the sum of the errors, and should be their average": (
                lambda x, y, w, b, rate: (
                    _step(x, y, w, b, rate)[0],
                    _step(x, y, w, b, rate * len(y))[1],
                )
            ),
            "the bias should be one number, so average the errors": lambda x, y, w, b, rate: (
                _step(x, y, w, b, rate)[0],
                b - rate * (expit(x @ w + b) - y),
            ),
            "the bias is never updated": lambda x, y, w, b, rate: (_step(x, y, w, b, rate)[0], b),
            "the bias is missing from the logit": lambda x, y, w, b, rate: (
                _step(x, y, w, 0, rate)[0],
                b + _step(x, y, w, 0, rate)[1],
            ),
        },
        right=[step_by_differences],
        wrong=[
            step_one_after_the_other,
            lambda x, y, w, b, rate: step_by_differences(x, y, w, b, 1),
        ],
        harmless={
            "new_weights = weights - rate * features.T @ errors / len(features)": (
                "there is one row of features for each label"
            ),
        },
    ),
    Exercise(
        "epoch_to_keep",
        _epoch_to_keep,
        cases=[
            ([0.6, 0.4, 0.5, 0.45, 0.3], 2),
            ([0.6, 0.4, 0.5, 0.45, 0.3], 3),
            ([0.5, 0.6, 0.4, 0.5, 0.3, 0.4, 0.5, 0.2], 2),
            ([0.5, 0.4, 0.4, 0.4, 0.1], 2),
            ([0.5, 0.6, 0.7, 0.8, 0.1], 1),
            ([0.7], 1),
        ],
        hint="Go through the losses in order, and remember the best epoch so far. Stop when the "
        "present epoch is `patience` epochs after that one.",
        mistakes={
            "this is the best of all epochs, but training stops before that one": (
                lambda losses, patience: int(np.argmin(losses)) + 1
            ),
            "epochs are counted from 1 here, not from 0": lambda losses, patience: (
                _epoch_to_keep(losses, patience) - 1
            ),
            "this is the epoch at which training stops, not the best one": lambda losses, wait: min(
                _epoch_to_keep(losses, wait) + wait, len(losses)
            ),
            "training stops at the first failure, without patience": lambda losses, patience: (
                _epoch_to_keep(losses, 1)
            ),
            "training waits one epoch too long": lambda losses, patience: _epoch_to_keep(
                losses, patience + 1
            ),
            "the count of failed epochs must go back to 0 at each new lowest loss": (
                lambda losses, patience: _keep_by_counting(losses, patience, resets=False)
            ),
            "a tie is taken for an improvement": lambda losses, patience: _keep_by_counting(
                losses, patience, ties_win=True
            ),
        },
        right=[keep_by_counting],
        wrong=[
            lambda losses, patience: keep_by_counting(losses, patience, resets=False),
            lambda losses, patience: keep_by_counting(losses, patience, ties_improve=True),
            lambda losses, patience: keep_by_counting(losses, patience + 1),
        ],
        harmless={"if abs(position - best) >= patience:": "the best epoch is never a later one"},
    ),
    Exercise(
        "hold_out_films",
        _hold_out,
        cases=[
            (["Up", "Jaws", "Up", "Big"], 2),
            (["Big", "Up", "Up", "Jaws", "Up", "Jaws"], 3),
            (["Up", "Big", "Jaws"], 2),
            (["Up", "Up"], 1),
            (["Up", "Big"], 0),
        ],
        hint="Count each film's reviews, and add whole films until there are enough. In which "
        "order should you add them, so that every film that you added earlier is still needed?",
        mistakes={
            "a film has reviews on both sides": lambda films, size: [
                place < size for place in range(len(films))
            ],
            "a film is held out that is not needed": _first_films,
            "True should mark the reviews that are held out": lambda films, size: [
                not mark for mark in _hold_out(films, size)
            ],
        },
        accept=_is_split_by_film,
        right=[fewest_reviews],
        wrong=[
            lambda films, size: [True] * len(films),
            lambda films, size: [film == films[0] for film in films],
            lambda films, size: np.arange(len(films)) >= len(films) - size,
        ],
        harmless={"continue": "the total never falls, so every later film is skipped too"},
    ),
]
