"""The mechanism behind every exercise, on an exercise made for the purpose."""

import numpy as np
import pandas as pd
import pytest

from course_utils.checks import Exercise, Sheet
from course_utils.errors import CourseError
from course_utils.values import same
from tools import exercises, notebooks


@pytest.fixture
def sheet():
    cases = [([2, 2],), ([1, 2, 6],), ([-1],)]
    mistakes = {"this is the median": np.median}
    return Sheet([Exercise("mean", np.mean, cases, "Add, then divide.", mistakes)])


def report(sheet, capsys, answer):
    sheet.check(answer, "mean")
    return capsys.readouterr().out


def test_not_attempted(sheet, capsys):
    def mean(values):
        raise NotImplementedError

    assert report(sheet, capsys, mean) == "mean: not attempted yet.\n"


def test_a_wrong_answer_gets_input_expected_actual_and_mistake(sheet, capsys):
    assert report(sheet, capsys, lambda v: sorted(v)[len(v) // 2]).splitlines() == [
        "mean: not right yet.",
        "  Input:    mean([1, 2, 6])",
        "  Expected: 3",
        "  Got:      2",
        "  Likely mistake: this is the median.",
    ]
    assert "without `return`" in report(sheet, capsys, lambda values: None)


def test_an_exception_shows_the_learners_own_line(sheet, capsys):
    def mean(values):
        return np.average(values, weights=[1])

    assert "return np.average(values, weights=[1])" in report(sheet, capsys, mean)


def test_the_summary_follows_the_latest_check(sheet, capsys):
    def mean(values):
        count = len(values)
        return sum(values.pop() for _ in range(count)) / count  # empties its argument

    for _ in range(2):
        sheet.check(mean)
        assert sheet.passed(mean)
    sheet.check(len, "mean")
    sheet.summary()
    assert capsys.readouterr().out.endswith("mean: not right yet\n0 of 1 passed.\n")


def test_hints_and_misuse(sheet, capsys):
    sheet.hint("mean")
    assert capsys.readouterr().out == "Add, then divide.\n"
    with pytest.raises(CourseError, match="one of: mean"):
        sheet.check(len)
    with pytest.raises(CourseError, match="without calling"):
        sheet.check(3.0)


def test_what_counts_as_the_same():
    assert same(pd.Series({"a": np.float32(0.1)}), {"a": 0.1}) and same(np.True_, True)
    for actual, expected in [(np.nan, 0.0), (1.0, [1.0]), ([1], [1, 1]), (0.501, 0.5), ("1", 1)]:
        assert not same(actual, expected)


def test_a_misspelt_marker_stops_the_derivation():
    notebook = notebooks.read(notebooks.find(notebooks.SOLUTIONS)[0])
    notebook.cells[1].source = "def f():\n    ## BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"
    with pytest.raises(ValueError, match="marker"):
        exercises.derive(notebook)
