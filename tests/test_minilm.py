"""The MiniLM helpers, on the real model."""

import json

import numpy as np
import pandas as pd
import pytest
from safetensors.numpy import save_file

from course_utils import datasets, fetch, minilm, progress, runtime, threads
from course_utils.errors import CourseError

pytestmark = pytest.mark.filterwarnings("error::course_utils.errors.CourseWarning")


@pytest.fixture(scope="module")
def sentences():
    return datasets.load_rotten_tomatoes()["text"][:24].tolist()


def test_pieces_are_neither_padded_nor_cut():
    assert minilm.pieces("Café") == ["[CLS]", "cafe", "[SEP]"]
    assert minilm.pieces("good " * 600, markers=False) == ["good"] * 600
    assert minilm.count_pieces(["", "good " * 600]).tolist() == [2, 602]
    assert minilm.count_pieces("good") == 3
    assert minilm.vocabulary()[101:103] == ["[CLS]", "[SEP]"]


def test_odd_characters_and_typed_markers():
    assert minilm.pieces("good \ud83d film", markers=False) == ["good", "film"]
    assert minilm.pieces("a [SEP] b").count("[SEP]") == 1


def test_a_vector_is_the_normalised_mean_of_the_token_vectors(sentences):
    names, rows = minilm.token_vectors(sentences[0])
    assert names == minilm.pieces(sentences[0]) and rows.shape == (len(names), 384)
    mean, vector = rows.mean(axis=0), minilm.encode(sentences[0])
    assert vector.shape == (384,) and vector.dtype == np.float32
    np.testing.assert_allclose(vector, mean / np.linalg.norm(mean), atol=1e-6)


def test_by_default_a_vector_depends_on_neither_other_texts_nor_threads(sentences, monkeypatch):
    alone = np.array([minilm.encode(text) for text in sentences])
    for count in (1, 3):
        monkeypatch.setattr(threads, "count", lambda count=count: count)
        np.testing.assert_array_equal(minilm.encode(sentences), alone)


def test_a_long_text_is_read_to_its_end_unless_a_cut_is_asked_for():
    texts = ["good film " * 127 + ending * 127 for ending in ("oil price ", "wet dog ")]
    first, second = minilm.encode(texts)
    oil, dog = minilm.encode(["oil price", "wet dog"])
    assert first @ oil > second @ oil and second @ dog > first @ dog
    halves = sum(minilm.token_vectors(part * 127)[1].mean(0) for part in ("good film ", "wet dog "))
    np.testing.assert_allclose(second, halves / np.linalg.norm(halves), atol=1e-5)
    np.testing.assert_array_equal(*minilm.encode(texts, max_pieces=256))
    with pytest.raises(CourseError, match="513 tokens"):
        minilm.token_vectors("good " * 511)


@pytest.mark.parametrize("length", [0, 1, 7, 8, 9, 17, 100])
def test_windows_hold_every_token_once(length):
    windows = minilm._windows(list(range(length)), 8)
    assert sum(windows, []) == list(range(length)) and max(map(len, windows)) <= 8


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("这家餐厅的面条很好吃", "The noodles here are tasty"),
        ("รถไฟมาช้าอีกแล้ว", "The train is late again"),
        ("У меня болит зуб", "I have a toothache"),
    ],
    ids=["Chinese", "Thai", "Russian"],
)
def test_other_scripts_are_refused_in_english_and_understood_by_the_other_model(text, english):
    for call in (minilm.encode, minilm.token_vectors, lambda t: minilm.rerank("food", [t])):
        with pytest.raises(CourseError, match='model="multilingual"'):
            call(text)
    own, translation, other = minilm.encode([text, english, "Pay your tax"], model="multilingual")
    assert own @ own == pytest.approx(1) and own @ translation > own @ other + 0.4


def test_the_cross_encoder_finds_an_answer_even_at_the_end_of_a_long_text():
    answer, filler = "The bridge was opened in 1932.", "Sheep eat grass and sleep at night. " * 70
    scores = minilm.rerank("When did the bridge open?", [filler, answer, filler + answer])
    assert scores[0] < -5 and scores[1] > 5 and scores[2] > scores[0] + 1
    assert minilm.rerank("a query", []).shape == (0,)


