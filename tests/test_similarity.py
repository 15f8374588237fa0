import numpy as np
import pytest
from gensim.models import Word2Vec
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import cosine_similarity

from course_utils import similarity, vectors
from course_utils.errors import CourseError

SCORES = {
    "cosine": lambda a, b: cosine_similarity(a, b).round(12),
    "dot": lambda a, b: a @ b.T,
    "euclidean": cdist,
}


def brute_force(queries, items, k, metric):
    scores = SCORES[metric](queries.astype(float), items.astype(float))
    order = np.argsort(scores if metric == "euclidean" else -scores, axis=1, kind="stable")[:, :k]
    return order, np.take_along_axis(scores, order, axis=1)


@pytest.mark.parametrize("metric", SCORES)
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
@pytest.mark.parametrize("seed", range(24))
def test_top_k_equals_brute_force(monkeypatch, metric, form, seed):
    rng = np.random.default_rng(seed)
    if seed % 2:  # many blocks and merges, even on these small inputs
        monkeypatch.setattr(similarity, "BLOCK", 50)
    width, k = rng.integers(1, 60), rng.choice([1, 3, 10, 200])
    queries, items = (rng.normal(size=(rng.integers(1, n), width)) for n in (70, 900))
    queries, items = (m * (rng.random(m.shape) < rng.random(width) ** 4) for m in (queries, items))
    if seed % 3 == 0:  # small whole numbers tie all the time
        queries, items = queries.round(), items.round()
    items[rng.integers(len(items), size=3)] = items[0]
    given = [form(queries), form(items)]
    if seed % 4 == 1:  # everything against itself
        queries, given = items, given[1:] * 2
    indices, scores = similarity.top_k(*given, k, metric)
    right_indices, right_scores = brute_force(queries, items, k, metric)
    np.testing.assert_allclose(scores, right_scores, atol=1e-9)
    np.testing.assert_array_equal(indices, right_indices)


@pytest.mark.parametrize("count", [1, 40])
def test_top_k_in_single_precision_over_many_items(count):
    rng = np.random.default_rng(0)
    items = rng.normal(size=(150_001, 30)).astype(np.float32)
    items[[70_000, 150_000]] = items[0]
    indices, _ = similarity.top_k(items[:count], items, 5)
    np.testing.assert_array_equal(indices, brute_force(items[:count], items, 5, "cosine")[0])
    assert list(indices[0, :3]) == [0, 70_000, 150_000]


@pytest.mark.parametrize("function", [similarity.top_k, similarity.cosine])
def test_a_sparse_matrix_with_unsorted_columns_is_left_as_it_was(function):
    matrix = sparse.csr_array(([1.0, 2.0, 3.0], [2, 0, 1], [0, 2, 3]))
    function(matrix, matrix)
    assert matrix.indices.tolist() == [2, 0, 1] and matrix.data.tolist() == [1, 2, 3]


def test_top_k_shapes():
    assert similarity.top_k([1, 0], np.eye(2), k=5)[0].tolist() == [0, 1]
    assert similarity.top_k(np.empty((0, 2)), np.eye(2), k=1)[0].shape == (0, 1)
    assert similarity.top_k(np.eye(2), sparse.csr_array(np.eye(2)), k=1)[0].tolist() == [[0], [1]]


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix, sparse.coo_array])
def test_cosine_agrees_with_scikit_learn(form):
    rng = np.random.default_rng(0)
    a, b = (rng.poisson(rng.random(80) ** 6, (n, 80)) for n in (600, 70))
    a[3] = 0
    np.testing.assert_allclose(
        similarity.cosine(form(a), form(b)), cosine_similarity(a, b), atol=1e-12
    )


def test_vectors_that_were_edited_in_place_are_read_anew():
    kv = vectors.from_matrix("abc", [[1, 0], [1, 0], [-1, 0]])
    kv.most_similar("a")  # gensim now keeps their lengths
    assert similarity.nearest_words(kv, "a", k=1)["score"][0] == 1
    kv.vectors[1] = [1, 1]
    assert similarity.nearest_words(kv, "a", k=1)["score"][0] == pytest.approx(0.5**0.5)


def test_a_model_in_place_of_its_vectors_is_named():
    with pytest.raises(CourseError, match=r"model\.wv"):
        similarity.nearest_words(Word2Vec([["a", "b"]], min_count=1), "a")


def test_cosine_of_two_vectors_is_a_number():
    assert similarity.cosine([1, 1, 1, 1, 1], [10, 20, 30, 40, 50]) == pytest.approx(0.904534)
    assert similarity.cosine([0, 0], [1, 2]) == 0
    assert similarity.cosine([1, 1, 1], [1, 1, 1]) == 1
    assert similarity.cosine(np.int8([100, 100]), np.int8([-100, -100])) == pytest.approx(-1)


def test_a_matrix_that_cannot_fit_points_to_top_k():
    with pytest.raises(CourseError, match="top_k"):
        similarity.cosine(np.ones((100_000, 2)), np.ones((100_000, 2)))


@pytest.mark.parametrize("function", [similarity.cosine, similarity.top_k])
@pytest.mark.parametrize(
    "bad", [[1, 2, 3], [np.nan, 1], [np.inf, 1], "cat", [[1], [1, 2]], None, []]
)
def test_bad_vectors_are_refused(function, bad):
    for arguments in [(bad, np.eye(2)), (np.eye(2), bad)]:
        with pytest.raises(CourseError):
            function(*arguments)


@pytest.mark.parametrize("options", [{"k": 0}, {"k": 2.5}, {"metric": "manhattan"}])
def test_bad_options_are_refused(options):
    with pytest.raises(CourseError):
        similarity.top_k(np.eye(2), np.eye(2), **options)


def test_nearest_words_agrees_with_gensim():
    kv, words = vectors.load("glove-50", limit=30_000), ["king", "paris", "good"]
    table = similarity.nearest_words(kv, words)
    theirs = [(query, *pair) for query in words for pair in kv.most_similar(query)]
    assert table[["query", "word"]].values.tolist() == [list(row[:2]) for row in theirs]
    np.testing.assert_allclose(table["score"], [row[2] for row in theirs], atol=1e-6)


def test_a_word_is_not_its_own_neighbour_even_among_equals():
    kv = vectors.from_matrix("abcd", np.ones((4, 2)))
    assert "".join(similarity.nearest_words(kv, ["a", "d"], k=2)["word"]) == "bcab"
