"""Call a learner's function safely: on copies of its arguments, and for a limited time."""

import _thread
import copy
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import psutil

from course_utils.values import describe

MEMORY = 2**30  # bytes that one call may add


class Endless(Exception):
    """The call was stopped, as it took too much time or memory."""


class Trial(NamedTuple):
    """What one call gave or raised, how long it took, and whether it changed its arguments."""

    result: Any
    error: Exception | None
    seconds: float
    changed: bool


def run(function: Callable[..., Any], case: tuple[Any, ...], seconds: float) -> Trial:
    """Call the function. A generator's items are collected in a list."""
    arguments, start = copy.deepcopy(case), time.monotonic()
    result, error = None, None
    try:
        # A division by zero shows in the result, so it needs no warning.
        with warnings.catch_warnings(action="ignore"), _limited(seconds):
            result = function(*arguments)
            result = list(result) if isinstance(result, Iterator) else result
    except Exception as raised:
        error = raised
    changed = list(map(describe, arguments)) != list(map(describe, case))
    return Trial(result, error, time.monotonic() - start, changed)


@contextmanager
def _limited(seconds: float) -> Iterator[None]:
    """Past the limits, a second thread interrupts this one, as Ctrl+C would."""
    done, stopped, process = threading.Event(), threading.Event(), psutil.Process()
    deadline, most = time.monotonic() + seconds, process.memory_info().rss + MEMORY

    def watch() -> None:
        while not done.wait(0.05):
            if time.monotonic() > deadline or process.memory_info().rss > most:
                stopped.set()
                _thread.interrupt_main()

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # it may be set to "ignore"
    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        try:
            yield
        finally:
            done.set()
            watcher.join()
    except KeyboardInterrupt as interrupt:
        if not stopped.is_set():
            raise
        raise Endless().with_traceback(interrupt.__traceback__) from None
    finally:
        signal.signal(signal.SIGINT, usual)
