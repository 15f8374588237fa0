"""A real course server and a real Chromium, for tests and for looking at slides."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Page, Route, sync_playwright

ADDRESS = re.compile(r"Open (http://[^/]+)/\S*token=(\S+)")


class Server(NamedTuple):
    origin: str
    token: str

    def url(self, path: str) -> str:
        return f"{self.origin}/{path}?token={self.token}"


def chromium() -> str | None:
    """The browser that CHROMIUM names, or one on the PATH."""
    names = [os.environ.get("CHROMIUM", ""), "google-chrome", "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(
    folder: Path, *options: str, course: Sequence[str] = (sys.executable, "-m", "course_cli")
) -> Iterator[Server]:
    """Run `course serve` on `folder`, with Jupyter's own state kept in that folder too."""
    state = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_RUNTIME_DIR"]
    folder.mkdir(parents=True, exist_ok=True)
    with subprocess.Popen(
        [*course, "serve", str(folder), *options],
        cwd=folder,
        env=os.environ | {"BROWSER": "true"} | {name: str(folder / ".state") for name in state},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            found = next(filter(None, map(ADDRESS.search, process.stdout or [])), None)
            if found is None:
                raise RuntimeError("The server ended without printing its address.")
            yield Server(*found.groups())
        finally:
            process.terminate()


@contextmanager
def browsing() -> Iterator[tuple[Page, list[str]]]:
    """A page of 1280 x 720, and a growing list of the outside requests, which are all blocked."""
    outside: list[str] = []

    def is_outside(url: str) -> bool:
        return urlsplit(url).scheme.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def block(route: Route) -> None:
        outside.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=["--disable-quic"])
        context = browser.new_context(viewport={"width": 1280, "height": 720})
        context.set_default_timeout(90_000)
        context.route(is_outside, block)
        yield context.new_page(), outside
        browser.close()
