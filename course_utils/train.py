"""Learn word vectors from lists of tokens: by counting (lesson 09), or with word2vec (lesson 08).

The defaults for counting are the advice of Levy, Goldberg and Dagan (2015): smooth the context
counts with the power 0.75, do not shift the PMI, and weight each dimension by the root of its
singular value.
"""

import difflib
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, repeat
from numbers import Integral, Real
from typing import Any

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.word2vec import MAX_WORDS_IN_BATCH
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, eigsh
from threadpoolctl import threadpool_limits

from course_utils import progress, threads, vectors
from course_utils.errors import CourseError, require_count

Documents = Iterable[Iterable[str]]
WEIGHTINGS = ("flat", "linear", "harmonic")
EXACT = 500  # up to this many words, the whole SVD is computed

# The options that are passed on to gensim: the kind of number, its lowest and its highest value.
OPTIONS: dict[str, tuple[type, float, float]] = {
    "vector_size": (Integral, 1, math.inf),
    "window": (Integral, 1, MAX_WORDS_IN_BATCH),
    "min_count": (Integral, 0, math.inf),
    "max_vocab_size": (Integral, 1, math.inf),
    "max_final_vocab": (Integral, 1, math.inf),
    "sample": (Real, 0, math.inf),
    "sg": (Integral, 0, 1),
    "cbow_mean": (Integral, 0, 1),
    "shrink_windows": (Integral, 0, 1),
    "hs": (Integral, 0, 1),
    "negative": (Integral, 0, math.inf),
    "ns_exponent": (Real, -1, 1),
    "epochs": (Integral, 1, math.inf),
    "alpha": (Real, 1e-9, math.inf),
    "min_alpha": (Real, 0, math.inf),
    "batch_words": (Integral, 1, MAX_WORDS_IN_BATCH),  # gensim would cut a larger batch short
    "seed": (Integral, 0, 2**32 - 1),
    "workers": (Integral, 1, math.inf),
}


def cooccurrence(
    documents: Documents, window: int = 5, min_count: int = 5, weighting: str = "flat"
) -> tuple[list[str], sparse.csr_array]:
    """The words, commonest first, and how often each stands within `window` places of each.

    Words seen fewer than `min_count` times are removed first, as in gensim. A window never
    crosses from one document to the next. A pair at distance d counts 1 if `weighting` is "flat",
    (window + 1 - d) / window if "linear" (word2vec's average), and 1 / d if "harmonic" (GloVe).

    >>> words, counts = cooccurrence([["good", "film"], ["bad", "film"]], min_count=1)
    >>> words, counts.toarray().tolist()
    (['film', 'good', 'bad'], [[0.0, 1.0, 1.0], [1.0, 0.0, 0.0], [1.0, 0.0, 0.0]])
    """
    return _count(documents, window, min_count, weighting)[::2]


def _count(
    documents: Documents, window: int, min_count: int, weighting: str
) -> tuple[list[str], np.ndarray, sparse.csr_array]:
    """The words, how often each occurs, and their co-occurrence counts."""
    require_count("window", window)
    require_count("min_count", min_count)
    if weighting not in WEIGHTINGS:
        raise CourseError(f"There is no weighting {weighting!r}. Choose from {WEIGHTINGS}.")
    lists, frequencies = _token_lists(documents)
    words = [word for word, count in frequencies.most_common() if count >= min_count]
    size, row_of = len(words), {word: row for row, word in enumerate(words)}
    rows = np.fromiter(map(row_of.get, chain.from_iterable(lists), repeat(-1)), np.int32)
    document = np.repeat(np.arange(len(lists), dtype=np.int32), list(map(len, lists)))[rows >= 0]
    rows = rows[rows >= 0].astype(np.min_scalar_type(size**2))  # small integers sort fastest
    if size < 2 or (longest := np.bincount(document).max()) < 2:
        raise _too_small(min_count)

    counts = sparse.csr_array((size, size))
    for d in range(1, min(window + 1, longest)):
        weight = {"flat": 1.0, "linear": (window + 1 - d) / window, "harmonic": 1 / d}[weighting]
        # Each word with the one d places after it, as one number that names a cell of the table.
        cells = (rows[:-d] * size + rows[d:])[document[:-d] == document[d:]]
        cells, times = np.unique(cells, return_counts=True)
        places = np.array(np.divmod(cells, size), np.int32)
        counts += sparse.csr_array((weight * times, tuple(places)), (size, size))
    return words, np.array([frequencies[word] for word in words]), counts + counts.T


