"""The mechanism behind every exercise, on an exercise made for the purpose."""

import signal

import numpy as np
import pandas as pd
import pytest

import course_cli
from course_cli import workspace
from course_utils import checks, trials
from course_utils.checks import Sheet
from course_utils.errors import CourseError
from course_utils.exercise import Exercise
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
        return sum(values) / len(values)

    for _ in range(2):
        sheet.check(mean)
        assert sheet.passed(mean)
    sheet.check(len, "mean")
    sheet.summary()
    assert capsys.readouterr().out.endswith("mean: not right yet\n0 of 1 passed.\n")


def test_a_mistake_is_named_only_if_it_explains_every_case(sheet, capsys):
    said = report(sheet, capsys, lambda values: np.median(values) if len(values) > 1 else 7)
    assert "Likely mistake" not in said and "mean([-1])" in said  # the smallest input that fails


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda v: round(sum(v) / 7, 2), "Only the rounding"),
        (lambda v: {"share": sum(v) / 7}, "return a number, not a dict"),
        (lambda v: [sum(v) / 7], "return a number, not a list"),
        (lambda v: str(sum(v) / 7), "return a number, not a string"),
        (lambda v: sum(v.pop() for _ in v[:]) / 7, "changes its input"),
        (lambda v: sum(v) / 7 + 0.004, "by hand"),
        (lambda v: [sum(v) / 8], "by hand"),
    ],
)
def test_it_says_when_only_the_rounding_or_the_type_is_wrong(answer, words):
    exercise = Exercise("share", lambda v: sum(v) / 7, [([2, 2],), ([1, 2, 6],)], "", {})
    assert words in exercise.judge(answer).detail


@pytest.mark.parametrize("hoards", [False, True])
def test_an_endless_loop_gets_a_verdict(sheet, hoards, monkeypatch):
    def mean(values):
        kept = []
        while True:
            kept += [b"x" * 2**16 + bytes(values[0] > 0)] * hoards

    monkeypatch.setattr(trials, "MEMORY", 2**26)
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # as in a shell's background job
    verdict = sheet.exercises["mean"].judge(mean, seconds=60 if hoards else 0.2)
    assert signal.signal(signal.SIGINT, usual) == signal.SIG_IGN
    assert "a loop that never ends" in verdict.detail and "In mean, at line" in verdict.detail


def test_an_old_pass_never_stands_for_new_code(sheet, capsys):
    def interrupted(values):
        raise KeyboardInterrupt

    good = "def total(v): return sum(v)\ndef mean(v): return total(v) / len(v)"
    for edit in ["def mean(v): return 0", "def total(v): return 0"]:
        exec(good, names := {})
        sheet.check(names["mean"])
        assert sheet.passed("mean")
        exec(edit, names)
        assert not sheet.passed("mean")
    sheet.check(np.mean)
    with pytest.raises(KeyboardInterrupt):
        sheet.check(interrupted, "mean")
    assert not sheet.passed("mean")


def test_progress_outlasts_the_kernel_and_solutions_earn_none(tmp_path, monkeypatch, capsys):
    workspace.lay_out(tmp_path)
    for folder, count in [("solutions", 0), ("exercises", 1)]:
        monkeypatch.chdir(tmp_path / "notebooks" / folder)
        sheet = checks.for_lesson(2)
        name, exercise = next(iter(sheet.exercises.items()))
        sheet.check(exercise.reference, name)
        workspace.lay_out(tmp_path)
        checks.for_lesson(2).summary()
        assert f"\n{count} of {len(sheet.exercises)} passed." in capsys.readouterr().out
    assert course_cli.main(["progress"]) == 0
    assert "Next: the other exercises of lesson 02 (word embeddings)." in capsys.readouterr().out
    sheet.check(lambda *_: None, name)
    assert course_cli.main(["progress", str(tmp_path)]) == 0
    assert "Next: lesson 01" in capsys.readouterr().out
    assert course_cli.main(["progress", str(tmp_path.parent)]) == 1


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
