import gzip
import os
import pickle
import struct
import subprocess
import sys
import warnings

import numpy as np
import pytest
from gensim.models import KeyedVectors

import course_cli
from course_utils import files, vector_store, vectors
from course_utils.errors import CourseError, CourseWarning
from tests.damage import damaged_copies
from tests.test_read_corpus import as_zip

pytestmark = [
    pytest.mark.usefixtures("data_folder"),
    pytest.mark.filterwarnings("error::course_utils.errors.CourseWarning"),
]

WORDS = {"tea": [0.5, -1.0], "null": [2.0, 0.25], '"': [1e-3, 3.0], "thé": [-4.0, 8.0], "7": [1, 1]}
BODY = "".join(f"{word} {x} {y}\n" for word, (x, y) in WORDS.items())
RECORDS = [word.encode() + b" " + struct.pack("<2f", *row) for word, row in WORDS.items()]
SAVED = {
    "glove.txt": BODY,
    "word2vec.txt": "5 2\n" + BODY,
    "fasttext.vec": "5 2\n" + BODY.replace("\n", " \n"),
    "notepad.txt": ("5 2\n" + BODY + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs.tsv": BODY.replace(" ", "\t").rstrip(),
    "old_mac.txt": ("5 2\n" + BODY).replace("\n", "\r"),
    "spaced.txt": "\n" + BODY.replace(" ", "  "),
    "google.bin": b"5 2\n" + b"".join(RECORDS),
    "misnamed.txt": b"5 2\n" + b"\n".join(RECORDS) + b"\n",
    "packed.bin.gz": gzip.compress(b"5 2\n" + b"".join(RECORDS), mtime=0),
    "packed.zip": as_zip({"v/model.txt": BODY, "v/README": "hello", "__MACOSX/v/._model.txt": "x"}),
}


def as_dict(kv):
    return {word: kv[word].tolist() for word in kv.index_to_key}


def expected(count=None):
    return {word: np.float32(row).tolist() for word, row in list(WORDS.items())[:count]}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("limit", [None, 2, 5, 99])
def test_every_format_gives_the_same_vectors(write, name, limit):
    path = write(name, SAVED[name])
    assert as_dict(vectors.load(path, limit)) == expected(limit)
    assert as_dict(vectors.load(str(path), limit)) == expected(limit)  # now from the fast copy


def test_words_may_hold_spaces(write):
    kv = vectors.load(write("v.txt", "new york 1 2\n. . . 3 4\na\u00a0b 5 6\n"))
    assert kv.index_to_key == ["new york", ". . .", "a\u00a0b"]


def test_repeated_and_broken_words_are_reported_on_every_load(write):
    path = write("v.txt", b"a 1 2\ncaf\xc3 3 4\na 5 6\ncaf\xc4 7 8\n")
    for _ in range(2):
        with pytest.warns(CourseWarning) as caught:
            kv = vectors.load(path)
        assert as_dict(kv) == {"a": [1, 2], "caf\ufffd": [3, 4], "caf\\xc4": [7, 8]}
        assert "UTF-8" in str(caught[0].message) and "repeat" in str(caught[1].message)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("7 2\n" + BODY, "promises 7 words.*holds 5"),
        ("4 2\n" + BODY, "promises 4 words.*holds 5"),
        ("2 2\na 1 2\nb 1\n", "line 3"),
        ("a 1 2\n\nb 1 2 3\n", "line 3"),
        ("a 1 2\nb 1 nan\nc 1 2\n", "line 2"),
        ("a 1 2\nb 1 2 c 3 4\n", "line 2: two rows"),
        ("a 1 2\nb 1 1e99\n", "line 2"),
        ("2 2\na 1,5 2,5\nb 1 2\n", "line 2"),
        ("Dear reader\n", "line 1"),
        ("<!DOCTYPE html>\n<p>404", "web page"),
        ("", "no vectors"),
        (SAVED["google.bin"][:-3], "cut short"),
        (SAVED["packed.bin.gz"][:-9], "damaged"),
        (struct.pack("<2i", 793712314, 12), "fastText model.*\\.vec"),
        (pickle.dumps(WORDS), "pickle"),
        (as_zip({"50d.txt": BODY, "100d.txt": BODY}), "50d.txt, 100d.txt.*Unzip"),
        (gzip.compress(SAVED["packed.zip"]), "archive inside an archive"),
        ("99999999999 300\na 1\n", "limit"),
        ("a 1 2\n" + "b" * 2**21, "line 2 is longer"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_files_are_named_and_leave_nothing_behind(write, data_folder, content, message):
    with pytest.raises(CourseError, match=message):
        vectors.load(write("v", content))
    assert not list(data_folder.glob("prepared/*/"))


def test_a_decompression_bomb_is_refused(write):
    line = b"a" + b" " * 2**19 + b"1 2\n"
    with pytest.raises(CourseError, match="once unpacked"):
        vectors.load(write("v.gz", gzip.compress(line * 16) * 30))


def test_the_fast_copy_is_never_stale(write, data_folder):
    for value in range(5):
        path = write("v.txt", f"a {value} 1\n")
        os.utime(path, (0, 0))
        assert vectors.load(path)["a"][0] == value
    assert len(list(data_folder.glob("prepared/vectors-*"))) == 1


def test_one_private_copy_serves_every_name_and_limit_until_it_is_cleaned(
    write, data_folder, capsys
):
    for name, limit in [("a.txt", None), ("b.vec", None), ("c.txt", 2)]:
        vectors.load(write(name, BODY), limit)
    (copy,) = data_folder.glob("prepared/vectors-*")
    assert not any(path.stat().st_mode & 0o077 for path in [copy, *copy.iterdir()])
    assert course_cli.main(["data", "--list"]) == 0 and str(copy) in capsys.readouterr().out
    assert course_cli.main(["data", "--clean"]) == 0
    assert list((data_folder / "prepared").iterdir()) == []


def test_the_cache_drops_the_longest_unused_copy_and_those_of_deleted_files(
    write, data_folder, monkeypatch
):
    def sources():
        return sorted(path.read_text()[-1] for path in data_folder.glob("prepared/*/source"))

    paths = {name: write(name, name + " 1" * 2000) for name in "abcd"}
    monkeypatch.setattr(vector_store, "CACHE_BYTES", 20_000)  # room for two
    for name in "abac":
        vectors.load(paths[name])
    assert sources() == ["a", "c"]
    paths["c"].unlink()
    vectors.load(paths["d"])
    assert sources() == ["a", "d"]


def test_a_save_keeps_a_private_file_private_and_clears_up_after_a_killed_one(write, tmp_path):
    (path := write("out/v.txt", BODY)).chmod(0o600)
    die = "import os, pathlib, sys; from course_utils.storage import replacing\n"
    die += "with replacing(pathlib.Path(sys.argv[1])): os._exit(9)"
    assert subprocess.run([sys.executable, "-c", die, path]).returncode == 9
    assert [file.stat().st_mode & 0o777 for file in path.parent.iterdir()] == [0o600] * 2
    vectors.save(vectors.load(path), path)
    assert list(path.parent.iterdir()) == [path] and path.stat().st_mode & 0o777 == 0o600


def test_changing_loaded_vectors_does_not_change_the_next_load(write):
    path = write("v.txt", BODY)
    kv = vectors.load(path)
    kv.vectors[:] = 0
    kv.add_vectors(["new"], [[1, 2]])
    assert as_dict(vectors.load(path)) == expected()


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.vec.gz", "v.bin.gz"])
@pytest.mark.parametrize("seed", range(6))
def test_what_save_writes_is_read_back_exactly(tmp_path, monkeypatch, name, seed):
    monkeypatch.setattr(files, "CHUNK", 4099)  # rows straddle the chunks
    rng = np.random.default_rng(seed)
    letters = list("aZé語'\"#,.01\u00a0😀")
    words = list(
        dict.fromkeys("".join(rng.choice(letters, rng.integers(1, 5))) for _ in range(200))
    )
    shape = (len(words), rng.integers(1, 40))
    kv = vectors.from_matrix(words, rng.normal(size=shape) * 10.0 ** rng.integers(-20, 20, shape))
    vectors.save(kv, path := tmp_path / name)
    for back in vectors.load(path), KeyedVectors.load_word2vec_format(path, binary=".bin" in name):
        assert back.index_to_key == words and np.array_equal(back.vectors, kv.vectors)


@pytest.mark.parametrize(("word", "value"), [("new york", 1), ("a\nb", 1), ("", 1), ("a", np.nan)])
def test_a_refused_save_keeps_the_old_file(write, word, value):
    path = write("v.txt", BODY)
    with pytest.raises(CourseError):
        vectors.save(vectors.from_matrix([word], [[value]]), path)
    assert path.read_bytes() == BODY.encode()


@pytest.mark.parametrize("name", SAVED)
def test_a_damaged_file_gives_a_course_error_or_sound_vectors(write, name):
    refused = 0
    for content in damaged_copies(write(name, SAVED[name]).read_bytes(), 80):
        try:
            with warnings.catch_warnings(action="ignore"):
                kv = vectors.load(write(name, content))
        except CourseError:
            refused += 1
        else:  # only packed files have a checksum; elsewhere an altered digit is a digit
            assert np.isfinite(kv.vectors).all() and len(kv.vectors) == len(kv.key_to_index) > 0
            assert "packed" not in name or as_dict(kv) == expected()
    assert refused


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("paris", "Paris"), ("KING", "king"), ("kign", "king"), ("elefent", "elephant")],
)
def test_an_unknown_word_gets_suggestions(typed, offered):
    kv = vectors.from_matrix(["Paris", "king", "elephant"], np.eye(3))
    with pytest.raises(CourseError, match=f"Did you mean '{offered}'"):
        vectors.lookup(kv, ["king", typed])


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(CourseError, match="word2vec, glove-50, glove-100"):
        vectors.load("glove")
