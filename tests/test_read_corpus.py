import csv
import gzip
import io
import json
import random
import warnings
import zipfile

import openpyxl
import pandas as pd
import pytest

from course_utils import datasets, formats
from course_utils.datasets import read_corpus
from course_utils.errors import CourseError, CourseWarning
from tests.damage import damaged_copies

pytestmark = pytest.mark.filterwarnings("error::course_utils.errors.CourseWarning")

TEXTS = [
    "A quiet, clever story.",
    "Far too long; déjà vu from start to end.",
    'He shouts "cut" and nobody does.',
    "Worth $5 or $6, see C:\\films\\new for more.",
]
LABELS = ["pos", "neg", "neg", "pos"]
ROWS = [["text", "label"], *zip(TEXTS, LABELS)]
FRAME = pd.DataFrame({"text": TEXTS, "label": LABELS})


def as_csv(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def as_xlsx(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_zip(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_kaggle(rows):
    quoted = [[c if c in "01" else '"' + c.replace('"', '\\"') + '"' for c in row] for row in rows]
    return "".join("\t".join(row) + "\n" for row in quoted)


SAVED = {
    "plain.csv": as_csv(ROWS),
    "quoted.csv": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "semicolon.CSV": as_csv(ROWS, delimiter=";"),
    "pipe.csv": as_csv(ROWS, delimiter="|"),
    "excel_hint.csv": "sep=;\r\n" + as_csv(ROWS, delimiter=";"),
    "bom.csv": as_csv(ROWS).encode("utf-8-sig"),
    "old_mac.csv": as_csv(ROWS, lineterminator="\r"),
    "unicode.txt": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "tabs.txt": as_csv(ROWS, delimiter="\t"),
    "bare.tsv": "".join("\t".join(row) + "\n" for row in ROWS),
    "headerless.csv": as_csv(ROWS[1:]),
    "headerless.tsv": as_csv([row[::-1] for row in ROWS[1:]], delimiter="\t"),
    "other_names.csv": as_csv([[" REVIEW ", "Sentiment"], *ROWS[1:]]),
    "german.csv": as_csv([["Kritik", "Urteil"], *ROWS[1:]]),
    "padded.csv": as_csv([["", "", ""], *[[*row, ""] for row in ROWS], [], ["", "", ""]]),
    "pandas.csv": FRAME.to_csv(),
    "packed.csv.gz": gzip.compress(as_csv(ROWS).encode(), mtime=0),
    "packed.zip": as_zip({"films.csv": as_csv(ROWS), "__MACOSX/._films.csv": "x"}),
    "records.jsonl": FRAME.to_json(orient="records", lines=True),
    "table.parquet": FRAME.to_parquet(),
    "book.xlsx": as_xlsx(ROWS),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_corpus(write, name):
    result = read_corpus(write(name, SAVED[name]))
    assert list(result.columns[:2]) == ["text", "label"]
    assert list(result["text"]) == TEXTS and list(result["label"]) == LABELS


@pytest.mark.parametrize("seed", range(12))
def test_real_reviews_survive_any_dialect(write, seed):
    rng = random.Random(seed)
    reviews = datasets.load_imdb().sample(rng.choice([6, 40, 300]), random_state=seed)
    rows = [[f"{i}_7", str(i % 2), t] for i, t in enumerate(reviews["text"].str.replace("\t", " "))]
    header = [["id", "sentiment", "review"]] * rng.randint(0, 1)
    files = {f"{ord(d)}.csv": as_csv(header + rows, delimiter=d) for d in ",;\t"}
    for name, content in {**files, "kaggle.tsv": as_kaggle(header + rows)}.items():
        assert read_corpus(write(name, content))[["label", "text"]].values.tolist() == [
            row[1:] for row in rows
        ], name


@pytest.mark.parametrize(
    ("name", "content", "warning"),
    [
        ("a.csv", as_csv(ROWS, delimiter=";").encode("cp1252"), "1252.*encoding="),
        ("a.csv", as_csv([["Film club", ""], ["", ""], *ROWS]), "1 title row"),
        ("a.csv", as_csv([["Reviews"], ["Saved in May"], *ROWS], delimiter=";"), "2 title row"),
        ("a.csv", as_csv([*ROWS[:3], ["", "pos"], [" ", "neg"], *ROWS[3:]]), "2 empty.*line 4"),
        ("a.csv", as_csv([*ROWS[:3], ROWS[0], *ROWS[3:]]), "repeat the header"),
        ("a.xlsx", as_xlsx([["Film club"], [], *ROWS]), "1 title row"),
        ("a.xlsx", as_xlsx(ROWS, [["more"]]), "2 sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_guessed_or_left_out_is_reported(write, name, content, warning):
    with pytest.warns(CourseWarning, match=warning):
        result = read_corpus(write(name, content))
    assert result[["text", "label"]].equals(FRAME)


def test_a_stated_encoding_is_used_without_a_warning(write):
    path = write("a.txt", "Хороший фильм".encode("koi8-r"))
    assert list(read_corpus(path, encoding="koi8-r")["text"]) == ["Хороший фильм"]
    with pytest.raises(CourseError, match="line 1: not valid utf-8"):
        read_corpus(path, encoding="utf-8")


def test_values_that_look_missing_or_numeric_stay_as_written(write):
    rows = [["null", "NA"], ["N/A", "None"], ["007", "01"], ["One.\nTwo.", "nan"], ["#1", "1.0"]]
    assert read_corpus(write("a.csv", as_csv([ROWS[0], *rows]))).values[:, :2].tolist() == rows


def test_numbers_as_labels_are_the_same_in_every_format(write):
    rows = [["text", "label"], ["Good fun", 1], ["No fun", 0], ["Unseen", None]]
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    files = {"a.xlsx": as_xlsx(rows), "a.parquet": frame.to_parquet(), "a.csv": as_csv(rows)}
    for name, content in {**files, "a.jsonl": frame.to_json(orient="records", lines=True)}.items():
        with pytest.warns(CourseWarning, match="1 text.* no label"):
            assert list(read_corpus(write(name, content))["label"].fillna("?")) == ["1", "0", "?"]


def test_lines_are_cut_at_newlines_only(write):
    texts = [*TEXTS, "one\u2028text\x0cstill\x85here", '"Unclosed quote', "a+AGE-b"]
    result = read_corpus(write("notes.md", "\r\n".join(texts)))
    assert result.to_dict("list") == {"text": texts, "line": list(range(1, 8))}


def test_a_single_column_keeps_its_commas(write):
    assert list(read_corpus(write("a.csv", "Text\n" + "\n".join(TEXTS)))["text"]) == TEXTS


def test_columns_can_be_named_and_the_others_are_kept(write):
    path = write("a.csv", as_csv([["Text", "Reply", "label"], *zip(TEXTS, TEXTS[::-1], LABELS)]))
    result = read_corpus(path, text="reply", label=False)
    assert list(result["text"]) == TEXTS[::-1]
    assert list(result.columns) == ["text", "Text", "label_2", "line"]
    with pytest.raises(CourseError, match="(?s)no single column 'body'.*'Reply'"):
        read_corpus(path, text="body")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,label\nFine.,pos\nSlow, dull.,neg\nGood.,pos\n", "line 3 has 3"),
        ("a.csv", 'text,label\n"Two\nlines",pos\nNo label\nGood.,pos\n', "line 4 has 1"),
        ("a.csv", 'text,label\nFine.,pos\n"Never closed,neg\nGood.,pos\n', "line 3"),
        ("a.csv", "id,first,second\n1,Is it any good?,It is very good.\n", "(?s)'first'.*'second'"),
        ("a.csv", "text,topic,sentiment\nFine.,film,pos\n", "(?s)holds the label.*label=False"),
        ("a.csv", "text,label\n", "no texts"),
        ("a.txt", "", "no texts"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2"),
        ("a.jsonl", '{"text": "a"}\n{"text": ["a"]}\n', "line 2.*list"),
        ("a.jsonl", '{"text": ' + "[" * 100_000, "line 1 is nested"),
        ("a.jsonl", '{"text": "a", "b": ' + "[" * 60 + "]" * 60 + "}", "line 1 is nested"),
        ("a.txt", "x" * (11 * 2**20), "line 1 has .* past the limit"),
        ("a.pkl", b"\x80\x04", "CSV or Parquet"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(200), "not a text file"),
        ("a.zip", as_zip({"a.csv": "a", "b.csv": "b"}), "zip of 2 files"),
        ("a.xlsx", "text,label\n", "not a zip file"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_input_is_named(write, name, content, message):
    with pytest.raises(CourseError, match=message):
        read_corpus(write(name, content))


def test_limits_on_size(write, monkeypatch):
    far = openpyxl.Workbook()
    far.active["A1"], far.active["XFD1048576"] = "text", "x"
    far.save(path := write("far.xlsx", ""))
    with pytest.raises(CourseError, match="cells, past the limit"):
        read_corpus(path)
    monkeypatch.setattr(formats, "MAX_BYTES", 10_000)
    big = "A long text.\n" * 2000
    parquet = pd.DataFrame({"text": big.splitlines()}).to_parquet()
    for name, content in [
        ("a.gz", gzip.compress(big.encode())),
        ("a.txt", big),
        ("a.parquet", parquet),
    ]:
        with pytest.raises(CourseError, match="limit"):
            read_corpus(write(name, content))


def test_half_an_emoji_is_reported(write):
    with pytest.warns(CourseWarning, match="half of a character"):
        result = read_corpus(write("a.jsonl", json.dumps({"text": "😀 so good \ud83d"})))
    assert result["text"][0] == "😀 so good \ufffd"


def test_subfolders_are_labels(write, tmp_path):
    for name in ["neg/10.txt", "neg/2.txt", "pos/deep/1.md", ".DS_Store", "pos/._1.txt"]:
        write(f"notes/{name}", f"This is {name}\n")
    write("notes/pos/poster.jpg", b"\xff\xd8")
    with pytest.warns(CourseWarning, match="poster.jpg"):
        result = read_corpus(tmp_path / "notes")
    assert list(result["text"]) == [
        f"This is {n}" for n in ["neg/2.txt", "neg/10.txt", "pos/deep/1.md"]
    ]
    assert list(result["label"]) == ["neg", "neg", "pos"]
    assert list(read_corpus(tmp_path / "notes/neg").columns) == ["text", "file"]


def test_stanfords_folder_keeps_its_official_split(write, tmp_path):
    parts = ["train/neg", "train/pos", "test/neg", "test/pos", "train/unsup"]
    for part in parts:
        write(f"aclImdb/{part}/0_1.txt", f"From {part}")
    for extra in ["imdb.vocab", "imdbEr.txt", "train/urls_pos.txt", "test/labeledBow.feat"]:
        write(f"aclImdb/{extra}", "not a review")
    write("aclImdb/train/unsup/1_0.txt", "From test/pos")
    assert datasets.load_imdb(tmp_path).values.tolist() == [
        [f"From {part}", label, split]
        for part, label, split in zip(
            parts, [0, 1, 0, 1, -1], ["train", "train", "test", "test", "unlabelled"]
        )
    ]
    with pytest.warns(CourseWarning, match="2 text.* no label"):
        result = read_corpus(tmp_path / "aclImdb")
    assert list(result["label"].dropna()) == ["neg", "pos", "neg", "pos"]
    assert list(result["split"]) == ["test"] * 2 + ["train"] * 4


def test_kaggles_files_are_put_back_in_film_order(write, tmp_path):
    rows = [[f"{n}_5", label, f'Review {n} is "{label}"'] for n in range(10) for label in "01"]
    random.Random(0).shuffle(rows)
    write("labeledTrainData.tsv", "id\tsentiment\treview\n" + as_kaggle(rows))
    write("unlabeledTrainData.tsv", "id\treview\n" + as_kaggle([["9_0", "Ends in a slash \\"]]))
    reviews = datasets.load_imdb(tmp_path).groupby("split")["text"].agg(list)
    assert reviews["test"] == [f'Review {n} is "{label}"' for label in "01" for n in (8, 9)]
    assert reviews["unlabelled"] == ["Ends in a slash \\"]


@pytest.mark.parametrize(
    "name", ["plain.csv", "packed.zip", "records.jsonl", "table.parquet", "book.xlsx"]
)
def test_a_damaged_file_gives_a_course_error_or_texts(write, name):
    refused = 0
    for content in damaged_copies(write(name, SAVED[name]).read_bytes(), 60):
        try:
            with warnings.catch_warnings(action="ignore"):
                texts = list(read_corpus(write(name, content))["text"])
        except CourseError:
            refused += 1
        else:  # only the zip formats have a checksum; elsewhere an altered text is a text
            assert texts == TEXTS if name.endswith(("zip", "xlsx")) else all(texts)
    assert refused


def test_a_label_is_one_label_however_its_accent_was_typed(write):
    rows = [["text", "label"], *zip(TEXTS, ["rat\u00e9", "rate\u0301", "bon", "bon"])]
    assert list(read_corpus(write("films.csv", as_csv(rows)))["label"][:2]) == ["rat\u00e9"] * 2
