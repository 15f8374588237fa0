"""What the hidden tests of the graded assignments share. nbgrader reads their result as a mark."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from course_utils import trials
from course_utils.values import same


def generator(task: int) -> np.random.Generator:
    """Random numbers for one task's hidden cases, from the instructor's private seed."""
    return np.random.default_rng([task, *os.environ.get("COURSE_SEED", "0").encode()])


def by_cases(
    answer: Callable[..., Any],
    reference: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    points: float,
) -> float:
    """A share of the points for each case on which the answer agrees with the reference."""
    right = 0
    for case in cases:
        expected, trial = reference(*case), trials.run(answer, case, seconds=5)
        with suppress(Exception):  # a result of the wrong kind may not even be comparable
            right += not trial.error and same(trial.result, expected)
    print(f"Right on {right} of {len(cases)} hidden inputs.")
    return round(points * right / len(cases), 2)


def between(score: float, baseline: float, target: float, points: float, slack: float) -> float:
    """No points at the baseline's score, and all of them within `slack` of the target.

    >>> between(0.7, 0.6, 0.82, points=10, slack=0.02)
    Yours 0.700, the baseline 0.600, ours 0.820.
    5.0
    """
    print(f"Yours {score:.3f}, the baseline {baseline:.3f}, ours {target:.3f}.")
    share = np.interp(score, [baseline, max(target - slack, baseline + 1e-9)], [0, 1])
    return round(float(points * np.nan_to_num(share)), 2)
