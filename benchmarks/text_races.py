"""Reading, cleaning, comparing and learning from texts."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from bs4 import BeautifulSoup
from gensim.models import Word2Vec
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.neighbors import NearestNeighbors
from sparse_dot_topn import sp_matmul_topn

from benchmarks import inputs
from benchmarks.race import Race
from benchmarks.vector_races import same_scores
from course_utils import (
    datasets,
    evaluate,
    similarity,
    text,
    threads,
    train,
    vectors,
)

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def texts(scratch: Path) -> Iterator[Race]:
    def tokenising(reviews: list[str]) -> Race:
        def with_soup(review: str) -> list[str]:
            return WORD.findall(BeautifulSoup(review, "html.parser").get_text(" ").lower())

        return Race(
            f"Clean and tokenise {len(reviews):,} reviews (97% must give the same tokens)",
            lambda: [text.tokenize(text.clean(review)) for review in reviews],
            "BeautifulSoup and a regular expression",
            lambda: [with_soup(review) for review in reviews],
            # They differ on purpose at curly apostrophes and at words in <angle brackets>.
            lambda ours, theirs: (
                np.mean([a == b for a, b in zip(ours, theirs, strict=True)]) >= 0.97
            ),
        )

    yield from map(tokenising, [inputs.reviews(), inputs.reviews()[-200:]])
    datasets.load_imdb().to_csv(path := scratch / "reviews.csv", index=False)
    yield Race(
        "Read those reviews from CSV",
        lambda: datasets.read_corpus(path),
        "pandas' `read_csv`, which detects and checks nothing",
        lambda: pd.read_csv(path),
        lambda ours, theirs: ours["text"].equals(theirs["text"]),
    )


def documents(scratch: Path) -> Iterator[Race]:
    def search(rows: Any) -> Iterator[Race]:
        work = f"Ten neighbours of each of {rows.shape[0]:,} TF-IDF reviews"
        ours = partial(similarity.top_k, rows, rows)
        yield Race(
            work,
            ours,
            "scikit-learn's `NearestNeighbors`",
            lambda: NearestNeighbors(n_neighbors=10, metric="cosine").fit(rows).kneighbors(rows),
            lambda ours, theirs: same_scores(ours[1], 1 - theirs[0]),
        )
        yield Race(
            work,
            ours,
            "`sparse_dot_topn`",
            lambda: sp_matmul_topn(rows, rows.T, 10, sort=True, n_threads=threads.count()),
            lambda ours, theirs: same_scores(ours[1], theirs.data),
        )

    yield from search(inputs.tf_idf())
    yield from search(inputs.tf_idf()[-2000:])
    news = vectors.load("word2vec").vectors
    for what, a, b in [
        ("1,000 TF-IDF reviews", *[inputs.tf_idf()[:1000]] * 2),
        ("5,000 TF-IDF reviews", *[inputs.tf_idf()[:5000]] * 2),
        ("3,000 word vectors", *[news[:3000]] * 2),
        ("one word vector with 43,981", news[:1], news),
        ("one word vector with another", news[:1], news[1:2]),
    ]:
        ours, peer = partial(similarity.cosine, a, b), partial(cosine_similarity, a, b)
        yield Race(
            f"Cosines of {what}", ours, "scikit-learn's `cosine_similarity`", peer, same_scores
        )


def training(scratch: Path) -> Iterator[Race]:
    def good_enough(ours: Any, theirs: Any) -> bool:
        scores = [evaluate.word_pairs(kv).loc["WordSim-353", "spearman"] for kv in (ours, theirs)]
        print("WordSim-353: ours {:.2f}, theirs {:.2f}".format(*scores))
        return scores[0] >= 0.55

    reviews = inputs.documents()
    settings: dict[str, Any] = {"vector_size": 300, "window": 10, "min_count": 40}
    yield Race(
        "Word vectors from the reviews by `train.ppmi_svd` (WordSim-353 must reach 0.55)",
        lambda: train.ppmi_svd(reviews, **settings),
        "gensim's `Word2Vec`, on all cores",
        lambda: Word2Vec(reviews, workers=threads.count(), **settings).wv,
        good_enough,
    )
    yield Race(
        "`train.word2vec` on 2,000 reviews",
        lambda: train.word2vec(reviews[:2000]),
        "gensim's `Word2Vec`, with one worker",
        lambda: Word2Vec(reviews[:2000], workers=1).wv,
        lambda ours, theirs: np.array_equal(ours.vectors, theirs.vectors),
    )
