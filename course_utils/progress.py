"""Progress bars for long work, which leave the same stored output on every run."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
hidden = ContextVar("hidden", default=False)  # set by work that shows one bar for all its parts


class Bar:
    """A bar that is full after `total` calls of `advance`, and says how long that will take."""

    def __init__(self, total: int, label: str) -> None:
        import ipywidgets  # slow to import, so only long work waits for it

        self.start = time.monotonic()
        self.meter, self.left = ipywidgets.IntProgress(max=max(total, 1)), ipywidgets.Label()
        if _in_notebook() and not hidden.get():
            box = ipywidgets.HBox([ipywidgets.Label(label), self.meter, self.left])
            view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
            shown = {"text/plain": f"{label} ...", "application/vnd.jupyter.widget-view+json": view}
            sys.modules["IPython"].display.display(shown, raw=True)

    def advance(self, *_: object) -> None:
        """Count one step. Arguments are ignored, so that this can serve as a callback."""
        self.meter.value += 1
        left = (time.monotonic() - self.start) * (self.meter.max / self.meter.value - 1)
        self.left.value = f"{tqdm.format_interval(left)} left" if left else ""
        if not left:
            self.meter.bar_style = "success"


def track(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Loop over `items` with a progress bar. Give their `total` if they have no length.

    >>> [2 * n for n in track(range(3), "Doubling")]
    [0, 2, 4]
    """
    total = len(items) if total is None else total  # type: ignore[arg-type]
    if not _in_notebook():
        yield from tqdm(items, label, total, leave=False, delay=3, disable=hidden.get())
        return
    bar, shown = Bar(min(total, 100), label), 0
    for done, item in enumerate(items, 1):
        yield item
        while shown < bar.meter.max * done // total:  # each step is a message to the browser
            bar.advance()
            shown += 1


def _in_notebook() -> bool:
    shell: Any = sys.modules.get("IPython")
    return bool(shell) and hasattr(shell.get_ipython(), "kernel")
