"""Which exercises are finished. The record is kept in the learner's own copy of the course."""

import json
import re
from pathlib import Path

from course_utils import storage

MARKER = ".course-versions.json"  # every learner's copy has this file
FOLDER = ".course-progress"  # a file for each lesson, so that two open sheets never clash


def copy_around(place: Path) -> Path | None:
    """The learner's copy that `place` lies in, if any."""
    return next((folder for folder in (place, *place.parents) if (folder / MARKER).exists()), None)


def read(copy: Path | None, lesson: int) -> set[str]:
    """The names of the lesson's exercises whose latest check passed."""
    try:
        return set(json.loads((copy / FOLDER / f"{lesson:02}.json").read_bytes()) if copy else [])
    except (OSError, ValueError, TypeError):
        return set()


def write(copy: Path, lesson: int, name: str, has_passed: bool) -> None:
    """Note the verdict on one exercise."""
    passed = read(copy, lesson)
    if has_passed != (name in passed):
        with storage.replacing(copy / FOLDER / f"{lesson:02}.json") as partial:
            partial.write_text(json.dumps(sorted(passed ^ {name})))


def sheets(copy: Path | None) -> dict[str, tuple[int, int]]:
    """For each lesson that has exercises, by its name: how many have passed, and of how many."""
    counts = {}
    for path in sorted((storage.course_folder() / "notebooks" / "exercises").glob("*.ipynb")):
        names = set(re.findall(r"exercises\.check\((\w+)", path.read_text(encoding="utf-8")))
        counts[path.stem] = len(names & read(copy, int(path.name[:2]))), len(names)
    return counts


def next_step(copy: Path | None) -> str:
    """A sentence that names the first lesson with exercises left, from the furthest one begun."""
    counts = sheets(copy)
    furthest = max((name for name, (done, _) in counts.items() if done), default="")
    left = [name for name, (done, total) in counts.items() if done < total]
    if not left:
        return "You have finished every exercise of the course."
    name = min(left, key=lambda name: (name < furthest, name))
    return f"Next: {'the other exercises of ' if counts[name][0] else ''}lesson {_title(name)}."


def show(folder: str | Path = ".") -> None:
    """Print the sheets that have been begun, the total, and what comes next."""
    counts = sheets(copy := copy_around(Path(folder).expanduser().resolve()))
    for name, (done, total) in counts.items():
        if done:
            print(f"{done} of {total}  {_title(name)}")
    done, total = map(sum, zip(*counts.values()))
    print(f"{done} of {total} exercises passed. {next_step(copy)}")


def _title(name: str) -> str:
    return f"{name[:2]} ({name[3:].replace('_', ' ')})"
