"""train.word2vec gives gensim's vectors, and avoids gensim's traps."""

import os
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import Word2Vec

from course_utils import progress, train
from course_utils.errors import CourseError

TOPICS = [["cat", "dog", "fur", "paw"], ["bus", "car", "road", "fuel"]]
RANDOM = np.random.default_rng(0)
DOCUMENTS = [RANDOM.choice(TOPICS[n % 2], 30).tolist() for n in range(800)]
SMALL = {"vector_size": 10, "sample": 0, "epochs": 2}


@pytest.mark.parametrize(
    "options", [{}, {"sg": 1, "window": 2}, {"hs": 1, "negative": 0}, {"max_final_vocab": 5}]
)
def test_the_vectors_are_those_of_gensim_with_one_worker(options):
    ours = train.word2vec(DOCUMENTS, **SMALL, **options)
    theirs = Word2Vec(DOCUMENTS, workers=1, **SMALL, **options).wv
    assert ours.index_to_key == theirs.index_to_key
    assert np.array_equal(ours.vectors, theirs.vectors)


def test_words_of_one_topic_come_together():
    kv = train.word2vec(DOCUMENTS, **SMALL)
    assert {word for word, _ in kv.most_similar("cat", topn=3)} == {"dog", "fur", "paw"}


def test_two_processes_with_different_hash_seeds_agree():
    script = (
        "from course_utils import train\n"
        "documents = [[f'w{n * i % 97}' for i in range(50)] for n in range(1000)]\n"
        "kv = train.word2vec(documents, vector_size=8)\n"
        "print(kv.index_to_key, kv.vectors.tobytes().hex())"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert len(first) > 97 * 8 * 8
    assert first == second


def test_another_seed_gives_other_vectors():
    first, second = (train.word2vec(DOCUMENTS, seed=seed, **SMALL) for seed in (1, 2))
    assert not np.allclose(first.vectors, second.vectors)


def test_a_long_document_is_trained_to_its_end():
    long = [["cat", "dog"] * 10_000 + ["last", "words"] * 200]
    untrained = Word2Vec(workers=1, **SMALL)
    untrained.build_vocab(long)
    assert np.array_equal(Word2Vec(long, workers=1, **SMALL).wv["last"], untrained.wv["last"])
    assert np.linalg.norm(train.word2vec(long, **SMALL)["last"] - untrained.wv["last"]) > 0.1


def test_cutting_into_pieces_loses_and_repeats_no_token():
    kv = train.word2vec([["cat", "dog"] * 10_000 + ["end"]], min_count=1, **SMALL)
    assert [kv.get_vecattr(w, "count") for w in ("cat", "dog", "end")] == [10_000, 10_000, 1]


@pytest.mark.parametrize("once", [iter, lambda d: map(tuple, d), lambda d: (iter(x) for x in d)])
def test_a_one_shot_iterator_trains_fully(once):
    expected = train.word2vec(DOCUMENTS, **SMALL).vectors
    assert np.array_equal(train.word2vec(once(DOCUMENTS), **SMALL).vectors, expected)


@pytest.mark.parametrize(
    "documents", ["a film", ["a film"] * 9, [["a"], "film"], None, [[1, 2]] * 9, [[["a", "b"]]]]
)
def test_anything_but_token_lists_is_refused(documents):
    with pytest.raises(CourseError, match="list of token lists"):
        train.word2vec(documents)


@pytest.mark.parametrize("hs", [0, 1])
@pytest.mark.parametrize("documents", [[], [[]], [["a", "b"]], [["a"] * 9], [["a"], ["b"]] * 9])
def test_a_corpus_that_is_too_small_is_refused(documents, hs):
    with pytest.raises(CourseError, match="min_count=5"):
        train.word2vec(documents, hs=hs)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"windw": 3}, "Did you mean window"),
        ({"size": 3}, "Did you mean vector_size"),
        ({"iter": 3}, "Did you mean epochs"),
        ({"colour": 3}, "It takes vector_size, window"),
        ({"window": 0}, "window must be a whole number from 1"),
        ({"vector_size": 2.5}, "vector_size must be a whole number"),
        ({"epochs": "5"}, "epochs must be"),
        ({"workers": -1}, "workers must be"),
        ({"sample": float("nan")}, "sample must be a number"),
        ({"batch_words": 50_000}, "from 1 to 10000"),
        ({"negative": 0}, "hs=1"),
    ],
)
def test_a_misspelt_or_bad_option_is_refused(options, message):
    with pytest.raises(CourseError, match=message):
        train.word2vec(DOCUMENTS, **options)


def test_the_bar_moves_once_an_epoch(monkeypatch):
    seen = []
    monkeypatch.setattr(progress.Bar, "advance", lambda bar, _: seen.append(bar.meter.max))
    train.word2vec(DOCUMENTS, vector_size=4, epochs=3)
    assert seen == [3, 3, 3]
