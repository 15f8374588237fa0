"""Find the course's notebooks, and read and write them in one tidy form."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_cli.audiences import slide_type, tags

ROOT = Path(__file__).parent.parent
LESSONS = ROOT / "notebooks"
SOLUTIONS = LESSONS / "solutions"
EXERCISES = LESSONS / "exercises"

RAN = "digest_of_the_code_that_ran"  # in the metadata: ties the stored pictures to their code
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def find(folder: Path = LESSONS, numbers: Iterable[str] = ()) -> list[Path]:
    """The folder's notebooks in order: all, or those of the given lesson numbers."""
    wanted = {number.zfill(2) for number in numbers}
    if unknown := wanted - {path.name[:2] for path in LESSONS.glob("*.ipynb")}:
        raise SystemExit(f"There is no lesson {', '.join(sorted(unknown))}.")
    paths = sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    return [path for path in paths if not wanted or path.name[:2] in wanted]


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def code_digest(notebook: NotebookNode) -> str:
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    return hashlib.sha256(json.dumps(code).encode()).hexdigest()[:16]


def tidy(notebook: NotebookNode) -> NotebookNode:
    """Remove, in place, whatever differs between two runs or two computers."""
    ran = {RAN: notebook.metadata[RAN]} if RAN in notebook.metadata else {}
    notebook.metadata = nbformat.from_dict(METADATA | ran)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        kept = {"slideshow": {"slide_type": slide_type(cell)}} if slide_type(cell) != "-" else {}
        cell.metadata = nbformat.from_dict(kept | ({"tags": tags(cell)} if tags(cell) else {}))
        for output in cell.get("outputs", []):
            # A widget dies with its kernel. Its plain text stays, to say that it is there.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def as_text(notebook: NotebookNode) -> str:
    return nbformat.writes(tidy(notebook)) + "\n"


def write(notebook: NotebookNode, path: Path) -> None:
    path.write_text(as_text(notebook), encoding="utf-8", newline="\n")
