"""`course data`: fetch what is missing, list what is where, and empty the cache of vectors."""

import os
import sys
from functools import partial
from pathlib import Path

from course_cli import waiting
from course_utils import storage
from course_utils.errors import CourseError
from course_utils.fetch import HUB_NAME, catalogue, find, folder_name


def missing(everything: bool = False) -> list[str]:
    """The sets that are not here yet, in the order in which the lessons need them."""
    usual = [name for name, s in catalogue().items() if everything or not s.get("on_request")]
    return [name for name in usual if not find(name)]


def get(name: str) -> Path:
    """Fetch a set or a model on the hub, or convert a model's folder, unless that is under way."""
    if not (name in catalogue() or HUB_NAME.fullmatch(name) or Path(name).is_absolute()):
        raise CourseError(f"There is no data set {name!r}. Choose from {', '.join(catalogue())}.")
    if found := find(name):
        return found
    source = catalogue().get(name, {"title": name, "repository": name, "revision": "main"})
    source = source | {"name": name}
    from course_cli import recipes  # slow to import, and seldom needed

    if Path(name).is_absolute():
        return waiting.prepare(folder_name(name), partial(recipes.own_model, Path(name)))
    print(f"Fetching {source['title']} ...", flush=True)
    return waiting.prepare(
        folder_name(name), partial(recipes.RECIPES.get(name, recipes.model), source)
    )


def fetch(names: list[str], everything: bool) -> int:
    """The exit code is 1 if a set failed, unless only one lesson needs it and nobody named it."""
    exit_code = 0
    for name in names or missing(everything):
        try:
            get(name)
        except CourseError as error:
            lesson = None if names or everything else catalogue()[name].get("needed_by")
            print(error, f"Only {lesson} needs it." if lesson else "", file=sys.stderr, flush=True)
            exit_code = exit_code if lesson else 1
    return exit_code


def show_list() -> None:
    for name in catalogue():
        if folder := find(name):
            print(f"{name:<12} {storage.size(folder) / 1e6:>4.0f} MB  {folder}")
        else:
            print(f"{name:<12} missing  fetch it with: course data {name}")
    for copy in [*_prepared("hub-*"), *_copies()]:
        print(f"{'your own':<12} {storage.size(copy) / 1e6:>4.0f} MB  {copy}")
    if _copies():
        print("To remove the fast copies of your vector files and models: course data --clean")


def clean() -> None:
    """Remove the fast copies of the user's vectors and models, and what killed processes left."""
    copies = _copies()
    for copy in copies:
        storage.discard(copy)
    for folder in storage.folders():
        storage.sweep(folder / storage.PREPARED)
    if left := _copies():
        raise CourseError(f"Could not remove {left[0]}. Is it read-only, or open in a kernel?")
    print(f"Removed the fast copies of {len(copies)} file(s). The originals are untouched.")


def _copies() -> list[Path]:
    return _prepared("vectors-*") + _prepared("model-*")


def _prepared(pattern: str) -> list[Path]:
    found = (path for f in storage.folders() for path in (f / storage.PREPARED).glob(pattern))
    return sorted({path for path in found if os.access(path, os.R_OK)})  # not other users'
