"""Checks for the exercises of lesson 04."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from course_utils import similarity, vectors
from course_utils.exercise import Exercise, Function


def _toy(**rows: Sequence[float]) -> KeyedVectors:
    return vectors.from_matrix(rows, np.array(list(rows.values())))


OLD = _toy(mouse=[2, 0], rat=[3, 1], cheese=[1, 1], screen=[0, 2])
TURNED = _toy(mouse=[0, 2], rat=[-1, 3], cheese=[-1, 1], screen=[-2, 0])
NEW = _toy(mouse=[0, 3], rat=[3, 1], cheese=[1, 1], screen=[0, 2])
WIDER = _toy(screen=[0, 2, 1], click=[0, 1, 0], rat=[4, 0, -1], mouse=[1, 2, 2])


def _log_count(
    word: np.ndarray, context: np.ndarray, word_bias: float, context_bias: float
) -> float:
    return float(np.dot(word, context) + word_bias + context_bias)


def _error(
    counts: np.ndarray,
    fitted: np.ndarray,
    log: Function = np.log10,
    power: float = 0.75,
    cap: float = 1,
) -> float:
    return float(
        sum(
            min((count / 100) ** power, cap) * (value - log(count)) ** 2
            for count, value in zip(counts.flat, fitted.flat)
            if count
        )
    )


def _merge(kv: KeyedVectors, combine: Function = np.mean) -> dict[str, np.ndarray]:
    spellings = np.array([word.lower() for word in kv.index_to_key])
    return {word: combine(kv.vectors[spellings == word], axis=0) for word in spellings.tolist()}


def _agreement(
    first: KeyedVectors,
    second: KeyedVectors,
    word: str,
    measure: Function = similarity.cosine,
    keep_word: bool = False,
) -> float:
    shared = first.key_to_index.keys() & second.key_to_index.keys()
    others = sorted(shared if keep_word else shared - {word})
    profiles = [[measure(kv[word], kv[other]) for other in others] for kv in (first, second)]
    return float(similarity.cosine(*profiles))


# For the course's own tests: answers written in other ways.
def count_by_factors(word, context, word_bias, context_bias):
    return math.prod(math.pow(10, term) for term in [*(word * context), word_bias, context_bias])


def weights_and_errors(counts, fitted):
    weights = (counts.clip(max=100) / 100) ** 0.75
    return weights, fitted - np.log10(np.where(counts == 0, 1, counts))


def error_by_zero_weights(counts, fitted):
    weights, errors = weights_and_errors(counts, fitted)
    return np.vdot(weights, errors**2)


def uncased_by_pandas(kv, method="mean"):
    table = pd.DataFrame(kv.vectors, index=kv.index_to_key).groupby(str.lower).agg(method)
    return {word: list(row) for word, row in table.iterrows()}


def uncased_by_halving(kv):
    merged = {}
    for word in kv.index_to_key:
        merged[word.lower()] = (merged.get(word.lower(), kv[word]) + kv[word]) / 2
    return merged


def agreement_by_gensim(first, second, word):
    profiles = [dict(kv.most_similar(word, topn=len(kv))) for kv in (first, second)]
    return similarity.cosine(*pd.DataFrame(profiles).dropna(axis=1).to_numpy())


def agreement_in_each_sets_order(first, second, word):
    def profile(kv, other):
        return [kv.similarity(word, w) for w in kv.index_to_key if w in other and w != word]

    return similarity.cosine(profile(first, second), profile(second, first))


EXERCISES = [
    Exercise(
        "predicted_count",
        lambda *case: 10 ** _log_count(*case),
        cases=[
            (np.array([2, 1]), np.array([1, 0]), 0.0, 1.0),
            (np.array([1, 2]), np.array([1, 1]), 0.5, -1.5),
            (np.array([1, 2]), np.array([0, 0]), 0.0, 0.0),
            (np.array([1, 0, -2]), np.array([1, 5, 1]), 0.0, 0.0),
        ],
        hint="The dot product plus both biases is the logarithm of the count. "
        "If the logarithm is 3, the count is 10 ** 3.",
        mistakes={
            "this is the logarithm of the count": _log_count,
            "the biases are missing": lambda word, context, *_: 10.0 ** (word @ context),
            "* multiplies position by position; the dot product is @": lambda w, c, *biases: (
                10.0 ** (w * c + sum(biases))
            ),
            "np.exp undoes the natural logarithm, but ours is to base 10": lambda *case: np.exp(
                _log_count(*case)
            ),
        },
        right=[count_by_factors],
        wrong=[
            lambda word, context, a, b: 10.0 ** (word @ context) + a + b,
            lambda word, context, a, b: 10.0 ** (word @ context + b),
        ],
    ),
    Exercise(
        "fit_error",
        _error,
        cases=[
            (np.array([[100, 1000]]), np.array([[1.0, 1.0]])),
            (np.array([[1000, 0]]), np.array([[1.0, 5.0]])),
            (np.array([[1, 10], [0, 10_000]]), np.array([[2.0, 0.0], [1.0, 4.5]])),
            (np.array([[0, 0]]), np.array([[1.0, 2.0]])),
        ],
        hint="counts[counts > 0] and fitted[counts > 0] keep the cells that matter. "
        "np.minimum(weights, 1) stops the weights at 1.",
        mistakes={
            "the weights go above 1": lambda c, f: _error(c, f, cap=np.inf),
            "rare pairs are not given less weight": lambda c, f: _error(c, f, power=0),
            "the power of 0.75 is missing": lambda c, f: _error(c, f, power=1),
            "np.log is the natural logarithm; use np.log10": lambda c, f: _error(c, f, log=np.log),
            "a count of 0 has no logarithm, so leave it out first": lambda c, f: (
                _error(c, f) if c.all() else np.nan
            ),
        },
        right=[error_by_zero_weights],
        wrong=[
            lambda counts, fitted: error_by_zero_weights(counts, fitted) / counts.size,
            lambda counts, fitted: abs(np.multiply(*weights_and_errors(counts, fitted))).sum(),
            lambda counts, fitted: error_by_zero_weights(counts + 1, fitted),
        ],
        harmless={
            "return np.sum(weights * abs(fitted[seen] - np.log10(counts[seen])) ** 2)": (
                "a number and its absolute value have the same square"
            )
        },
    ),
    Exercise(
        "uncased",
        _merge,
        cases=[
            (_toy(Turkey=[1, 0], turkey=[0, 1], Paris=[3, 4]),),
            (_toy(dog=[1, 2], cat=[2, 1]),),
            (_toy(us=[3, 0, 0], them=[1, 1, 1], US=[0, 6, 0], Us=[0, 0, 9]),),
        ],
        hint="First build a dictionary from each lower-case spelling to a list of vectors. "
        "Then take np.mean(..., axis=0) of each list.",
        mistakes={
            "the vectors are added up, not averaged": lambda kv: _merge(kv, np.sum),
            "a later spelling replaces an earlier one": lambda kv: {
                word.lower(): kv[word] for word in kv.index_to_key
            },
            "averaging two at a time gives the last spelling too much weight": lambda kv: _merge(
                kv, lambda rows, axis: reduce(lambda mean, row: (mean + row) / 2, rows)
            ),
            "the mean needs axis=0, or it gives one number": lambda kv: _merge(
                kv, lambda rows, axis: rows.mean()
            ),
        },
        right=[uncased_by_pandas],
        wrong=[lambda kv: uncased_by_pandas(kv, "first"), uncased_by_halving],
    ),
    Exercise(
        "agreement",
        _agreement,
        cases=[
            (OLD, NEW, "mouse"),
            (OLD, TURNED, "mouse"),
            (OLD, WIDER, "mouse"),
            (WIDER, NEW, "rat"),
        ],
        hint="Make one list of the shared words, without `word`, and use it for both sets. "
        "similarity.cosine(kv[word], kv[that_list]) is a profile.",
        mistakes={
            "the word itself is still in its profile": lambda first, second, word: _agreement(
                first, second, word, keep_word=True
            ),
            "the profiles hold dot products, not cosines": lambda first, second, word: _agreement(
                first, second, word, np.dot
            ),
            "this compares the two vectors themselves, whose axes differ": lambda a, b, word: (
                similarity.cosine(a[word], b[word])
            ),
        },
        tolerance=1e-3,
        right=[agreement_by_gensim],
        wrong=[
            agreement_in_each_sets_order,
            lambda first, second, word: similarity.cosine(first[word], second[word]),
        ],
    ),
]