def ppmi(counts: Any, ns_exponent: float = 0.75) -> sparse.csr_array:
    """Positive pointwise mutual information: max(0, log2(count / count expected by chance)).

    `counts` is dense or sparse, with words as rows and contexts as columns. The contexts' totals
    are raised to `ns_exponent`, which damps the scores of rare ones; 1 gives the plain formula.

    >>> ppmi([[4, 0], [0, 4]]).toarray().tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    _require_fraction("ns_exponent", ns_exponent)
    try:
        table = counts if sparse.issparse(counts) else np.asarray(counts, float)
        scores = sparse.csr_array(table, dtype=float, copy=True)
    except (TypeError, ValueError):
        scores = None
    if scores is None or scores.ndim != 2:
        raise CourseError("Expected a matrix of counts, such as the second result of cooccurrence.")
    if not np.isfinite(scores.data).all() or (scores.data < 0).any():
        raise CourseError("Counts cannot be negative, NaN or infinite.")
    scores.sum_duplicates()
    scores.eliminate_zeros()
    if scores.nnz:  # only pairs that were seen need any work: the others score 0
        totals = scores.sum(axis=0)
        smoothed = np.where(totals > 0, totals**ns_exponent, 0)
        expected = np.repeat(scores.sum(axis=1), np.diff(scores.indptr))
        expected *= (smoothed / smoothed.sum())[scores.indices]
        scores.data /= expected
        np.log2(scores.data.clip(min=1, out=scores.data), out=scores.data)
        scores.eliminate_zeros()
    return scores


def ppmi_svd(
    documents: Documents,
    vector_size: int = 100,
    window: int = 5,
    min_count: int = 5,
    *,
    weighting: str = "flat",
    ns_exponent: float = 0.75,
    singular_exponent: float = 0.5,
    seed: int = 1,
) -> KeyedVectors:
    """Word vectors from lists of tokens, by `cooccurrence`, `ppmi` and a truncated SVD.

    Each dimension is scaled by its singular value to the power `singular_exponent`. Where the
    counts have fewer dimensions to give than `vector_size`, the last ones are 0. A word that never
    has a neighbour is left out, since nothing is known about it. `seed` only chooses where the
    solver starts: any seed gives the same vectors, but for rounding.

    >>> sentences = ["cats drink milk", "kittens drink milk", "critics review films"]
    >>> kv = ppmi_svd(map(str.split, sentences), min_count=1)
    >>> kv.most_similar("cats")[0][0], kv.get_vecattr("milk", "count").item()
    ('kittens', 2)
    """
    require_count("vector_size", vector_size)
    _require_fraction("ns_exponent", ns_exponent)
    _require_fraction("singular_exponent", singular_exponent)
    require_count("seed", seed, least=0)
    words, frequencies, counts = _count(documents, window, min_count, weighting)
    known = np.flatnonzero(np.diff(counts.indptr))
    scores = ppmi(counts, ns_exponent).astype(np.float32)
    del counts
    if not scores.nnz:
        raise CourseError("No two words meet more often than by chance. Add more text.")

    directions, strengths = _truncated_svd(scores, vector_size, seed)
    largest = directions[np.abs(directions).argmax(axis=0), np.arange(len(strengths))]
    directions *= np.sign(largest)  # the SVD leaves each sign open, so we fix it
    matrix = np.zeros((len(known), vector_size), np.float32)
    matrix[:, : len(strengths)] = directions[known] * strengths**singular_exponent
    kv = vectors.from_matrix([words[row] for row in known], matrix)
    kv.expandos["count"] = frequencies[known]
    return kv


def _truncated_svd(matrix: sparse.csr_array, size: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `size` left singular vectors, as columns, and their singular values, largest first."""
    if matrix.shape[0] <= max(EXACT, 2 * size):
        directions, strengths, _ = np.linalg.svd(matrix.toarray().astype(float))
    else:
        # They are the eigenvectors of M Mᵀ. ARPACK finds them from products with that matrix,
        # which is nearly all the work. Four sets of columns share it among the cores.
        parts = [matrix[:, first::4].T.tocsr() for first in range(4)]
        with threadpool_limits(1), ThreadPoolExecutor(threads.count()) as pool:
            product = LinearOperator(
                matrix.shape, lambda x: sum(pool.map(lambda m: m.T @ (m @ x), parts)), dtype="f4"
            )
            squares, directions = eigsh(product, size, tol=1e-3, rng=seed)
        directions, strengths = directions[:, ::-1], np.sqrt(squares[::-1].clip(min=0))
    size = min(size, int(np.sum(strengths > 1e-3 * strengths[0])))  # the rest is rounding
    return directions[:, :size], strengths[:size]


