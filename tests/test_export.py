import csv

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from course_utils import export, vectors
from course_utils.errors import CourseError


def metadata(folder):
    return (folder / "metadata.tsv").read_text(encoding="utf-8").splitlines()


def test_word_vectors_are_written_with_their_words_and_no_header(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(3, 4))
    export.for_projector(vectors.from_matrix(["cat", "кот", "NA"], matrix), tmp_path / "new")
    assert metadata(tmp_path / "new") == ["cat", "кот", "NA"]
    written = np.loadtxt(tmp_path / "new" / "vectors.tsv", delimiter="\t")
    np.testing.assert_allclose(written, matrix, rtol=1e-5)


def test_only_several_columns_get_a_header(tmp_path):
    table = pd.DataFrame({"text": ["a", "b"], "label": ["NA", None], "=n": [-1, 2]})
    export.for_projector(np.eye(2), tmp_path, table)
    assert metadata(tmp_path) == ["text\tlabel\t'=n", "a\tNA\t-1", "b\t(none)\t2"]
    export.for_projector(np.eye(2), tmp_path, table[["text"]])
    assert metadata(tmp_path) == ["a", "b"]


@pytest.mark.parametrize(
    "label, cell",
    [
        ("a\tb\r\nc\u2028d", "a b c d"),
        ("=SUM(A1)", "'=SUM(A1)"),
        ("\t+1+1", "'+1+1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-cmd|' /c calc'!A0", "'-cmd|' /c calc'!A0"),
        ("@name", "@name"),
        ("-ing", "-ing"),
        ("-1", "-1"),
        ('"=1+1"', '\'"=1+1"'),
        ('"never closed', "'\"never closed"),
        ("<b>$5</b> = cheap", "<b>$5</b> = cheap"),
        (" \n", "(none)"),
        ("half \ud83d", "half ?"),
    ],
    ids=ascii,
)
def test_a_label_stays_one_cell_of_text(tmp_path, label, cell):
    export.for_projector(np.eye(2), tmp_path, [label, "next"])
    assert metadata(tmp_path) == [cell, "next"]
    assert list(csv.reader(metadata(tmp_path), "excel-tab")) == [[cell], ["next"]]


@pytest.mark.parametrize(
    "matrix, labels, message",
    [
        (np.eye(2), None, "needs labels"),
        (np.eye(2), "ab", "needs labels"),
        (np.eye(2), ["a"], "2 vectors, but 1 labels"),
        (np.ones(2), ["a", "b"], "in each row"),
        (np.array([[np.nan, 1]]), ["a"], "finite"),
        (sparse.eye(2).tocsr(), ["a", "b"], "dense"),
    ],
)
def test_bad_input_is_refused_and_earlier_files_are_kept(tmp_path, matrix, labels, message):
    export.for_projector(np.eye(1), tmp_path, ["old"])
    with pytest.raises(CourseError, match=message):
        export.for_projector(matrix, tmp_path, labels)
    assert metadata(tmp_path) == ["old"]


def test_a_file_in_place_of_the_folder_is_named(write):
    with pytest.raises(CourseError, match="Could not write .*taken"):
        export.for_projector(np.eye(1), write("taken", ""), ["a"])
