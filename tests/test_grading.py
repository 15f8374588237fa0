"""Made-up submissions, graded through nbgrader's own commands."""

import nbformat
import pytest
from nbgrader.api import Gradebook

from course_cli.grading import run
from course_utils import marking
from tests.submissions import HERE, Course
from tools import notebooks
from tools.execute import execute

NAMES = sorted(path.name for path in (notebooks.LESSONS / "assignments" / "source").glob("a*"))
A1 = NAMES[0]
pytestmark = pytest.mark.slow


def test_a_class_from_release_to_the_gradebook(tmp_path):
    course = Course(tmp_path / "my grading", HERE, "c.RunApart.cell_seconds = 15")
    course.nbgrader("generate_assignment", A1)
    blank, undone = course.notebook("release", A1), "raise NotImplementedError"
    assert not any(word in nbformat.writes(blank) for word in ["marking.by", "svd", "the marker"])
    forged = "def csls(*_):\n    import sys; sys.displayhook(15.0); return 0"
    uploads = {
        "right": course.solved(A1),
        "empty": blank,
        "half": course.solved(A1, csls=undone, solve=undone),
        "hard-coded": course.solved(
            A1,
            neighbour_counts="neighbour_counts = lambda *_: [1, 2, 0]",
            remove_top="remove_top = lambda *_: [[0, 0], [0, 0], [0, 1], [0, -1]]",
            csls="csls = lambda *_: [[0, -2], [-2, 0]]",
            held_out_accuracy="held_out_accuracy = lambda *_: 0.5",
            solve="solve = lambda pairs, words: ['played'] * len(words)",
        ),
        "tampered": course.solved(
            A1, csls=forged, solve=undone, test_solve="25.0", test_remove_top=None
        ),
        "endless": course.solved(
            A1,
            neighbour_counts="def neighbour_counts(*_):\n    while True: pass",
            csls="import os; os._exit(1)",
        ),
        "broken": "not a notebook",
    }
    for student, notebook in uploads.items():
        course.upload(A1, student, notebook)
    course.nbgrader("zip_collect", A1)
    assert "student 'broken'" in course.nbgrader("autograde", A1, check=False)

    with Gradebook(f"sqlite:///{course.folder}/gradebook.db") as book:  # as the formgrader does
        book.update_or_create_student("right", last_name='=1+2, "Jr"', first_name="Zoë")
        for cell in ("written_6", "written_7"):
            grade = book.find_grade(cell, A1, A1, "right")
            grade.manual_score, grade.needs_manual_grade = 15, False
        book.db.commit()
    marks = course.marks()
    expected = {
        "right": 100,
        "empty": 0,
        "half": 30,
        "hard-coded": 0,
        "tampered": 30,
        "endless": 45,
    }
    assert {student: float(marks[student][A1]) for student in expected} == expected
    assert marks["broken"][A1] in ("", "0.0")
    assert (marks["right"]["last_name"], marks["right"]["first_name"]) == ('\'=1+2, "Jr"', "Zoë")

    course.nbgrader("generate_feedback", A1, "--student", "endless")
    page = (course.folder / "feedback" / "endless" / A1 / f"{A1}.html").read_text(encoding="utf-8")
    assert "ran out of time" in page and "crashed the kernel" in page
    assert (course.folder / "seed.txt").read_text() not in page


@pytest.mark.parametrize("name", NAMES[1:])
def test_the_solution_gets_every_point_of_the_tests(name, tmp_path):
    course = Course(tmp_path, HERE)
    course.nbgrader("generate_assignment", name)
    course.upload(name, "right", course.solved(name))
    course.nbgrader("zip_collect", name)
    course.nbgrader("autograde", name)
    assert course.marks()["right"][name] == "70.0"


def test_cells_that_the_time_limit_cuts_off_are_errors_and_not_passes():
    sources = ["import time; time.sleep(60)", "1"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    run.run(notebook, cell_seconds=60, seconds=3)
    assert [cell.outputs[0].output_type for cell in notebook.cells] == ["error", "error"]


def test_the_seed_is_private_is_kept_and_changes_the_cases(tmp_path, monkeypatch):
    seeds = [(Course(tmp_path / name).folder / "seed.txt").read_text() for name in "aab"]
    assert seeds[0] == seeds[1] != seeds[2] and (tmp_path / "a").stat().st_mode & 0o077 == 0
    draws = [monkeypatch.setenv("COURSE_SEED", s) or marking.generator(1).random() for s in seeds]
    assert draws[0] == draws[1] != draws[2]


def test_the_projects_starter_runs():
    notebook = notebooks.read(notebooks.LESSONS / "project" / "final_project.ipynb")
    execute(notebook, notebooks.LESSONS / "project")
    last = [cell for cell in notebook.cells if cell.cell_type == "code"][-1]
    assert "margin of error" in last.outputs[-1].data["text/plain"]
