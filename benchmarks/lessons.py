"""Seconds, peak memory and widget delay for every notebook, against the budgets."""

from collections.abc import Iterator

from nbformat.v4 import new_code_cell

from tools import notebooks
from tools.execute import execute

LONG_LESSONS = {*range(7, 12), *range(13, 26)}  # these train or run models
TIME_THE_VIEWS = """
import gc as _gc, math as _math, statistics as _statistics, timeit as _timeit
_views = [item for item in _gc.get_objects() if type(item).__module__ == "course_utils.widgets"]
_delays = [_statistics.median(_timeit.repeat(view.redraw, number=1)) for view in _views]
print(_math.ceil(1000 * max(_delays, default=0)))
"""


def rows(numbers: list[str]) -> Iterator[dict[str, str]]:
    total = 0.0
    for path in notebooks.find(numbers=numbers):
        notebook = notebooks.read(path)
        notebook.cells.append(new_code_cell(TIME_THE_VIEWS))
        cost = execute(notebook, path.parent)
        seconds = cost.seconds - cost.cells.pop(len(notebook.cells) - 1)
        total += seconds
        delay = int(notebook.cells[-1].outputs[0].text)
        solutions = notebooks.SOLUTIONS / path.name
        exercises = (
            execute(notebooks.read(solutions), solutions.parent).seconds
            if solutions.exists()
            else 0
        )
        measured = {
            "Seconds": (seconds, 120 if int(path.name[:2]) in LONG_LESSONS else 45),
            "Slowest cell, s": (max(cost.cells.values()), 45),
            "Peak MB": (cost.peak_mb, 2000),
            "Stored KB": (path.stat().st_size / 1000, 700),
            "Widget, ms": (delay, 100),
            "Solutions, s": (exercises, 45),
        }
        yield {"Lesson": path.name[:2]} | {
            name: (f"{value:,.0f}" if value else "")
            + (f" (over {budget})" if value > budget else "")
            for name, (value, budget) in measured.items()
        }
    yield {"Lesson": "All", "Seconds": f"{total:,.0f}"}
