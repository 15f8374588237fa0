"""Our models and the lessons' snippets against the real libraries, for `make test-peers`."""

import re
import subprocess

import numpy as np
import pytest

from course_utils import datasets, fetch, llm, minilm, runtime, similarity, transformer
from tools import notebooks, peer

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


def test_lesson_18s_reference_vectors_are_the_librarys():
    texts, stored = transformer.reference()
    np.testing.assert_allclose(stored, theirs("english", texts), atol=1e-4)


# What each lesson's closing snippet must print.
PRINTED = {
    "18": r"torch.Size\(\[1, 384\]\) tensor\(\[0, 0, 1, 2, 3, 4, 5, 6\]\)",
    "19": r"\[0 1\]",
    "20": r"\(384,\)",
    "21": r"nDCG@10: [01]\.\d+",
    "22": r"^(\S+ \d+ cats\n){4}$",
    "23": r"tensor\(\[\[ ?0\.9\d*, +-?0\.[0-2]",
    "24": r"nine|9",
    "25": r"^0\.\d+ maple_syrup.md",
}


@pytest.mark.parametrize("path", notebooks.find()[18:], ids=lambda path: path.name[:2])
def test_a_lessons_closing_snippet_runs_as_printed(path, tmp_path):
    prose = "\n".join(cell.source for cell in notebooks.read(path).cells)
    (snippet,) = re.findall(r"```python\n(.*?)```", prose, re.DOTALL)
    datasets.example_documents(tmp_path / "output" / "example_documents")
    transformer.save(transformer.load(), tmp_path / "output" / "news_encoder")
    assert re.search(PRINTED[path.name[:2]], run(snippet, tmp_path))


def run(code, folder=None):
    return subprocess.check_output([peer.PYTHON, "-I", "-c", code], cwd=folder, text=True)


def test_the_library_gives_a_saved_model_our_vectors(tmp_path):
    model, texts = transformer.load(), transformer.reference()[0]
    noise = np.random.default_rng(0).normal
    model.set_weights([w + noise(0, 0.02, w.shape) for w in model.get_weights()])
    transformer.save(model, tmp_path)
    ours = model.predict_on_batch(transformer.token_ids(texts, 20))
    loaded = np.array(peer.ask(str(tmp_path), texts)["result"])
    assert similarity.cosine(ours, loaded).diagonal().min() > 0.9999


def test_the_language_model_is_given_the_librarys_chat():
    code = f"""from transformers import AutoTokenizer
chat = [dict(role="user", content="Who won?")]
tokenizer = AutoTokenizer.from_pretrained({llm.MODEL!r})
print(tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"])"""
    assert run(code).strip() == str(llm.token_ids("Who won?"))
