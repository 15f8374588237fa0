"""Checks for the exercises of lesson 13."""

from collections.abc import Callable
from operator import ge, gt

import numpy as np
import pandas as pd
from sklearn.utils.class_weight import compute_class_weight

from course_utils.exercise import Exercise

Scorer = Callable[[list[int]], float]


def _top_k_accuracy(probabilities: np.ndarray, labels: np.ndarray, k: int) -> float:
    return float(np.mean([np.sum(row > row[y]) < k for row, y in zip(probabilities, labels)]))


def _class_weights(labels: np.ndarray, n_topics: int) -> list[float]:
    counts = [list(labels).count(topic) for topic in range(n_topics)]
    return [len(labels) / (len(set(labels)) * count) if count else 0.0 for count in counts]


def _effects(score: Scorer, numbers: list[int], stand_in: list[int]) -> list[float]:
    return [
        score(numbers) - score(numbers[:i] + stand_in + numbers[i + 1 :])
        for i in range(len(numbers))
    ]


def _effects_without_restoring(score: Scorer, numbers: list[int]) -> list[float]:
    hidden = [[1] * (i + 1) + numbers[i + 1 :] for i in range(len(numbers))]
    return [score(numbers) - score(row) for row in hidden]


# A learner sees these names in a check's report, so they say what the function does.
def share_of_sevens(numbers: list[int]) -> float:
    return list(numbers).count(7) / len(numbers)


def sum_over_100(numbers: list[int]) -> float:
    return sum(numbers) / 100


def last_over_10(numbers: list[int]) -> float:
    return numbers[-1] / 10


def falls_with_sum(numbers: list[int]) -> float:
    return 1 / (1 + sum(numbers))


def _good_thresholds(confidence: np.ndarray, is_right: np.ndarray, target: float) -> list[float]:
    return [float(c) for c in confidence if is_right[confidence >= c].mean() >= target]


