"""How alike vectors are, and which are the most alike. Vectors are rows, dense or sparse."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from course_utils import vectors
from course_utils.errors import CourseError, require_count
from course_utils.matrices import as_matrices, dot_products, finite, pair_scores, row_dots, unit

METRICS = ("cosine", "dot", "euclidean")
BLOCK = 8192  # items in one matrix product
SPARE = 3  # further candidates, in case rounding has swapped some near-equal scores


def cosine(a: Any, b: Any) -> Any:
    """The cosine of two vectors, or of every row of `a` with every row of `b`.

    Two vectors give a number, a vector and a matrix give an array, and two matrices give a
    matrix. They may be dense or sparse. The cosine with a zero vector is 0.

    >>> round(cosine([3, 4], [4, 3]), 2)
    0.96
    >>> cosine([1, 0], [[2, 0], [0, 5], [0, 0]])
    array([1., 0., 0.])
    """
    left, right = as_matrices(a, b)
    shape, dtype = (left.shape[0], right.shape[0]), np.result_type(left.dtype, right.dtype)
    if shape[0] * shape[1] * dtype.itemsize > 2**30:
        raise CourseError(
            f"All {shape[0]:,} x {shape[1]:,} cosines would take more than the limit of 1 GB. "
            "similarity.top_k finds the best matches without the full matrix."
        )
    # cos(a, b) = a · b / (|a| |b|), which is the dot product of the two at length 1.
    cosines = np.empty(shape, dtype)
    for rows, products in dot_products(unit(left), unit(right)):
        cosines[rows] = products.clip(-1, 1)  # rounding can pass 1, which would break arccos
    answer = cosines[0 if np.ndim(a) == 1 else slice(None), 0 if np.ndim(b) == 1 else slice(None)]
    return answer if answer.ndim else float(answer)


def top_k(
    queries: Any, items: Any, k: int = 10, metric: str = "cosine"
) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the indices and scores of its k best items, best first.

    Queries and items are rows, dense or sparse. Both results have a row for each query, or are
    flat if `queries` is one flat vector. Ties go to the lower index. With fewer than k items,
    all are returned. `metric` is "cosine", "dot" or "euclidean", whose scores are distances.

    >>> top_k([[1, 0]], [[0, 2], [3, 0], [3, 4]], k=2)
    (array([[1, 2]]), array([[1. , 0.6]]))
    """
    if metric not in METRICS:
        raise CourseError(f"There is no metric {metric!r}. Choose from {', '.join(METRICS)}.")
    require_count("k", k)
    a, b = as_matrices(queries, items)
    k, wanted = min(k, b.shape[0]), min(k + SPARE, b.shape[0])
    if a.shape[0] * k > 2**27:
        raise CourseError(f"{a.shape[0]:,} x {k:,} results are past the limit. Ask for fewer.")
    indices = np.zeros((a.shape[0], wanted), int)
    scores = np.zeros(indices.shape, np.result_type(a.dtype, b.dtype))

    todo, prepare = np.arange(a.shape[0] if k else 0), unit if metric == "cosine" else finite
    # 32 bits are twice as fast. A query whose candidates all tie is done again with 64.
    for bits in [np.float32, np.float64] if metric == "cosine" else [np.float64]:
        if not len(todo):
            break
        aims = prepare(a[todo], bits)
        found, best = (
            np.zeros((len(todo), wanted), int),
            np.full((len(todo), wanted), -np.inf, bits),
        )
        for first in range(0, b.shape[0], BLOCK):
            block = prepare(b[first : first + BLOCK], bits)
            for rows, products in dot_products(aims, block):
                if metric == "euclidean":  # |q - x|² = |q|² - 2 (q · x - |x|² / 2)
                    products -= row_dots(block, block) / 2
                _keep_best(found[rows], best[rows], products, first)
        # Rounding in a matrix product depends on a row's place, so score the finalists singly.
        exact = pair_scores(a[todo], b, found, metric).astype(scores.dtype)
        order = np.lexsort((found, exact if metric == "euclidean" else -exact))
        indices[todo], scores[todo] = (np.take_along_axis(x, order, 1) for x in (found, exact))
        todo = todo[(best[:, k - 1] - best[:, -1] < 1e-5) & (wanted < b.shape[0])]
    row = 0 if np.ndim(queries) == 1 else slice(None)
    return indices[row, :k], scores[row, :k]


def _keep_best(found: np.ndarray, best: np.ndarray, products: np.ndarray, first: int) -> None:
    """Merge a block of products into each query's best so far. Its items start at `first`."""
    count, k = best.shape
    if products.dtype == np.float64:
        products = products.round(12)  # equal scores then really tie
    is_better = products > best[:, -1:]
    if np.count_nonzero(is_better) > 4 * best.size:
        # A partial sort finds each row's k-th highest, without putting the rest in order.
        is_better &= products >= np.partition(products, -k)[:, [-k]]
    row, column = np.divmod(np.flatnonzero(is_better), products.shape[1])
    query = np.append(np.repeat(np.arange(count), k), row)
    item, score = np.append(found, first + column), np.append(best, products[row, column])
    order = np.lexsort((-score, query))  # a stable sort, so a tie goes to the earlier item
    kept = order[np.searchsorted(query[order], np.arange(count))[:, None] + np.arange(k)]
    found[:], best[:] = item[kept], score[kept]


def nearest_words(kv: KeyedVectors, words: str | Iterable[str], k: int = 10) -> pd.DataFrame:
    """The k words nearest to each of `words` by cosine: columns `query`, `word` and `score`.

    >>> kv = vectors.from_matrix(["cat", "dog", "tax"], [[3, 4], [4, 3], [-1, 0]])
    >>> nearest_words(kv, "cat", k=1).round(2)
      query word  score
    0   cat  dog   0.96
    """
    require_count("k", k)
    own = np.array(vectors.rows(kv, words), dtype=int)
    indices, scores = top_k(kv.vectors[own], kv.vectors, k + 1)
    keep = indices != own[:, None]  # a word is not its own neighbour
    keep &= keep.cumsum(axis=1) <= k
    pairs = {"query": np.repeat(own, keep.sum(axis=1)), "word": indices[keep]}
    columns = {name: [kv.index_to_key[i] for i in rows.tolist()] for name, rows in pairs.items()}
    return pd.DataFrame({**columns, "score": scores[keep].astype(float)})
