"""An IPython extension: when a lesson's cell is run too early, say what to run first."""

import json
import os
import re
import symtable
from contextlib import suppress
from pathlib import Path
from typing import Any


def advice(shell: Any, name: str, source: str) -> str | None:
    """Where the name is made, if a cell of this notebook makes it."""
    opened = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    for path in sorted(Path().glob("[0-9][0-9]_*.ipynb")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            cells = [(c["cell_type"], "".join(c["source"])) for c in _cells(path)]
            if path.name != opened and ("code", source) not in cells:
                continue
            heading = "the title"
            for kind, text in cells:
                if text == source:
                    break
                if kind == "markdown" and (found := re.match(r"##+ (.*)", text)):
                    heading = f'"{found[1]}"'
                elif kind == "code" and name in _names_made(shell.transform_cell(text)):
                    return (
                        f"`{name}` is made by an earlier cell, under {heading}, which has not run "
                        "since the kernel started.\nClick this cell, and choose Run > Run All "
                        "Above Selected Cell. Then run this cell again."
                    )
    return None


def _cells(path: Path) -> list[Any]:
    return list(json.loads(path.read_bytes())["cells"])


def _names_made(code: str) -> list[str]:
    try:
        symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    except SyntaxError:
        return []
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()]


def load_ipython_extension(shell: Any) -> None:
    def after(result: Any) -> None:
        error = result and result.error_in_exec
        if isinstance(error, NameError) and error.name:
            print(advice(shell, error.name, result.info.raw_cell) or "", end="")

    shell.events.register("post_run_cell", after)
