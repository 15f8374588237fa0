"""Run one submission, in place, so that a cell that hangs or crashes costs only its own marks.

Usage: python -m course_cli.grading.run NOTEBOOK SECONDS_FOR_A_CELL SECONDS_IN_ALL

It needs no nbgrader, so that it can run inside the course's image.
"""

import os
import sys
import time
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError


def fail(cell: Any, reason: str) -> None:
    error = {"ename": "NotGraded", "evalue": reason, "traceback": [reason]}
    cell.outputs = [nbformat.v4.new_output("error", **error)]


def is_test(cell: Any) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("grade"))


def run(notebook: Any, cell_seconds: int, seconds: int) -> None:
    """After a hang or a crash, a new kernel repeats the earlier answers, and goes on."""
    deadline = time.monotonic() + seconds
    todo = [place for place, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    done: list[int] = []
    for place in todo:
        notebook.cells[place].metadata.pop("tags", None)  # one of them would skip the cell
        fail(notebook.cells[place], f"The notebook's limit of {seconds} seconds was used up.")

    def note_error(cell: Any, execute_reply: Any, **_: Any) -> None:
        reply = execute_reply["content"]  # the outputs could hide an error, but this cannot
        if reply["status"] != "ok" and not any(o.output_type == "error" for o in cell.outputs):
            fail(cell, f"{reply.get('ename')}: {reply.get('evalue')}")

    while todo and time.monotonic() < deadline:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            allow_errors=True,
            shutdown_kernel="immediate",
            store_widget_state=False,
            timeout_func=lambda _: max(1, min(cell_seconds, round(deadline - time.monotonic()))),
            on_cell_executed=note_error,
        )
        with client.setup_kernel():
            for place in [*(p for p in done if not is_test(notebook.cells[p])), *todo]:
                if time.monotonic() > deadline:
                    break
                todo, done = ([p for p in places if p != place] for places in (todo, done))
                try:
                    client.execute_cell(notebook.cells[place], place)
                except (CellTimeoutError, DeadKernelError) as error:
                    is_dead = isinstance(error, DeadKernelError)
                    cause = "crashed the kernel" if is_dead else "ran out of time"
                    fail(
                        notebook.cells[place], f"This cell {cause}. The later ones were still run."
                    )
                    break
                done = sorted([*done, place])


if __name__ == "__main__":
    path, *limits = sys.argv[1:]
    submission = nbformat.read(path, 4)
    os.environ["COURSE_SEED"] = submission.metadata["course_seed"]
    run(submission, *map(int, limits))
    Path(path).write_text(nbformat.writes(submission), encoding="utf-8")
