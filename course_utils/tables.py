"""Show DataFrames so that their text stays text."""

import sys
from collections.abc import Iterable
from itertools import count
from typing import Any

import pandas as pd

# pandas' own setting in a notebook, and ours.
WIDE = {
    "display.max_colwidth": (50, 100),
    "display.width": (80, 100),
    "display.max_columns": (20, 30),
}


def to_html(table: pd.DataFrame | pd.Series) -> str:
    """The table as HTML in which nothing is read as a tag or a formula.

    >>> "&lt;b&gt;" in to_html(pd.DataFrame({"text": ["<b>"]}))
    True
    """
    frame = table.to_frame(table.name or "") if isinstance(table, pd.Series) else table
    with _wide():
        return as_text(frame._repr_html_() or "")


def as_text(escaped: str) -> str:
    """Escaped HTML, with the marks that begin a formula each shut in an element of its own."""
    return escaped.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def use_in_notebook() -> None:
    """Show every DataFrame and Series in this notebook as `to_html` does."""

    def plain(table: pd.DataFrame | pd.Series, printer: Any, _is_cycle: bool) -> None:
        with _wide():
            printer.text(repr(table))

    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        for kind in (pd.DataFrame, pd.Series):
            shell.display_formatter.formatters["text/html"].for_type(kind, to_html)
            shell.display_formatter.formatters["text/plain"].for_type(kind, plain)


def unique(names: Iterable[Any]) -> list[str]:
    """Names for columns, none empty and none twice."""
    result: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        name = str(name).strip() or f"column_{place}"
        options = (f"{name}_{n}" if n > 1 else name for n in count(1))
        result[next(option for option in options if option not in result)] = None
    return list(result)


def _wide() -> Any:
    """Room for sentences, where the reader has not chosen a width of their own."""
    chosen = {name: pd.get_option(name) for name in WIDE}
    return pd.option_context(
        {k: wide if chosen[k] == usual else chosen[k] for k, (usual, wide) in WIDE.items()}
    )
