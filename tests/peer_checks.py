"""The encoders against the real sentence-transformers. `make test-peers` runs this file."""

import numpy as np
import pytest

from course_utils import datasets, fetch, minilm, runtime, similarity
from tools import peer

FOREIGN = ["Morgen habe ich einen Termin beim Zahnarzt.", "这家酒店的早餐很好。", "Поезд опоздал."]


def theirs(name, texts, query=None):
    source = fetch.catalogue()[runtime.NAMES[name]]
    return np.array(
        peer.ask(source["repository"], texts, query, revision=source["revision"])["result"]
    )


@pytest.mark.parametrize(("name", "length"), [("english", 256), ("multilingual", 128)])
def test_vectors_agree_and_search_is_as_good(name, length):
    news = datasets.load_reuters()["text"].str.partition("\n")
    news = news[news[2].str.len() > 200].sample(200, random_state=0)
    texts = [*news[0], *news[2], *FOREIGN * (name == "multilingual")]
    both = [minilm.encode(texts, length, model=name), theirs(name, texts)]
    assert similarity.cosine(*both).diagonal().mean() >= 0.99

    def reciprocal_ranks(rows):  # each headline searches for its story
        scores = similarity.cosine(rows[:200], rows[200:400])
        return 1 / (scores >= scores.diagonal()[:, None]).sum(axis=1)

    ours, peers = map(reciprocal_ranks, both)
    print(f"{name}: MRR {ours.mean():.3f}, against {peers.mean():.3f}")
    assert abs(ours.mean() - peers.mean()) < 1.96 * peers.std() / 200**0.5


def test_reranking_agrees():
    texts, query = (
        list(datasets.load_reuters()["text"][:100].str[:1000]),
        "why did cocoa prices move",
    )
    np.testing.assert_allclose(
        minilm.rerank(query, texts), theirs("reranker", texts, query), atol=0.5
    )


def test_a_model_by_its_hub_name_and_as_the_library_saves_it(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_DATA", str(tmp_path / "data"))
    name, texts = "intfloat/e5-small-v2", ["query: how tall is a giraffe", "passage: About 5 m."]
    expected = peer.ask(name, texts, save=str(tmp_path / "saved"))["result"]
    for model in (name, tmp_path / "saved"):
        assert (minilm.encode(texts, model=model) * expected).sum(axis=1) == pytest.approx(
            1, abs=0.01
        )