def _first_threshold(answers: Callable, meets: Callable) -> Callable:
    """A search from the lowest threshold up, with the two comparisons that it is given."""

    def search(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float | None:
        for threshold in np.sort(confidence):
            answered = is_right[answers(confidence, threshold)]
            if len(answered) and meets(answered.mean(), target):
                return threshold
        return None

    return search


def _stop_at_first_dip(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float | None:
    good, lowest = _good_thresholds(confidence, is_right, target), None
    for threshold in sorted(confidence, reverse=True):
        if threshold not in good:
            break
        lowest = threshold
    return lowest


def _split_ties(confidence: np.ndarray, is_right: np.ndarray, target: float) -> float | None:
    order = np.argsort(-confidence, kind="stable")
    running = is_right[order].cumsum() / np.arange(1, len(order) + 1)
    return min(confidence[order][running >= target], default=None)


_THREE = np.array([[0.5, 0.3, 0.2], [0.1, 0.2, 0.7], [0.2, 0.7, 0.1], [0.6, 0.1, 0.3]])


# For the course's own tests: answers written in other ways.
def balanced(labels, n_topics):
    weights, present = np.zeros(n_topics), np.unique(labels)
    weights[present] = compute_class_weight("balanced", classes=present, y=labels)
    return weights


def effects_by_matrix(score, numbers, stand_in=1):
    rows = np.where(np.eye(len(numbers)), stand_in, numbers)
    return score(numbers) - np.array([score(row) for row in rows])


def threshold_by_running_total(confidence, is_right, target):
    totals = pd.Series(is_right).groupby(confidence).agg(["sum", "size"])[::-1].cumsum()
    return min(totals.index[totals["sum"] / totals["size"] >= target], default=None)


EXERCISES = [
    Exercise(
        "top_k_accuracy",
        _top_k_accuracy,
        cases=[
            (_THREE[:2], np.array([1, 0]), 2),
            (_THREE, np.array([0, 2, 1, 2]), 1),
            (_THREE, np.array([0, 2, 1, 2]), 2),
            (_THREE[:1], np.array([2]), 3),
            (_THREE[:1], np.array([2]), 2),
        ],
        hint="np.argsort(row) lists the topics from the least probable to the most. Which end "
        "do you want, and is the label in it?",
        mistakes={
            "only the first choice is looked at": lambda p, y, k: _top_k_accuracy(p, y, 1),
            "these are the k least probable topics; argsort puts the smallest first": (
                lambda p, y, k: _top_k_accuracy(-p, y, k)
            ),
            "k + 1 topics are looked at, which is one too many": lambda p, y, k: (
                (np.argsort(-p)[:, : k + 1] == y[:, None]).any(axis=1).mean()
            ),
            "this is the number of stories, not their share": lambda p, y, k: (
                len(y) * _top_k_accuracy(p, y, k)
            ),
        },
        right=[lambda p, y, k: (np.argsort(-p)[:, :k] == y[:, None]).any(axis=1).mean()],
        wrong=[
            lambda p, y, k: (np.argsort(-p)[:, :k] == y[:, None]).mean(),
            lambda p, y, k: (np.argsort(-p)[:, k - 1] == y).mean(),
            lambda p, y, k: (np.argsort(p)[:, : k + 1] == y[:, None]).any(axis=1).mean(),
        ],
        harmless={
            "shortlists = np.argsort(probabilities)[:, -k:]": "argsort takes the last axis anyway"
        },
    ),
    Exercise(
        "class_weights",
        _class_weights,
        cases=[
            (np.array([0, 0, 0, 1]), 2),
            (np.array([2, 1, 0]), 3),
            (np.array([2, 0, 2, 2, 2]), 3),
            (np.array([1, 0, 1]), 4),
        ],
        hint="np.bincount(labels, minlength=n_topics) counts the stories. Share the total weight "
        "equally among the topics that have any, then each topic's share among its stories.",
        mistakes={
            "the proportions are right, but all the stories together must weigh len(labels)": (
                lambda y, n: np.array(_class_weights(y, n)) * len(set(y)) / len(y)
            ),
            "topics without stories are given a share of the total": lambda y, n: (
                np.array(_class_weights(y, n)) * len(set(y)) / n
            ),
            "topics after the highest label are missing from the result": lambda y, n: (
                _class_weights(y, max(y) + 1)
            ),
            "a topic without stories causes a division by zero": lambda y, n: (
                len(y) / (len(set(y)) * np.bincount(y, minlength=n))
            ),
        },
        right=[balanced],
        wrong=[
            lambda y, n: np.bincount(y, minlength=n) / len(y),
            lambda y, n: compute_class_weight("balanced", classes=np.unique(y), y=y),
        ],
        harmless={
            "return [share / count if count else 0.0 for count in counts]": (
                "a list holds the same weights as an array"
            )
        },
    ),
    Exercise(
        "word_effects",
        lambda score, numbers: _effects(score, numbers, [1]),
        cases=[
            (sum_over_100, [5, 21]),
            (share_of_sevens, [7, 3, 7, 4]),
            (last_over_10, [4, 1, 9]),
            (sum_over_100, [1]),
            (falls_with_sum, [3, 6]),
        ],
        hint="Score the whole story once. Then, for each position, make a fresh copy of the "
        "list, put a 1 in that position, and score the copy.",
        mistakes={
            "the sign is reversed": lambda s, n: [-effect for effect in _effects(s, n, [1])],
            "the sign is lost; where hiding a word raises the result, its effect is negative": (
                lambda s, n: np.abs(_effects(s, n, [1]))
            ),
            "the word is replaced by 0, which is padding, and not by 1": lambda s, n: _effects(
                s, n, [0]
            ),
            "a hidden word stays hidden; start from a fresh copy each time": (
                _effects_without_restoring
            ),
            "every copy of a repeated word is hidden at once": lambda s, n: [
                s(n) - s([1 if other == word else other for other in n]) for word in n
            ],
        },
        right=[effects_by_matrix],
        wrong=[
            lambda s, n: effects_by_matrix(s, n, stand_in=0),
            lambda s, n: [s(n) - s(n[:i] + n[i + 1 :]) for i in range(len(n))],
        ],
    ),
    Exercise(
        "lowest_threshold",
        lambda *case: min(_good_thresholds(*case), default=None),
        cases=[
            (np.array(confidence), np.array(is_right, dtype=bool), target)
            for confidence, is_right, target in [
                ([0.9, 0.8, 0.4], [1, 1, 0], 0.9),
                ([0.6, 0.9, 0.3, 0.8, 0.7], [1, 1, 0, 0, 1], 0.75),
                ([0.9, 0.5, 0.5], [1, 1, 0], 1.0),
                ([0.9, 0.2], [0, 1], 0.8),
            ]
        ],
        hint="Try every confidence as the threshold, from the lowest up. "
        "is_right[confidence >= threshold] picks out the stories that would be answered.",
        mistakes={
            "this is the highest threshold that works, which answers the fewest stories": (
                lambda *case: max(_good_thresholds(*case), default=None)
            ),
            "the search stops when accuracy first falls too low, but it can rise again": (
                _stop_at_first_dip
            ),
            "stories of equal confidence are separated, but a threshold takes all or none": (
                _split_ties
            ),
            "a story whose confidence equals the threshold is left out; use >=": (
                _first_threshold(gt, ge)
            ),
            "an accuracy that equals the target is refused; use >=": _first_threshold(ge, gt),
        },
        right=[threshold_by_running_total],
        wrong=[
            lambda c, right, target: c[right].min(),
            lambda c, right, target: threshold_by_running_total(c, right, target + 0.01),
        ],
    ),
]
