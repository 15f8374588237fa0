"""Two plugins for nbgrader: one runs each submission apart, and one writes a safe CSV file."""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import MissingEntry
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Integer, List, Unicode

from course_cli.grading import run
from course_utils.export import as_text


class RunApart(NbGraderPreprocessor):
    """In place of nbgrader's Execute: the notebook runs in a folder that holds nothing else."""

    seed = Unicode("0", help="Chooses the hidden cases and the held-out data.").tag(config=True)
    cell_seconds = Integer(120).tag(config=True)
    seconds = Integer(600, help="For the whole notebook.").tag(config=True)
    python = List(
        Unicode(), [sys.executable], help="Starts Python. {folder} is the submission's folder."
    ).tag(config=True)

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            sent = nbformat.from_dict(notebook | {"metadata": {"course_seed": self.seed}})
            nbformat.write(sent, path := Path(folder, "submission.ipynb"))
            command = [word.replace("{folder}", folder) for word in self.python]
            command += [
                "-P",
                "-m",
                run.__name__,
                path.name,
                str(self.cell_seconds),
                str(self.seconds),
            ]
            subprocess.run(command, cwd=folder, timeout=self.seconds + 120, check=True)
            results = nbformat.read(path, 4)
        for cell, result in zip(notebook.cells, results.cells, strict=True):
            if cell.cell_type == "code":  # only the outputs are taken back
                cell.outputs = _for_marking(result.outputs) if run.is_test(cell) else result.outputs
        return notebook, resources


def _for_marking(outputs: list[Any]) -> list[Any]:
    """nbgrader reads the first error, warning or result. Only errors and the last result count."""
    errors, results, printed = (
        [output for output in outputs if output.output_type == kind]
        for kind in ("error", "execute_result", "stream")
    )
    for output in printed:
        output.name = "stdout"
    return errors + printed + results[-1:]


class Spreadsheet(ExportPlugin):
    """A row for each learner, and a column for each assignment. Names stay text."""

    def export(self, gradebook: Any) -> None:
        names = [a.name for a in gradebook.assignments if a.name in (self.assignment or [a.name])]

        def mark(name: str, student: str) -> float | str:
            try:
                work = gradebook.find_submission(name, student)
            except MissingEntry:
                return ""  # which is not a mark of 0
            if work.needs_manual_grade:
                self.log.warning("%s: the written answers of %s have no mark yet.", name, student)
            return float(round(max(0, work.score - work.late_submission_penalty), 2))

        with open(self.to or "grades.csv", "w", newline="", encoding="utf-8-sig") as file:
            table = csv.writer(file)
            table.writerow(["student_id", "last_name", "first_name", "email", *names])
            for who in gradebook.students:
                if who.id in (list(map(str, self.student)) or [who.id]):
                    about = [who.id, who.last_name, who.first_name, who.email]
                    marks = [mark(name, who.id) for name in names]
                    table.writerow(
                        [*(as_text(" ".join((value or "").split())) for value in about), *marks]
                    )
