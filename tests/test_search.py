"""The search index: what it finds, and what it keeps through changes and accidents."""

import errno
import json

import bm25s
import numpy as np
import pandas as pd
import pytest
from filelock import FileLock

from course_utils import datasets, minilm, search, text
from course_utils.errors import CourseError

FILLER = "The committee met on Monday and agreed the minutes of the last meeting. " * 40
NOTES = pd.DataFrame(
    {
        "text": [
            "Buy milk and bread.",
            FILLER + "A fire broke out in the warehouse.",
            "Order ZX81 has shipped.",
        ],
        "score": [{"a": 1}, 2, None],
        "file": ["shop.txt", "minutes.txt", "order.txt"],
    },
    index=[7, 7, 3],
)


@pytest.fixture
def encoded(monkeypatch):
    """Every text that reaches the encoder."""
    seen, encode = [], minilm.encode
    monkeypatch.setattr(
        minilm, "encode", lambda texts, **o: seen.extend(texts) or encode(texts, **o)
    )
    return seen


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_whole_passages_are_found_with_their_source_and_the_files_are_private(tmp_path):
    search.build(NOTES, tmp_path / "index")
    index = search.load(tmp_path / "index")
    found = index.query("blaze at a storage building", k=2)
    assert (
        list(found.columns) == ["passage", "score", "score_2", "file"] and index.model == "english"
    )
    assert found["passage"][0].endswith("in the warehouse.") and found["file"][0] == "minutes.txt"
    assert found["score"].is_monotonic_decreasing and index.query("zx81")["file"][0] == "order.txt"
    assert index.query("xylophone", by="words").empty and len(index.query("?!")) == 5
    assert not any(path.stat().st_mode & 0o077 for path in tmp_path.glob("index/**/[!.]*"))
    for arguments in [(" ",), (None,), ("a", 0), ("a", 1, "sound")]:
        with pytest.raises(CourseError):
            index.query(*arguments)


@pytest.mark.parametrize(
    ("texts", "by_words", "by_meaning"),
    [
        (["Die Steuererklärung abgeben", "Am Freitag zum Zahnarzt gehen"], "Zahnarzt", "Zähne"),
        (["房间很干净也很安静", "早餐太难吃了"], "早餐", "the food was bad"),
        (["ห้องพักสะอาดมาก", "รถไฟมาช้าอีกแล้ว"], "รถไฟ", "delayed train"),
    ],
    ids=["German", "Chinese", "Thai"],
)
def test_other_languages_are_searchable(tmp_path, capsys, texts, by_words, by_meaning):
    index = search.build(pd.DataFrame({"text": texts}), tmp_path)
    assert "multilingual" in capsys.readouterr().out
    assert index.query(by_words, by="words")["passage"][0] == texts[1]
    assert index.query(by_meaning)["passage"][0] == texts[1]


def test_the_courses_english_corpora_get_the_english_model():
    for load in (datasets.load_reuters, datasets.load_rotten_tomatoes):
        assert search.choose_model(load()["text"]) == "english"
    assert search.choose_model(["Too expensive", "ok", "N/A", "Slow wifi", "5"]) == "english"
    mixed = ["The room was clean and the staff were kind."] * 9 + [
        "Leider hatten wir nachts wegen lauter Nachbarn keine Ruhe."
    ]
    assert search.choose_model(mixed) == "multilingual"


@pytest.mark.parametrize(
    "document", [FILLER, "word " * 999, "字" * 999, "x" * 5000, "a\n\nb", " ", ""], ids=range(7)
)
def test_passages_are_short_and_hold_the_whole_text(document):
    passages = search.chunks(document)
    assert "".join("".join(passages).split()) == "".join(document.split())
    assert all(0 < text.size(passage) <= 1.5 * search.CHUNK for passage in passages)


def test_bm25_agrees_with_bm25s():
    documents = [text.tokenize(story) for story in datasets.load_reuters()["text"][:200]]
    (theirs := bm25s.BM25()).index(documents, show_progress=False)
    terms, weights = search.bm25(documents)
    ours = weights[[terms["oil"], terms["the"]]].sum(axis=0) / (
        search.K1 + 1
    )  # they omit this factor
    np.testing.assert_allclose(ours, theirs.get_scores(["oil", "the"]), rtol=1e-4)


def test_building_again_encodes_what_is_new_and_forgets_what_is_gone(tmp_path, encoded):
    search.build(NOTES, tmp_path)
    encoded.clear()
    changed = NOTES[:2].assign(text=["Buy cheese.", NOTES["text"].iloc[1]])
    index = search.build(changed, tmp_path)
    assert encoded == ["Buy cheese."] and "order.txt" not in set(index.passages["file"])
    np.testing.assert_allclose(index.vectors, minilm.encode(index.passages["passage"]), atol=1e-6)
    assert not any(b"zx81" in content.lower() for content in stored(tmp_path).values())


@pytest.mark.parametrize("accident", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_an_accident_keeps_the_last_index_and_the_work_done(
    tmp_path, encoded, monkeypatch, accident
):
    def fail(*_, **__):
        raise accident

    search.build(NOTES[:1], tmp_path)
    with monkeypatch.context() as patch, pytest.raises((KeyboardInterrupt, CourseError)):
        patch.setattr("scipy.sparse.save_npz", fail)
        search.build(NOTES, tmp_path)
    assert list(search.load(tmp_path).passages["file"]) == ["shop.txt"]
    encoded.clear()
    assert search.build(NOTES, tmp_path).passages["file"].nunique() == 3 and encoded == []
    assert len(list(tmp_path.glob("[bp]*"))) == 1


@pytest.mark.parametrize("name", ["thesis.docx", "index.json"])
def test_a_folder_that_holds_something_else_is_never_touched(tmp_path, write, name):
    write(name, "{}")
    before = stored(tmp_path)
    for call in (lambda: search.build(NOTES, tmp_path), lambda: search.load(tmp_path)):
        with pytest.raises(CourseError, match="not a search index"):
            call()
    assert stored(tmp_path) == before


def test_a_busy_damaged_or_newer_index_and_another_model_are_named(tmp_path):
    search.build(NOTES, tmp_path)
    with FileLock(tmp_path / ".lock"), pytest.raises(CourseError, match="Another kernel"):
        search.build(NOTES, tmp_path)
    next(tmp_path.glob("*/vectors.npz")).write_bytes(b"PK")
    with pytest.raises(CourseError, match="damaged"):
        search.load(tmp_path)
    search.build(NOTES, tmp_path)
    about = json.loads((tmp_path / "index.json").read_text())
    for change, message in [({"digest": "other"}, "has changed"), ({"version": 2}, "newer")]:
        (tmp_path / "index.json").write_text(json.dumps(about | change))
        with pytest.raises(CourseError, match=message):
            search.load(tmp_path)


@pytest.mark.parametrize(
    "corpus", [["a list"], NOTES[["file"]], NOTES[:0], NOTES.assign(text=None)], ids=range(4)
)
def test_what_is_not_a_corpus_leaves_no_folder(tmp_path, corpus):
    with pytest.raises(CourseError):
        search.build(corpus, tmp_path / "index")
    assert list(tmp_path.iterdir()) == []
