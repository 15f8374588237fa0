"""Print the tables of docs/performance.md: `python -m benchmarks [PART ...]`."""

import argparse
import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks import (
    encoders,
    index,
    large_files,
    lessons,
    race,
    scaling,
    startup,
    text_races,
    vector_races,
)

RACES = [vector_races.files, vector_races.neighbours, vector_races.scores]
RACES += [text_races.texts, text_races.documents, text_races.training]
PARTS = [
    "lessons",
    "startup",
    "scaling",
    "large",
    "encoders",
    "index",
    *(group.__name__ for group in RACES),
]


def print_table(rows: Iterable[dict[str, str]]) -> None:
    names: list[str] = []
    for row in rows:
        if not names:
            names = list(row)
            print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")
        print(f"| {' | '.join(row.get(name, '') for name in names)} |", flush=True)


def races(parts: list[str], scratch: Path) -> Iterator[dict[str, str]]:
    for group in RACES:
        if group.__name__ in parts:
            yield from map(race.run, group(scratch))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"default: all of {', '.join(PARTS)}")
    parser.add_argument("--lessons", nargs="+", default=[], metavar="NN")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)  # first on the search path, so that fast copies vanish with it
        os.environ["COURSE_DATA"] = f"{scratch}{os.pathsep}{os.environ.get('COURSE_DATA', '')}"
        if "lessons" in parts:
            print_table(lessons.rows(options.lessons))
        if "startup" in parts:
            print_table(startup.rows(scratch))
        print_table(races(parts, scratch))
        if "encoders" in parts:
            print_table(encoders.rows(scratch))
        if "index" in parts:
            print_table(index.rows(scratch))
        if "scaling" in parts:
            print_table(scaling.rows(scratch))
        if "large" in parts:
            print_table(large_files.rows(scratch))


if __name__ == "__main__":
    main()
