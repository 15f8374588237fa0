"""Checks for the exercises of lesson 23."""

import numpy as np
import pandas as pd

from course_utils.exercise import Exercise


def _fertility(tokens, dropped=("[CLS]", "[SEP]")):
    kept = [token for token in tokens if token not in dropped]
    return len(kept) / len(" ".join(kept).replace(" ##", "").split())


def _mutual(c):
    return np.argwhere((c == c.max(axis=0)) & (c == c.max(axis=1, keepdims=True)))


def _purity(labels, clusters):
    return pd.crosstab(np.array(clusters), np.array(labels)).max(axis=1).sum() / len(labels)


EXERCISES = [
    Exercise(
        "tokens_per_word",
        _fertility,
        cases=[
            (text.split(),)
            for text in [
                "[CLS] a snow ##board [SEP]",
                "[CLS] hi [SEP]",
                "[CLS] [UNK] # ku ##ish ##i [SEP]",
            ]
        ],
        hint="First make a list without the two markers. Then count its tokens that do not "
        "start with ##.",
        mistakes={
            "the markers are counted": lambda tokens: _fertility(tokens, ()),
            "this is words per token": lambda tokens: 1 / _fertility(tokens),
            "[UNK] is left out, but it stands for a word": lambda tokens: _fertility(
                tokens, ("[CLS]", "[SEP]", "[UNK]")
            ),
        },
        right=[lambda t: (len(t) - 2) / (sum(x[:2] != "##" for x in t) - 2)],
    ),
    Exercise(
        "mutual_pairs",
        lambda cosines: list(map(tuple, _mutual(cosines))),
        cases=[
            (np.array(c),)
            for c in [
                [[0.9, 0.1], [0.6, 0.2]],
                [[0.1, 0.8, 0.3], [0.7, 0.2, 0.4]],
                [[0.5, 0.1], [0.2, 0.3], [0.6, 0.4]],
            ]
        ],
        hint="argmax(axis=1) gives each row's best column, and argmax(axis=0) each "
        "column's best row.",
        mistakes={
            "the columns are not asked": lambda c: list(enumerate(c.argmax(axis=1))),
            "the pairs are (column, row)": lambda c: _mutual(c)[:, ::-1],
        },
        right=[
            lambda c: [(i, r.argmax()) for i, r in enumerate(c) if c[:, r.argmax()].argmax() == i]
        ],
        wrong=[lambda c: [(row, j) for j, row in enumerate(c.argmax(axis=0))]],
    ),
    Exercise(
        "purity",
        _purity,
        cases=[
            (["oil", "oil", "gold", "gold"], [0, 0, 0, 1]),
            (list("aaabc"), [2, 0, 1, 1, 1]),
            (list("abcc"), [5, 5, 5, 5]),
            (list("aaaab"), [0, 1, 2, 2, 2]),
        ],
        hint="Loop over set(clusters). Collect the labels of one cluster, and count the "
        "most common one.",
        mistakes={
            "labels and clusters are swapped": lambda labels, clusters: _purity(clusters, labels),
            "each cluster counts equally, whatever its size": lambda y, c: (
                pd.crosstab(np.array(c), np.array(y), normalize="index").max(axis=1).mean()
            ),
            "the total is not divided by the number of texts": lambda y, c: _purity(y, c) * len(y),
        },
        right=[
            lambda y, c: (
                pd.Series(y).groupby(c).agg(lambda s: s.value_counts().max()).sum() / len(y)
            )
        ],
        harmless={
            "return total / len(clusters)": ("the lengths are equal"),
        },
    ),
]
