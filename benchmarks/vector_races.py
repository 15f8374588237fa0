"""Loading, saving, searching and scoring word vectors."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from scipy.stats import permutation_test
from sklearn.metrics.pairwise import cosine_similarity

from benchmarks.race import Race
from course_utils import evaluate, similarity, vectors
from tools import glove_for_tests


def same_vectors(ours: KeyedVectors, theirs: KeyedVectors) -> bool:
    return ours.index_to_key == theirs.index_to_key and np.array_equal(ours.vectors, theirs.vectors)


def same_scores(ours: Any, theirs: Any) -> bool:
    """Neighbours are compared by score, since the peers break ties in their own ways."""
    return np.size(ours) == np.size(theirs) > 0 and np.allclose(
        np.ravel(ours), np.ravel(theirs), atol=1e-5
    )


def files(scratch: Path) -> Iterator[Race]:
    def first_load(path: Path) -> KeyedVectors:
        for copy in scratch.glob("prepared/vectors-*"):
            shutil.rmtree(copy)
        return vectors.load(path)

    def read_by_gensim(path: Path, **options: bool) -> Any:
        return partial(KeyedVectors.load_word2vec_format, path, **options)

    name, glove = "gensim's `load_word2vec_format`", glove_for_tests.write()
    peer = read_by_gensim(glove, no_header=True)
    work = "First load of `glove.6B.50d.txt`, cache written"
    yield Race(work, partial(first_load, glove), name, peer, same_vectors)
    yield Race("Later loads", partial(vectors.load, glove), name, peer, same_vectors)

    small, news = vectors.load("word2vec", limit=1000), vectors.load("word2vec")
    for kv, file in [(small, "small.txt"), (news, "news.txt"), (news, "news.bin")]:
        ours, theirs, binary = scratch / file, scratch / f"gensim-{file}", file.endswith("bin")
        what = f"{len(kv):,} x 300, {'binary' if binary else 'text'}"
        yield Race(
            f"Save {what}",
            partial(vectors.save, kv, ours),
            "gensim's `save_word2vec_format`",
            partial(kv.save_word2vec_format, theirs, binary=binary),
            partial(lambda a, b, *_: same_vectors(vectors.load(a), vectors.load(b)), ours, theirs),
        )
        peer = read_by_gensim(ours, binary=binary)
        yield Race(f"First load of {what}", partial(first_load, ours), name, peer, same_vectors)


def neighbours(scratch: Path) -> Iterator[Race]:
    def against_gensim(kv: KeyedVectors, count: int) -> Race:
        words = list(np.random.default_rng(0).choice(kv.index_to_key, count, replace=False))
        return Race(
            f"Ten neighbours of {count} among {len(kv):,} words",
            lambda: similarity.nearest_words(kv, words),
            "gensim's `most_similar`",
            lambda: [kv.most_similar(word) for word in words],
            lambda ours, theirs: same_scores(ours["score"], [s for t in theirs for _, s in t]),
        )

    glove, news = vectors.load("glove-50"), vectors.load("word2vec")
    yield from (against_gensim(kv, count) for kv in (glove, news) for count in (512, 1))

    unit, index = glove.get_normed_vectors(), faiss.IndexFlatIP(50)
    index.add(unit)
    rows = np.random.default_rng(0).choice(len(glove), 512, replace=False)
    words = [glove.index_to_key[row] for row in rows]
    yield Race(
        "Ten neighbours of 512 among 400,000 words",
        lambda: similarity.nearest_words(glove, words),
        "faiss's `IndexFlatIP`, already built",
        lambda: index.search(unit[rows], 11),
        lambda ours, theirs: same_scores(ours["score"], theirs[0][:, 1:]),
    )


def scores(scratch: Path) -> Iterator[Race]:
    def analogies(kv: KeyedVectors, ignore_case: bool) -> Race:
        questions = datapath("questions-words.txt")
        return Race(
            f"The analogy questions over {len(kv):,} words",
            lambda: list(evaluate.analogies(kv)["correct"]),
            "gensim's `evaluate_word_analogies`",
            lambda: kv.evaluate_word_analogies(questions, len(kv), ignore_case)[1][:-1],
            lambda ours, theirs: ours == [len(section["correct"]) for section in theirs],
        )

    glove = vectors.load("glove-50")
    yield analogies(glove, True)
    yield analogies(vectors.load("word2vec"), False)
    pair_files = [datapath("wordsim353.tsv"), datapath("simlex999.txt")]
    yield Race(
        "WordSim-353 and SimLex-999",
        lambda: evaluate.word_pairs(glove)["spearman"],
        "gensim's `evaluate_word_pairs`",
        lambda: [glove.evaluate_word_pairs(f, restrict_vocab=len(glove))[1][0] for f in pair_files],
        same_scores,
    )

    test = evaluate.weat_lists(lower=True)["flowers and insects"]
    # With half of each group swapped, p is far from 0, so that a wrong p can be told from it.
    x, y = test["x"], test["y"]
    test["x"], test["y"] = x[::2] + y[1::2], y[::2] + x[1::2]

    def with_scipy() -> float:
        x, y, a, b = (glove[[word for word in test[part] if word in glove]] for part in "xyab")
        groups = [cosine_similarity(t, a).mean(1) - cosine_similarity(t, b).mean(1) for t in (x, y)]
        options = {"n_resamples": 100_000, "alternative": "greater", "rng": 0}
        return permutation_test(
            groups, lambda x, y, axis: x.mean(axis) - y.mean(axis), **options
        ).pvalue

    yield Race(
        "WEAT with 100,000 random splits (p must agree to 0.01)",
        lambda: evaluate.weat(glove, test["x"], test["y"], test["a"], test["b"])["p_value"],
        "SciPy's `permutation_test`",
        with_scipy,
        lambda ours, theirs: abs(ours - theirs) < 0.01 and 0.05 < theirs < 0.95,
    )
