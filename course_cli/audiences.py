"""The parts of a lesson that are for one audience only: speaker notes, and the claims for CI."""

import json
import re
from typing import Any

CLAIM = "claim"  # the tag of a cell whose asserts hold what the text says
FOLDED = "hide-input"  # the tag of a cell whose code the room need not see
HIDDEN = "hide-cell"  # the same, and for its output too
_NOTE = re.compile(r"\s*<!--((?:(?!<!--|-->).)*)-->\s*\Z", re.DOTALL)


def tags(cell: Any) -> list[str]:
    return list(cell["metadata"].get("tags", []))


def slide_type(cell: Any) -> str:
    return str(cell["metadata"].get("slideshow", {}).get("slide_type") or "-")


def split_note(markdown: str) -> tuple[str, str]:
    """A text cell's prose, and the speaker's note in the HTML comment that ends it.

    >>> split_note("## Angles\\n\\n<!-- 2 min. -->")
    ('## Angles', '2 min.')
    """
    note = _NOTE.search(markdown)
    return (markdown[: note.start()], note[1].strip()) if note else (markdown, "")


def without_claims(stored: bytes) -> bytes:
    """A notebook for a learner, who should get a new result from a new setting, not an error.

    Its cells keep their outputs, but lose their numbers: they have not run in the learner's kernel.
    """
    if b'"execution_count"' not in stored:
        return stored
    notebook = json.loads(stored)
    notebook["cells"] = [cell for cell in notebook["cells"] if CLAIM not in tags(cell)]
    for cell in notebook["cells"]:
        for part in [cell, *cell.get("outputs", [])]:
            if "execution_count" in part:
                part["execution_count"] = None
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
