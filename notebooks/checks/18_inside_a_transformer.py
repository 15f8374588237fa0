"""Checks for the exercises of lesson 18."""

import numpy as np
from scipy.special import softmax

from course_utils.exercise import Exercise


def _causal(logits, below=0):
    weights = np.zeros(logits.shape)
    for i, row in enumerate(logits):
        weights[i, : i + 1 - below] = softmax(row[: i + 1 - below]) if i >= below else 0
    return weights


def _count(width, hidden, bias=1, norms=2, projections=4):
    sizes = [(width, width)] * projections + [(width, hidden), (hidden, width)]
    return sum(a * b + bias * b for a, b in sizes) + norms * 2 * width


EXERCISES = [
    Exercise(
        "split_heads",
        lambda rows, heads: np.array(np.split(rows, heads, axis=1)),
        cases=[
            (np.arange(1, a * b + 1).reshape(a, b), n)
            for a, b, n in [(2, 4, 2), (3, 6, 2), (1, 3, 3), (2, 2, 1)]
        ],
        hint="np.split(rows, heads, axis=1) cuts a matrix into equal groups of columns.",
        mistakes={
            "reshape alone deals out whole tokens, and not columns": lambda r, h: r.reshape(
                h, len(r), -1
            ),
            "the tokens are on the first axis, where the heads should be": lambda r, h: r.reshape(
                len(r), h, -1
            ),
        },
        right=[lambda r, h: r.reshape(len(r), h, -1).swapaxes(0, 1)],
        wrong=[lambda r, h: [r[:, i::h] for i in range(h)]],
        harmless={
            "return rows.reshape(len(rows), heads, -2).transpose(1, 0, 2)": (
                "NumPy reads -2 as -1"
            ),
        },
    ),
    Exercise(
        "causal_weights",
        _causal,
        cases=[
            (np.zeros((2, 2)),),
            (np.array([[1.0, 2], [0, 3]]),),
            (np.array([[0.0, 5, 1], [-1, 1, 4], [2, 0, 1]]),),
        ],
        hint="Take np.exp of the logits. np.tril sets all above the diagonal to 0. Then "
        "divide each row by its sum.",
        mistakes={
            "the later tokens are removed after the softmax, so the rows do not "
            "add up to 1": lambda x: np.tril(softmax(x, axis=1)),
            "later tokens get a logit of 0, which still gives them weight": lambda x: softmax(
                np.tril(x), axis=1
            ),
            "a token cannot attend to itself": lambda x: _causal(x, 1),
        },
        right=[lambda x: softmax(np.where(np.tri(len(x)), x, -np.inf), axis=1)],
    ),
    Exercise(
        "block_parameters",
        _count,
        cases=[(1, 1), (2, 3), (5, 7), (384, 1536)],
        hint="A dense layer from a to b numbers has a * b + b parameters.",
        mistakes={
            "the biases of the dense layers are left out": lambda w, h: _count(w, h, bias=0),
            "only one layer normalisation is counted": lambda w, h: _count(w, h, norms=1),
            "attention's output layer is left out": lambda w, h: _count(w, h, projections=3),
        },
        right=[lambda w, h: 4 * w**2 + 2 * w * h + 9 * w + h],
    ),
]
