"""Co-occurrence, PPMI and SVD, against slow versions that are plainly right."""

import tracemalloc
from collections import Counter

import numpy as np
import pytest
from scipy import sparse

from course_utils import datasets, similarity, text, train
from course_utils.errors import CourseError


def two_topics(documents, words, longest=12):
    """Documents of random length, each drawn from the words of topic a or of topic b."""
    random = np.random.default_rng(0)
    names = [[f"{topic}{n}" for n in range(words // 2)] for topic in "ab"]
    sizes = random.integers(0, longest + 1, documents)
    return [
        [names[i % 2][n] for n in random.integers(0, words // 2, size)]
        for i, size in enumerate(sizes)
    ]


@pytest.mark.parametrize("window", [1, 3, 1000])
@pytest.mark.parametrize("weighting", train.WEIGHTINGS)
def test_counts_agree_with_loops(window, weighting):
    documents = two_topics(60, 80)
    frequencies = Counter(word for document in documents for word in document)
    common = [word for word, count in frequencies.most_common() if count >= 4]
    assert len(common) < len(frequencies)
    expected = np.zeros((len(common), len(common)))
    for document in documents:
        rows = [common.index(word) for word in document if word in common]
        for i, row in enumerate(rows):
            for j, column in enumerate(rows):
                if 0 < (d := abs(i - j)) <= window:
                    weights = {"flat": 1, "linear": (window + 1 - d) / window, "harmonic": 1 / d}
                    expected[row, column] += weights[weighting]
    words, counts = train.cooccurrence(documents, window, 4, weighting)
    assert words == common
    assert counts.nnz == np.count_nonzero(expected)
    np.testing.assert_allclose(counts.toarray(), expected)


@pytest.mark.parametrize("exponent", [1, 0.75])
@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.coo_matrix])
def test_ppmi_follows_the_formula_and_leaves_its_input_alone(exponent, form):
    table = np.array([[8.0, 1, 0, 0], [2, 5, 1, 0], [0, 0, 0, 0]])
    share = table.sum(axis=0) ** exponent / (table.sum(axis=0) ** exponent).sum()
    expected = np.zeros_like(table)
    for i, j in zip(*table.nonzero()):
        expected[i, j] = max(0, np.log2(table[i, j] / table[i].sum() / share[j]))
    counts = form(table)
    np.testing.assert_allclose(train.ppmi(counts, exponent).toarray(), expected)
    np.testing.assert_array_equal(sparse.csr_array(counts).toarray(), table)


def test_a_tiny_corpus_gives_the_exact_svd_padded_with_zeros():
    documents = two_topics(50, 20)
    kv = train.ppmi_svd(iter(documents), min_count=1, singular_exponent=1)
    scores = train.ppmi(train.cooccurrence(documents, min_count=1)[1]).toarray()
    assert kv.vectors.shape == (20, 100)
    assert not kv.vectors[:, 20:].any()
    np.testing.assert_allclose(kv.vectors @ kv.vectors.T, scores @ scores.T, atol=1e-4)
    frequencies = Counter(word for document in documents for word in document)
    assert {word: kv.get_vecattr(word, "count") for word in kv.index_to_key} == frequencies


@pytest.mark.parametrize("documents", [600, 4000], ids=["sparse", "dense"])
def test_the_truncated_svd_is_repeatable_and_the_best(documents):
    corpus = two_topics(documents, 700)
    first, again = (train.ppmi_svd(corpus, 20, 2, 1, singular_exponent=0) for _ in range(2))
    assert len(first) > train.EXACT
    np.testing.assert_array_equal(first.vectors, again.vectors)
    assert (first.vectors.max(axis=0) >= -first.vectors.min(axis=0)).all()
    words, counts = train.cooccurrence(corpus, 2, 1)
    scores = train.ppmi(counts).toarray()[[words.index(word) for word in first.index_to_key]]
    best = np.linalg.norm(np.linalg.svd(scores, compute_uv=False)[:20])
    assert np.linalg.norm(first.vectors.T @ scores) == pytest.approx(best, rel=1e-5)


def test_the_seed_moves_no_cosine_between_the_words_of_real_reviews():
    documents = [text.tokenize(review) for review in datasets.load_imdb()["text"][::10]]
    first, second = (train.ppmi_svd(documents, 50, seed=seed).vectors[:2000] for seed in (1, 2))
    assert abs(similarity.cosine(first, first) - similarity.cosine(second, second)).max() < 0.002


def test_many_documents_and_words_need_no_square_table():
    documents = two_topics(100_000, 30_000, longest=6)
    tracemalloc.start()
    kv = train.ppmi_svd(documents, vector_size=8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(kv) > 25_000  # whose dense table would take 2.5 GB
    assert peak < 200e6
    assert all(word[0] == "a" for word, _ in kv.most_similar("a1", topn=3))


def test_a_word_with_no_neighbour_gets_no_vector():
    kv = train.ppmi_svd([["alone"], ["good", "film"], ["bad", "film"]], min_count=1)
    assert kv.index_to_key == ["film", "good", "bad"]


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ("a good film", {}, "list of token lists"),
        (["a good film"], {}, "Document 0 is a string"),
        ([[1, 2]], {}, "not a string"),
        ([[["a", "b"]]], {}, "not a string"),
        ([], {}, "nothing to learn"),
        ([["a", "b"]], {}, "min_count=5"),
        ([["a"], ["b"]], {"min_count": 1}, "side by side"),
        ([["a", "a"], ["b"]], {"min_count": 1}, "by chance"),
        ([["a", "b"]], {"window": 0}, "window"),
        ([["a", "b"]], {"vector_size": 2.5}, "vector_size"),
        ([["a", "b"]], {"weighting": "steep"}, "harmonic"),
        ([["a", "b"]], {"ns_exponent": "high"}, "ns_exponent"),
        ([["a", "b"]], {"singular_exponent": -1}, "singular_exponent"),
        ([["a", "b"]], {"seed": None}, "seed"),
    ],
)
def test_bad_input_is_explained(documents, options, message):
    with pytest.raises(CourseError, match=message):
        train.ppmi_svd(documents, **options)


@pytest.mark.parametrize("counts", ["text", [1, 2], [[1, -1]], [[np.nan]], (["a"], np.eye(2))])
def test_ppmi_refuses_what_is_not_a_table_of_counts(counts):
    with pytest.raises(CourseError, match=r"[Cc]ounts"):
        train.ppmi(counts)
