"""Arithmetic on rows that works alike for NumPy arrays and SciPy's sparse ones."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs import sparse_matmul_to_dense

from course_utils.errors import CourseError

Matrix = Any  # a 2-D NumPy array or a SciPy sparse array, with one vector in each row


def as_matrices(a: Any, b: Any) -> tuple[Matrix, Matrix]:
    """Both arguments as matrices of floats, of one width, and either both sparse or both dense."""
    a, b = _as_matrix(a), _as_matrix(b)
    if a.shape[1] != b.shape[1]:
        raise CourseError(
            f"Vectors of {a.shape[1]:,} and of {b.shape[1]:,} dimensions cannot be compared. "
            "Each row is one vector, and all must come from the same model or vectorizer."
        )
    if sparse.issparse(a) or sparse.issparse(b):
        a, b = (sparse.csr_array(matrix, copy=True) for matrix in (a, b))
        for matrix in (a, b):
            matrix.sum_duplicates()  # this also sorts each row, which makes all that follows faster
    return a, b


def _as_matrix(vectors: Any) -> Matrix:
    try:
        matrix = vectors if sparse.issparse(vectors) else np.asarray(vectors)
        if matrix.dtype.kind in "USc":
            raise ValueError("found text or complex numbers")
        if matrix.dtype != np.float32:
            matrix = matrix.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise CourseError(
            f"Expected vectors of numbers, all of one length ({error}). Words and texts must be "
            "turned into vectors first; the matrix of a KeyedVectors is `kv.vectors`."
        ) from error
    if matrix.ndim not in (1, 2) or matrix.shape[-1] == 0:
        raise CourseError(f"Expected a vector or a matrix, not an array of shape {matrix.shape}.")
    return matrix.reshape(1, -1) if matrix.ndim == 1 else matrix


def finite(matrix: Matrix, dtype: Any = None) -> Matrix:
    """The matrix, with numbers of this type. NaN and infinity are refused."""
    if not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
        raise CourseError(
            "A vector holds NaN, infinity or numbers too large to square. "
            "The average of no vectors, as for an empty text, is a common cause."
        )
    return matrix.astype(dtype or matrix.dtype, copy=False)


def row_dots(a: Matrix, b: Matrix) -> np.ndarray:
    """The dot product of each row of `a` with the same row of `b`."""
    return a.multiply(b).sum(axis=1) if sparse.issparse(a) else np.einsum("ij,ij->i", a, b)


def unit(matrix: Matrix, dtype: Any = None) -> Matrix:
    """A copy with each row scaled to length 1. A zero row stays zero."""
    dtype = dtype or matrix.dtype
    matrix = matrix.astype(np.result_type(dtype, matrix.dtype), copy=False)
    lengths = finite(np.sqrt(row_dots(matrix, matrix)))
    scale = 1 / np.where(lengths > 0, lengths, 1)
    if not sparse.issparse(matrix):
        return (matrix * scale[:, None]).astype(dtype, copy=False)
    values = (matrix.data * np.repeat(scale, np.diff(matrix.indptr))).astype(dtype, copy=False)
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def dot_products(a: Matrix, b: Matrix) -> Iterator[tuple[slice, np.ndarray]]:
    """`a @ b.T` in dense blocks, each with the rows of `a` that it belongs to."""
    blocks = [slice(first, first + 512) for first in range(0, a.shape[0], 512)]
    if not sparse.issparse(a):
        yield from ((rows, a[rows] @ b.T) for rows in blocks)
        return
    # In text, a few hundred common words cause nearly all the work of a sparse product.
    # As dense columns they cost far less, and the rare words that remain are cheap.
    a, b = (matrix.astype(np.result_type(a.dtype, b.dtype), copy=False) for matrix in (a, b))
    is_common = np.bincount(b.indices, minlength=b.shape[1]) > b.shape[0] / 8
    common, rare = b[:, is_common].toarray().T, b[:, ~is_common].T.tocsr()
    a_common, a_rare = a[:, is_common], a[:, ~is_common]
    for rows in blocks:
        products = a_common[rows].toarray() @ common
        if rare.nnz:
            products += sparse_matmul_to_dense(a_rare[rows], rare)
        yield rows, products


def pair_scores(a: Matrix, b: Matrix, partners: np.ndarray, metric: str) -> np.ndarray:
    """The score of row i of `a` with each row of `b` that `partners[i]` lists, in 64 bits."""
    scores, step = np.empty(partners.size), 4096 if sparse.issparse(a) else 2**20 // a.shape[1] + 1
    if sparse.issparse(a) and metric == "cosine":  # cheaper once than for every pair
        return pair_scores(unit(a, float), unit(b, float), partners, "dot").clip(-1, 1).round(12)
    for pairs in np.split(np.arange(partners.size), range(step, partners.size, step)):
        x, y = a[pairs // partners.shape[1]], b[partners.flat[pairs]]
        x, y = x.astype(float, copy=False), y.astype(float, copy=False)
        if metric == "cosine":  # rounded, so that parallel vectors tie whatever their lengths
            scores[pairs] = row_dots(unit(x), unit(y)).clip(-1, 1).round(12)
        else:
            scores[pairs] = row_dots(x, y) if metric == "dot" else row_dots(x - y, x - y) ** 0.5
    return scores.reshape(partners.shape)