def word2vec(documents: Documents, **options: Any) -> KeyedVectors:
    """Word vectors learned from lists of tokens, with the options of gensim's Word2Vec.

    The defaults are gensim's, except for `workers=1`, which gives the same vectors on every run.
    More workers are faster, but not repeatable. `OPTIONS` lists what can be set.

    >>> documents = map(str.split, ["a good film", "a bad film"] * 50)
    >>> word2vec(documents, vector_size=8, window=2).vectors.shape
    (4, 8)
    """
    for name, value in options.items():
        _check_option(name, value)
    if options.get("negative") == 0 and not options.get("hs"):
        raise CourseError("With negative=0 nothing is learned. Raise it, or add hs=1.")

    # gensim ignores the end of a long document, so it gets such a document in pieces.
    pieces = [
        tokens[start : start + MAX_WORDS_IN_BATCH]
        for tokens in _token_lists(documents)[0]
        for start in range(0, len(tokens) or 1, MAX_WORDS_IN_BATCH)
    ]
    model = Word2Vec(**{"workers": 1, **options})
    model.corpus_total_words, model.corpus_count = model.scan_vocab(pieces)
    model.prepare_vocab()
    known = model.wv.key_to_index
    if len(known) < 2 or not any(sum(t in known for t in piece) > 1 for piece in pieces):
        raise _too_small(model.min_count)
    model.prepare_weights()

    bar, callback = progress.Bar(model.epochs, "Training word2vec"), CallbackAny2Vec()
    callback.on_epoch_end = bar.advance
    model.train(pieces, total_examples=len(pieces), epochs=model.epochs, callbacks=[callback])
    if not np.isfinite(model.wv.vectors).all():
        raise CourseError(f"The vectors grew without limit. Try an alpha below {model.alpha}.")
    return model.wv


def _check_option(name: str, value: Any) -> None:
    """Refuse a bad option now. Inside gensim's threads it could leave the training hanging."""
    if name not in OPTIONS:
        renamed = {"size": ["vector_size"], "iter": ["epochs"]}  # as in gensim 3's tutorials
        close = renamed.get(name) or difflib.get_close_matches(name, OPTIONS, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"It takes {', '.join(OPTIONS)}."
        raise CourseError(f"train.word2vec has no option {name!r}. {advice}")
    if value is None and name in ("max_vocab_size", "max_final_vocab"):
        return
    kind, lowest, highest = OPTIONS[name]
    number: Any = value if isinstance(value, kind) else math.nan
    if not (lowest <= number <= highest and math.isfinite(number)):
        what = "a whole number" if kind is Integral else "a number"
        span = f"of {lowest} or more" if highest == math.inf else f"from {lowest} to {highest}"
        raise CourseError(f"{name} must be {what} {span}, not {value!r:.40}.")


def _require_fraction(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise CourseError(f"{name} must be a number from 0 to 1, not {value!r}.")


def _token_lists(documents: Documents) -> tuple[list[list[str]], Counter[str]]:
    """The documents as lists, which can be read more than once, and each word's count."""
    advice = "Give a list of token lists, such as [text.tokenize(t) for t in texts]."
    if isinstance(documents, str | bytes | Mapping) or not isinstance(documents, Iterable):
        raise CourseError(f"The corpus is a {type(documents).__name__}. {advice}")
    lists = []
    for number, document in enumerate(documents):
        if isinstance(document, str | bytes) or not isinstance(document, Iterable):
            what = "a string" if isinstance(document, str) else f"a {type(document).__name__}"
            raise CourseError(f"Document {number} is {what}, not a list of tokens. {advice}")
        lists.append(document if isinstance(document, list) else list(document))
    with suppress(TypeError):  # a token that cannot be counted, such as a list
        frequencies = Counter(chain.from_iterable(lists))
        if all(isinstance(word, str) for word in frequencies):
            return lists, frequencies
    odd = next(token for token in chain.from_iterable(lists) if not isinstance(token, str))
    raise CourseError(f"The token {odd!r:.40} is not a string. {advice}")


def _too_small(min_count: int) -> CourseError:
    return CourseError(
        f"Fewer than two words occur at least min_count={min_count} times, or none of them stand "
        "side by side, so there is nothing to learn. Lower min_count, or add more text."
    )
