"""Checks for the exercises of lesson 20."""

import numpy as np
from scipy.special import log_softmax, logsumexp

from course_utils.exercise import Exercise


def _rows(cosines, temperature):
    return -log_softmax(cosines / temperature, axis=1).diagonal().mean()


def _both(cosines, temperature):
    return (_rows(cosines, temperature) + _rows(cosines.T, temperature)) / 2


def _batches(passages, size, only_last=False):
    batches = []
    for place, passage in enumerate(passages):
        tried = batches[-1:] if only_last else batches
        free = [b for b in tried if len(b) < size and passage not in [passages[i] for i in b]]
        if not free:
            batches.append([])
        (free or batches[-1:])[0].append(place)
    return batches


def by_rounds(passages, size):
    left, batches = list(range(len(passages))), []
    while left:
        batches.append(sorted({passages[i]: i for i in reversed(left)}.values())[:size])
        left = [i for i in left if i not in batches[-1]]
    return batches


def _negative(cosines, limit):
    return max((i for i, c in enumerate(cosines) if c < limit), key=cosines.item, default=-1)


EXERCISES = [
    Exercise(
        "symmetric_loss",
        _both,
        cases=[
            (np.zeros((2, 2)), 1),
            (np.array([[0.8, 0.7], [0.1, 0.3]]), 0.5),
            (np.array([[0.8, 0.1, 0.2], [0.7, 0.6, -0.1], [0, 0.4, 0.5]]), 0.1),
        ],
        hint="Write the loss for the rows. For the columns, do the same with cosines.T.",
        mistakes={
            "only the rows are counted": _rows,
            "the two directions are added, and not averaged": lambda c, t: 2 * _both(c, t),
            "the cosines are multiplied by the temperature": lambda c, t: _both(c, 1 / t),
        },
        right=[lambda c, t: np.mean([logsumexp(c / t, axis) - np.diag(c) / t for axis in (0, 1)])],
    ),
    Exercise(
        "clean_batches",
        _batches,
        cases=[
            (list("aabc"), 2),
            (list("abc"), 2),
            (list("aaabcb"), 3),
            (list("babab"), 4),
            ([], 2),
        ],
        hint="For each pair, loop over the batches so far, and leave that loop as soon as "
        "one takes it.",
        mistakes={
            "only the latest batch is tried": lambda p, size: _batches(p, size, only_last=True),
            "repeated passages are not kept apart": lambda p, size: _batches(range(len(p)), size),
            "a batch can get one pair too many": lambda p, size: _batches(p, size + 1),
        },
        right=[by_rounds],
    ),
    Exercise(
        "safe_negative",
        lambda c, positive, gap: _negative(c, c[positive] - gap),
        cases=[
            (np.array([0.75, 0.7, 0.5, 0.25]), 0, 0.125),
            (np.array([0.25, 0.9, 0.5, 0.75, 0.375]), 3, 0.25),
            (np.array([0.5, 0.25]), 1, 0),
            (np.array([1, 0.5, 0.4, 0.0]), 1, 0.25),
            (np.array([-0.5, 0.0, -0.375]), 1, 0.25),
        ],
        hint="np.flatnonzero(condition) gives the positions at which a condition holds.",
        mistakes={
            "the gap is ignored": lambda c, p, gap: _negative(c, c[p]),
            "the gap is measured from the highest cosine, not from "
            "the positive's": lambda c, p, gap: _negative(c, c.max() - gap),
            "a cosine that equals the limit is allowed": lambda c, p, gap: _negative(
                c, c[p] - gap + 1e-9
            ),
        },
        right=[lambda c, p, gap: next((i for i in np.argsort(-c) if c[p] - c[i] > gap), -1)],
    ),
]
