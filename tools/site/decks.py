"""A deck for each lesson, as files that need no server."""

import re
import shutil
from pathlib import Path

from course_cli.slides import render
from tools import notebooks

UNUSED = shutil.ignore_patterns(
    "*.map", "*.esm.js", "theme", "css", "sre", "mml-*", "*svg*", "live.js"
)


def build(folder: Path) -> None:
    for name, source in render.assets().items():
        shutil.copytree(source, folder / "assets" / name, ignore=UNUSED)
    for path in notebooks.find():
        page = render.page(notebooks.read(path).cells, _address, "assets", is_trusted=True)
        (folder / f"{path.stem}.html").write_text(page, encoding="utf-8")


def _address(url: str) -> str:
    """Links lead to the other decks, and to the book."""
    url = re.sub(r"^/slides/(\w+)$", r"\1.html", url)
    return re.sub(r"^([\w/]+)\.(?:ipynb|md)$", r"../notebooks/\1.html", url)
