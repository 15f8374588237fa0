"""An instructor's folder, and made-up submissions to it."""

import csv
import os
import subprocess
import sys
import sysconfig

import nbformat

import course_cli

HERE = "import sys; c.RunApart.python = [sys.executable]"


class Course:
    def __init__(self, folder, *settings):
        self.folder = folder
        assert course_cli.main(["assignments", str(folder)]) == 0
        with open(folder / "nbgrader_config.py", "a") as file:
            print(*settings, sep="\n", file=file)

    def nbgrader(self, *words, check=True):
        command = [sys.executable, "-m", "nbgrader", *words]
        private = os.environ | {"JUPYTER_CONFIG_DIR": str(self.folder / ".jupyter")}
        private["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
        done = subprocess.run(command, cwd=self.folder, env=private, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done.stderr

    def notebook(self, step, name):
        return nbformat.read(self.folder / step / name / f"{name}.ipynb", 4)

    def solved(self, name, **changes):
        """The released notebook with the solutions in it. A change is a cell's text, or None."""
        cells = []
        for cell, source in zip(
            *(self.notebook(step, name).cells for step in ("release", "source"))
        ):
            about = cell.metadata.get("nbgrader", {})
            cell.source = changes.get(
                about.get("grade_id"), source.source if about.get("solution") else cell.source
            )
            cells += [cell] * (cell.source is not None)
        return nbformat.v4.new_notebook(
            cells=cells, metadata=self.notebook("release", name).metadata
        )

    def upload(self, name, student, notebook):
        path = self.folder / "downloaded" / name / "archive" / f"{student}_{name}.ipynb"
        path.write_text(notebook if isinstance(notebook, str) else nbformat.writes(notebook))

    def marks(self):
        self.nbgrader("export")
        with open(self.folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
            return {row["student_id"]: row for row in csv.DictReader(file)}
