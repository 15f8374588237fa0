"""Checks for the exercises of lesson 19."""

import numpy as np
from sklearn.metrics.pairwise import cosine_similarity, euclidean_distances

from course_utils.exercise import Exercise


def _centroids(rows, labels, new, score=cosine_similarity, pool=np.mean):
    names = sorted(set(labels))
    centroids = np.array([pool(rows[labels == name], axis=0) for name in names])
    return [names[place] for place in score(new, centroids).argmax(axis=1)]


def _margins(probabilities):
    return np.array([sorted(row)[-1] - sorted(row)[-2] for row in probabilities])


def _arrays(*values):
    return tuple(map(np.array, values))


EXERCISES = [
    Exercise(
        "nearest_centroid",
        _centroids,
        cases=[
            _arrays([[2.0, 0], [0, 1], [0, 3]], ["a", "b", "b"], [[1.0, 4]]),
            _arrays([[9.0, 0], [0, 1]], ["b", "a"], [[1.0, 2], [2, 1], [-3, 1]]),
            _arrays(
                [[9.0, 0], [0, 1], [0, 2], [1, 2], [-1, -5]],
                list("aaabc"),
                [[1.0, 0.4], [0, 1], [0, -1], [1, 1.05]],
            ),
            _arrays([[4.0, -4], [4, 4], [1, 2]], list("aab"), [[1.0, 0.8], [1, 0.5]]),
        ],
        hint="rows[labels == name] are the rows of one class. Stack their means, and divide "
        "each by its norm.",
        mistakes={
            "the centroids are not normalised": lambda r, y, new: _centroids(
                r, y, new, lambda a, b: a @ b.T
            ),
            "the nearest single example is used, and not the centroid": lambda r, y, new: y[
                cosine_similarity(new, r).argmax(axis=1)
            ],
            "the Euclidean distance is used, and not the cosine": lambda r, y, new: _centroids(
                r, y, new, lambda a, b: -euclidean_distances(a, b)
            ),
        },
        right=[lambda r, y, new: _centroids(r, y, new, pool=np.sum)],
        harmless={
            "centroids = [rows[labels == name].mean(axis=0) for name in names]": (
                "NumPy converts it"
            ),
            "centroids = np.array([rows[labels == name].sum(axis=0) for name in names])": (
                "normalising removes the factor"
            ),
            "names = labels": ("a repeated centroid has the same label"),
        },
    ),
    Exercise(
        "learning_rate",
        lambda step, peak, warmup, total: np.interp(step, [0, warmup, total], [0, peak, 0]),
        cases=[(step, 6, 2, 5) for step in range(7)] + [(3, 0.5, 10, 100), (40, 0.5, 10, 100)],
        hint="Write the two lines separately: step / warmup, and (total - step) / "
        "(total - warmup).",
        mistakes={
            "the rate goes below 0 after the last step": lambda s, p, w, t: (
                p * min(s / w, (t - s) / (t - w))
            ),
            "the decay is measured from step 0, not from the end of "
            "the warm-up": lambda s, p, w, t: p * (s / w if s < w else max(0, 1 - s / t)),
            "there is no decay": lambda s, p, w, t: p * min(s / w, 1),
        },
        right=[lambda s, p, w, t: p * s / w if s <= w else p * max(t - s, 0) / (t - w)],
        harmless={
            "rising, falling = (step / warmup, (total - step) / abs(total - warmup))": (
                "warmup < total"
            ),
        },
    ),
    Exercise(
        "least_sure",
        lambda p, count: np.argsort(_margins(p))[:count],
        cases=[
            (np.array([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8]]), 2),
            (np.array([[0.4, 0.3, 0.3], [0.49, 0.02, 0.49], [0.1, 0.7, 0.2]]), 1),
            (
                np.array(
                    [
                        [0.1, 0.6, 0.3, 0],
                        [0.25, 0.2, 0.35, 0.2],
                        [0, 0.48, 0, 0.52],
                        [0.2, 0.4, 0.2, 0.2],
                    ]
                ),
                4,
            ),
        ],
        hint="np.sort(probabilities, axis=1) puts each row's two largest values in its "
        "last columns.",
        mistakes={
            "these are the largest margins": lambda p, n: np.argsort(-_margins(p))[:n],
            "only the largest probability is used": lambda p, n: np.argsort(p.max(axis=1))[:n],
        },
        right=[lambda p, n: sorted(range(len(p)), key=lambda i: _margins(p)[i])[:n]],
        wrong=[lambda p, n: np.argsort(np.ptp(p, axis=1))[:n]],
        harmless={
            "ordered = np.sort(probabilities)": ("the last axis is the default"),
            "return np.argsort(abs(ordered[:, -1] - ordered[:, -2]))[:count]": ("never negative"),
        },
    ),
]
