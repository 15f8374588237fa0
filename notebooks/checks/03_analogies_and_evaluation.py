"""Checks for the exercises of lesson 03."""

import math
from collections.abc import Sequence

import numpy as np
from gensim.models import KeyedVectors
from scipy.optimize import brentq

from course_utils import similarity, vectors
from course_utils.exercise import Exercise, Function

Pairs = Sequence[tuple[str, str]]
Guesses = Sequence[str | None]

_DEGREES = {"boy": -15, "man": 0, "girl": 20, "woman": 40, "prince": 50, "king": 60}
_DEGREES |= {"queen": 90, "princess": 105}
_ANGLES = np.radians(list(_DEGREES.values()))
# Rounded, so that a message shows the cosine of 90 degrees as 0 and not as 6e-17.
TOY = vectors.from_matrix(_DEGREES, np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]).round(12))


def _report(guesses: Guesses, answers: Sequence[str]) -> tuple[float, float]:
    asked = len(guesses) - guesses.count(None)
    return sum(g == a for g, a in zip(guesses, answers)) / max(asked, 1), asked / len(guesses)


def _ranking(kv: KeyedVectors, target: np.ndarray, without: Sequence[str]) -> list[str]:
    rows, _ = similarity.top_k(target, kv.vectors, k=len(kv))
    return [word for row in rows if (word := kv.index_to_key[row]) not in without]


def _place(kv: KeyedVectors, a: str, b: str, c: str, answer: str) -> int:
    return _ranking(kv, kv[b] - kv[a] + kv[c], [a, b, c]).index(answer) + 1


def _place_among_all(kv: KeyedVectors, a: str, b: str, c: str, answer: str) -> int:
    return _ranking(kv, kv[b] - kv[a] + kv[c], []).index(answer) + 1


def _reversed(function: Function) -> Function:
    return lambda kv, a, b, c, answer: function(kv, b, a, c, answer)


def _from_pairs(
    kv: KeyedVectors, pairs: Pairs, c: str, stretch: float = 1, exclude: bool = True
) -> str:
    starts, ends = map(list, zip(*pairs))
    target = kv[c] + stretch * (kv[ends] - kv[starts]).mean(axis=0)
    return _ranking(kv, target, [c, *starts, *ends] if exclude else [c])[0]


def _crossing(kv: KeyedVectors, a: str, b: str, c: str, answer: str) -> float:
    needed = kv[answer] - kv[c]
    return float(-(kv[c] @ needed) / ((kv[b] - kv[a]) @ needed))


def _stretch(kv: KeyedVectors, a: str, b: str, c: str, answer: str) -> float:
    crossing = _crossing(kv, a, b, c, answer)
    return crossing if crossing > 0 else np.inf


# For the course's own tests: answers written in other ways.
def report_by_arrays(guesses, answers):
    asked = np.array([guess is not None for guess in guesses])
    right = np.array(guesses, dtype=object) == answers
    return [right[asked].mean() if asked.any() else 0.0, asked.mean()]


def place_by_gensim(kv, a, b, c, answer):
    ranked = kv.most_similar(positive=[b, c], negative=[a], topn=len(kv))
    return [word for word, _ in ranked].index(answer) + 1


def pairs_by_gensim(kv, pairs, c, weight=None):
    weight = 1 / len(pairs) if weight is None else weight
    terms = [(c, 1)] + [(a, -weight) for a, _ in pairs] + [(b, weight) for _, b in pairs]
    return kv.most_similar(positive=terms, topn=1)[0][0]


def stretch_by_search(kv, a, b, c, answer):
    def lead(t):
        to_c, to_answer = similarity.cosine(kv[c] + t * (kv[b] - kv[a]), kv[[c, answer]])
        return to_answer - to_c

    return brentq(lead, 0, 100) if lead(100) > 0 else math.inf


