"""nbgrader's settings for this course. docs/grading.md says how to use them."""

import os
from pathlib import Path

c = get_config()  # noqa: F821 (nbgrader provides it)
here = Path(__file__).parent

c.CourseDirectory.course_id = "embeddings"
c.CourseDirectory.root = str(here)

# An upload is called <student id>_<assignment>.ipynb.
c.FileNameCollectorPlugin.named_regexp = (
    r"(.*[/\\])?(?P<student_id>[^/\\]+)_(?P<file_id>a\d_[a-z_]+)"
)

c.OverwriteCells.add_missing_cells = True
c.Autograde.autograde_preprocessors = [
    "course_cli.grading.plugins.RunApart",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.ExportApp.plugin_class = "course_cli.grading.plugins.Spreadsheet"

c.RunApart.seed = (here / "seed.txt").read_text().strip()
c.RunApart.cell_seconds = 120
c.RunApart.seconds = 600

# A submission is a program. It runs in the course's image, with no network, and sees
# only itself. Without this setting it would run on this computer, with all your rights.
c.RunApart.python = [
    *"docker run --rm --network=none --memory=4g --pids-limit=512".split(),
    *([f"--user={os.getuid()}"] if hasattr(os, "getuid") else []),
    *["--volume={folder}:/course", "embeddings-course"],
    *["timeout", str(c.RunApart.seconds + 100), "python"],
]
