"""Lint, types, tests and notebooks: what `make check` and `make test` run.

Usage: python -m tools.check [NN ...]   the quick loop, with the notebooks of these lessons
       python -m tools.check --all      everything
"""

import argparse
import subprocess
import sys

from tools import notebooks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*")
    parser.add_argument("--all", action="store_true")
    options = parser.parse_args()

    pytest = [
        "pytest",
        "-q",
        "--nbval",
        "--nbval-current-env",
        "tests",
        "course_utils",
        "course_cli",
    ]
    if options.all or options.numbers:
        for folder in (notebooks.LESSONS, notebooks.SOLUTIONS):
            pytest += map(str, notebooks.find(folder, options.numbers))
    if not options.all:
        pytest += ["-m", "not slow", "--exitfirst"]
    for command in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], pytest):
        if code := subprocess.call([sys.executable, "-m", *command], cwd=notebooks.ROOT):
            raise SystemExit(code)


if __name__ == "__main__":
    main()
