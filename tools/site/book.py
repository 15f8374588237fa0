"""The searchable book: lessons, exercises, manual and API reference, built by Sphinx."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from course_cli import audiences
from tools import notebooks

HERE = Path(__file__).parent
PRESENT_LINK = re.compile(r"\[([^\]]+)\]\(/slides/(\w+)\)")


def build(site: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        for name in ("docs", "images", "data"):
            shutil.copytree(notebooks.ROOT / name, source / name)
        for page in (HERE / "conf.py", HERE / "index.md", HERE / "api.rst"):
            shutil.copy(page, source)
        shutil.copytree(HERE / "static", source / "static")
        for folder in (notebooks.LESSONS, notebooks.EXERCISES, notebooks.SOLUTIONS):
            target = source / folder.relative_to(notebooks.ROOT)
            target.mkdir()
            for path in notebooks.find(folder):
                _copy_for_readers(path, target / path.name)
        shutil.copy(notebooks.LESSONS / "glossary.md", source / "notebooks")
        sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--doctree-dir"]
        subprocess.run([*sphinx, Path(scratch, "trees"), source, site], check=True)


def _copy_for_readers(path: Path, target: Path) -> None:
    """Without the speaker's notes and the claims, and with links to the static decks."""
    notebook = nbformat.reads(audiences.without_claims(path.read_bytes()).decode(), as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = audiences.split_note(cell.source)[0]
    if path.parent == notebooks.LESSONS:
        notebook.cells[0].source += f"\n\n[This lesson as slides](/slides/{path.stem})"
    for cell in notebook.cells:
        cell.source = PRESENT_LINK.sub(r'<a href="../decks/\2.html">\1</a>', cell.source)
        for output in cell.get("outputs", []):
            if picture := output.get("metadata", {}).get("image/png"):
                cell.metadata["mystnb"] = {"image": {"alt": picture["alt"]}}
    nbformat.write(notebook, target)
