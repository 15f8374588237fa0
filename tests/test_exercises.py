"""Every lesson's exercises: the checks tell right from wrong, and no answer leaks."""

import re

import pytest

from course_utils import checks
from course_utils.exercise import FAILED, PASSED
from tools import exercises, mutants, notebooks
from tools.execute import execute

each_sheet = pytest.mark.parametrize(
    "path", notebooks.find(notebooks.SOLUTIONS), ids=lambda path: f"lesson_{path.name[:2]}"
)


def sheet_of(path):
    return checks.for_lesson(int(path.name[:2])).exercises


def code_of(path):
    return [cell for cell in notebooks.read(path).cells if cell.cell_type == "code"]


@each_sheet
def test_another_right_method_passes(path):
    for name, exercise in sheet_of(path).items():
        assert exercise.right, name
        for verdict in map(exercise.judge, exercise.right):
            assert verdict.status == PASSED, verdict.detail


@each_sheet
def test_wrong_answers_and_constants_fail(path):
    for name, exercise in sheet_of(path).items():
        wrong = [*exercise.wrong, *exercise.mistakes.values()]
        assert len(wrong) >= 3 and len(exercise.cases) >= 3, name
        results = [exercise.reference(*case) for case in exercise.cases]
        constants = [lambda *_, result=result: result for result in results]
        for number, answer in enumerate([*wrong, *constants]):
            verdict = exercise.judge(answer)
            assert verdict.status == FAILED, (name, number)
            assert "Input:" in verdict.detail and "Expected:" in verdict.detail


@each_sheet
def test_every_small_change_to_a_solution_is_refused_unless_it_is_harmless(path):
    passing = {name: set(found) for name, (_, found) in mutants.survivors(path).items()}
    assert passing == {name: set(exercise.harmless) for name, exercise in sheet_of(path).items()}


@each_sheet
def test_each_known_mistake_is_named(path):
    for name, exercise in sheet_of(path).items():
        assert exercise.mistakes, name
        for message, mistake in exercise.mistakes.items():
            assert f"Likely mistake: {message}." in exercise.judge(mistake).detail, (name, message)


@each_sheet
def test_solutions_pass_and_end_with_a_quiz_and_a_summary(path):
    count = len(sheet_of(path))
    assert 2 <= count <= 4
    assert code_of(path)[-1].outputs[0].text.endswith(f"{count} of {count} passed.\n")
    assert sum(cell.source.count("<details>") for cell in notebooks.read(path).cells) >= 3


@each_sheet
def test_exercises_have_not_drifted_from_the_solutions(path):
    stored = (notebooks.EXERCISES / path.name).read_text(encoding="utf-8")
    assert stored == notebooks.as_text(exercises.derive(notebooks.read(path))), "run `make refresh`"


@each_sheet
def test_no_answer_leaks_or_can_be_copied_from_the_lesson(path):
    def squeezed(cells):
        return re.sub(r"\s", "", "".join(cell.source for cell in cells))

    given = notebooks.read(notebooks.EXERCISES / path.name).cells
    lesson = squeezed(code_of(notebooks.LESSONS / path.name))
    blocks = [b for cell in code_of(path) for _, b in exercises.SOLUTION.findall(cell.source)]
    assert len(blocks) == len(sheet_of(path))
    for block in blocks:
        lines = [re.sub(r"\s", "", line) for line in block.splitlines()]
        assert "".join(lines) not in lesson + squeezed(given)
        assert max(lines, key=len) not in squeezed(given)
    assert not any(cell.get("outputs") for cell in given)


@pytest.mark.slow
@each_sheet
def test_untouched_exercises_run_to_their_summary(path):
    notebook = notebooks.read(notebooks.EXERCISES / path.name)
    execute(notebook, notebooks.EXERCISES)
    summary, count = notebook.cells[-1].outputs[0].text, len(sheet_of(path))
    assert summary.count("not attempted yet") == count
    assert summary.endswith(f"0 of {count} passed.\n")