EXERCISES = [
    Exercise(
        "report",
        _report,
        cases=[
            (["queen", None, "Milan", "swam"], ["queen", "Iraq", "Rome", "swam"]),
            (["mice", "feet"], ["mice", "shoe"]),
            ([None, None, "worse"], ["Iraq", "Latvia", "worse"]),
            ([None], ["Iraq"]),
            (["sock", "mice"], ["shoe", "mice"]),
        ],
        hint="First keep only the predictions that are not None, each with its answer. Accuracy "
        "divides by how many you kept, so take care when that is 0.",
        mistakes={
            "skipped questions are counted as wrong": lambda g, a: (
                np.prod(_report(g, a)),
                _report(g, a)[1],
            ),
            "accuracy comes first, and coverage second": lambda g, a: _report(g, a)[::-1],
            "these are percentages, not shares between 0 and 1": lambda g, a: (
                100 * np.array(_report(g, a))
            ),
        },
        tolerance=1e-3,
        right=[report_by_arrays],
        wrong=[
            lambda g, a: (report_by_arrays(g, a)[0], g.count(None) / len(g)),
            lambda g, a: (sum(map(str.__eq__, a, filter(None, g))) / len(a), 1),
        ],
        harmless={
            "return (accuracy, len(marks) / len(guesses))": "the two lists have the same length"
        },
    ),
    Exercise(
        "place_of_answer",
        _place,
        cases=[
            (TOY, "man", "woman", "king", "queen"),
            (TOY, "man", "woman", "prince", "princess"),
            (TOY, "king", "prince", "woman", "girl"),
            (TOY, "man", "woman", "king", "boy"),
            (TOY, "woman", "man", "king", "girl"),
            (TOY, "princess", "boy", "man", "queen"),
        ],
        hint="kv.vectors @ target gives a score for every word. Set those of a, b and c to "
        "-np.inf. How many scores are higher than the answer's?",
        mistakes={
            "places are counted from 0, not from 1": lambda *case: _place(*case) - 1,
            "the three given words still take up places": _place_among_all,
            "the offset is a - b, and should be b - a": _reversed(_place),
        },
        right=[place_by_gensim],
        wrong=[
            lambda *case: place_by_gensim(*case) - 1,
            lambda kv, a, b, c, answer: kv.rank(c, answer),
        ],
        harmless={
            "return 1 + np.sum(scores > scores[kv.key_to_index[answer]])": "a NumPy integer is "
            "the same number"
        },
    ),
    Exercise(
        "solve_from_pairs",
        _from_pairs,
        cases=[
            (TOY, [("man", "woman")], "king"),
            (TOY, [("man", "woman"), ("boy", "girl")], "king"),
            (TOY, [("princess", "king"), ("boy", "girl")], "prince"),
            (TOY, [("king", "prince"), ("princess", "queen")], "girl"),
            (TOY, [("king", "woman"), ("princess", "queen"), ("man", "boy")], "prince"),
            (TOY, [("queen", "king"), ("princess", "prince")], "woman"),
            (TOY, [("man", "princess")], "queen"),
            (TOY, [("man", "girl"), ("boy", "girl"), ("princess", "boy")], "king"),
            (TOY, [("man", "girl"), ("boy", "girl"), ("princess", "boy")], "queen"),
        ],
        hint="np.mean(list_of_offsets, axis=0) is the mean offset. Gather c and both words of "
        "every pair in one list, and set their scores to -np.inf before taking the best.",
        mistakes={
            "the offsets are a - b, and should be b - a": lambda kv, pairs, c: _from_pairs(
                kv, pairs, c, stretch=-1
            ),
            "the offsets are added up, not averaged": lambda kv, pairs, c: _from_pairs(
                kv, pairs, c, stretch=len(pairs)
            ),
            "the words of the pairs are not excluded": lambda kv, pairs, c: _from_pairs(
                kv, pairs, c, exclude=False
            ),
            "only the first pair is used": lambda kv, pairs, c: _from_pairs(kv, pairs[:1], c),
        },
        right=[pairs_by_gensim],
        wrong=[
            lambda kv, pairs, c: pairs_by_gensim(kv, pairs, c, weight=1),
            lambda kv, pairs, c: pairs_by_gensim(kv, pairs, c, weight=0),
            lambda kv, pairs, c: pairs_by_gensim(kv, pairs[-1:], c),
        ],
    ),
    Exercise(
        "stretch_needed",
        _stretch,
        cases=[
            (TOY, "man", "woman", "king", "queen"),
            (TOY, "boy", "girl", "man", "woman"),
            (TOY, "king", "prince", "woman", "girl"),
            (TOY, "woman", "man", "king", "queen"),
            (TOY, "man", "woman", "boy", "princess"),
        ],
        hint="Write the point's dot product with c, and its dot product with the answer. Set the "
        "two equal, use c @ c = 1, and solve for t. What does a negative t mean?",
        mistakes={
            "t is negative, so no positive t makes the cosines equal: return np.inf": _crossing,
            "the fraction is upside down": lambda *case: 1 / _stretch(*case),
            "the offset is a - b, and should be b - a": _reversed(_stretch),
        },
        tolerance=1e-3,
        right=[stretch_by_search],
        wrong=[
            lambda kv, a, b, c, d: np.linalg.norm(kv[d] - kv[c]) / np.linalg.norm(kv[b] - kv[a]),
            lambda kv, a, b, c, d: abs((1 - kv[c] @ kv[d]) / ((kv[b] - kv[a]) @ (kv[d] - kv[c]))),
        ],
        harmless={
            "gap = abs(1 - kv[c] @ kv[answer])": "a cosine is never above 1",
            "return gap / gain if gain >= 0 else np.inf": "the gap is positive, and NumPy gives "
            "inf when it is divided by 0",
        },
    ),
]