@pytest.fixture
def own_model(tmp_path, write, monkeypatch):
    """A sentence-transformers folder with a tiny BERT of random weights, changed as asked."""
    write("bert/tokenizer.json", (fetch.locate("minilm") / "tokenizer.json").read_bytes())
    monkeypatch.setenv("COURSE_DATA", str(tmp_path / "data"))
    tables = {"word": 30522, "position": 16, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, 8) for name, rows in tables.items()}
    layer = "encoder.layer.0"
    parts = [f"attention.self.{name}" for name in ("query", "key", "value")]
    for part in [*parts, "attention.output.dense", "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{part}.weight": (8, 8), f"{layer}.{part}.bias": (8,)}
    for part in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{part}.LayerNorm.weight": (8,), f"{part}.LayerNorm.bias": (8,)}
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(size=shape).astype("f4") for name, shape in shapes.items()}
    save_file(weights, tmp_path / "bert" / "model.safetensors")

    def make(pooling="mean", steps=(), **changes):
        config = {
            "model_type": "bert",
            "hidden_act": "gelu",
            "hidden_size": 8,
            "layer_norm_eps": 1e-12,
        }
        config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 16}
        write("bert/config.json", json.dumps(config | changes))
        write("bert/sentence_bert_config.json", json.dumps({"max_seq_length": 4}))
        write("bert/1_Pooling/config.json", json.dumps({"pooling_mode": pooling}))
        write("bert/modules.json", json.dumps([{"type": f"models.{step}"} for step in steps]))
        return tmp_path / "bert"

    return make


@pytest.mark.parametrize(("pooling", "steps"), [("mean", []), ("cls", ["Normalize"]), ("max", [])])
def test_a_models_own_pooling_length_and_normalisation_are_followed(own_model, pooling, steps):
    folder = own_model(pooling, steps)
    model = runtime.load(folder)
    windows = [model.ids("red tea"), model.ids("old dog")]
    rows = np.array([r for _, r in model.run(windows, lambda out: np.array(out.last_hidden_state))])
    expected = {"mean": rows.mean(1), "cls": rows[:, 0], "max": rows.max(1)}[pooling].mean(axis=0)
    expected /= np.linalg.norm(expected) if steps else 1
    np.testing.assert_allclose(minilm.encode("red tea old dog", model=folder), expected, atol=1e-5)
    assert model.folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"model_type": "mpnet"}, "architecture 'mpnet'"), ({"steps": ["Dense"]}, "step 'Dense'")],
)
def test_another_kind_of_model_is_refused(own_model, changes, message):
    with pytest.raises(CourseError, match=message):
        minilm.encode("tea", model=own_model(**changes))


def test_pickled_weights_are_never_read(own_model):
    folder = own_model()
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(CourseError, match="no model.safetensors"):
        minilm.encode("tea", model=folder)


def test_empty_input_and_other_containers():
    assert minilm.encode([]).shape == (0, 384) and minilm.count_pieces([]).shape == (0,)
    expected = minilm.encode(["", "good"])
    np.testing.assert_allclose(np.linalg.norm(expected, axis=1), 1, atol=1e-5)
    for texts in (pd.Series([" ", "good"], [7, 3]), np.array(["", "good"]), iter(["", "good"])):
        np.testing.assert_array_equal(minilm.encode(texts), expected)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (None, {}, "NoneType"),
        (b"good", {}, "bytes"),
        (["good", float("nan")], {}, "position 1 .* float"),
        ([["good", "film"]], {}, "position 0 .* list"),
        (pd.DataFrame({"text": ["good"]}), {}, "column"),
        ("good", {"max_pieces": 2}, "3 to 512"),
        ("good", {"max_pieces": 513}, "3 to 512"),
        ("good", {"max_pieces": 9.5}, "whole number"),
        ("good", {"batch_size": 0}, "batch_size"),
        ("good", {"model": "german"}, "no model 'german'"),
        ("good", {"model": "reranker"}, "cross-encoder"),
    ],
)
def test_bad_input(texts, options, message):
    with pytest.raises(CourseError, match=message):
        minilm.encode(texts, **options)


def test_only_long_work_shows_progress(monkeypatch):
    steps = []
    monkeypatch.setattr(progress, "track", lambda rows, _, total: steps.append(total) or rows)
    monkeypatch.setattr(minilm, "_LONG_WORK", 10)
    minilm.encode(["good"] * 3)
    minilm.encode(["good"] * 4)
    assert steps == [4]


@pytest.mark.parametrize("broken", ["tokenizer.json", "model.bin", "course.json"])
def test_damaged_files(broken, tmp_path, monkeypatch):
    for path in fetch.locate("minilm").glob("*.*"):
        (tmp_path / path.name).write_bytes(b"" if path.name == broken else path.read_bytes())
    monkeypatch.setattr(fetch, "locate", lambda name: tmp_path)
    with pytest.raises(CourseError, match="damaged"):
        minilm.encode("tea")
