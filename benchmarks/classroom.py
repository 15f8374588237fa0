"""Ten learners run lesson 02 at once on a real JupyterHub: `python -m benchmarks.classroom`.

Run it as root on Linux, with configurable-http-proxy on the PATH, from an environment that other
users can read.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import mean

import psutil
import requests
import websocket
from jupyter_client.session import Session

from benchmarks.trial_hub import FIRST_ID
from course_utils import fetch, storage
from tools import browser, notebooks, slides

LEARNERS = 10
LOG = notebooks.ROOT / "build" / "hub.log"
LESSON = notebooks.find(numbers=["02"])[0]
CONFIG = """
from pathlib import Path
from benchmarks.trial_hub import configure
load_subconfig("jupyterhub_config.py", {docs!r})
configure(get_config(), Path({scratch!r}), {ports!r}, {token!r})
"""


def call(method: str, url: str, token: str, **body: str) -> requests.Response:
    headers = {"Authorization": f"token {token}"}
    return requests.request(method, url, headers=headers, json=body or None, timeout=200)


def wait_for(is_ready: Callable[[], object]) -> None:
    deadline = time.monotonic() + 200
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if is_ready():
                return
        time.sleep(0.5)
    raise TimeoutError(f"The hub or a learner's server did not start. See {LOG}.")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_hub(scratch: Path) -> Iterator[browser.Server]:
    scratch.chmod(0o755)  # root owns the data, so the learners can only read it
    for name in ("word2vec", "imdb", "reuters", "minilm"):
        folder = fetch.locate(name)
        shutil.copytree(folder, scratch / "data" / storage.PREPARED / folder.name)
    (private := scratch / "hub").mkdir(0o700)
    ports, token = [free_port() for _ in range(3)], secrets.token_hex(24)
    docs = str(notebooks.ROOT / "docs")
    config = CONFIG.format(docs=docs, scratch=str(scratch), ports=ports, token=token)
    (private / "trial.py").write_text(config, encoding="utf-8")
    command = [sys.executable, "-m", "jupyterhub", "--config", "trial.py", "--log-level", "WARN"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PYTHONPATH": str(notebooks.ROOT), "PATH": path}
    LOG.parent.mkdir(exist_ok=True)
    with (
        open(LOG, "wb") as log,
        subprocess.Popen(command, cwd=private, env=variables, stdout=log, stderr=log) as process,
    ):
        try:
            hub = browser.Server(f"http://127.0.0.1:{ports[0]}", token)
            wait_for(lambda: call("GET", f"{hub.origin}/hub/api/users", token).ok)
            yield hub
        finally:
            process.terminate()


def enrol(hub: browser.Server, number: int) -> browser.Server:
    """Make a learner, start their server, and return its address with their own token."""
    user = f"{hub.origin}/hub/api/users/learner-{number}"
    for url in (user, f"{user}/server"):
        call("POST", url, hub.token).raise_for_status()
    wait_for(lambda: call("GET", user, hub.token).json()["server"])
    token = call("POST", f"{user}/tokens", hub.token).json()["token"]
    return browser.Server(f"{hub.origin}/user/learner-{number}", token)


def study(server: browser.Server) -> float:
    """Run the learner's own copy of the lesson in a new kernel, as the browser would."""
    start, path = time.perf_counter(), f"notebooks/{LESSON.name}"
    notebook = call("GET", f"{server.origin}/api/contents/{path}", server.token).json()["content"]
    session = call(
        "POST", f"{server.origin}/api/sessions", server.token, path=path, type="notebook"
    )
    channels = f"ws{server.origin[4:]}/api/kernels/{session.json()['kernel']['id']}/channels"
    header = [f"Authorization: token {server.token}"]
    with closing(websocket.create_connection(channels, 200, header=header)) as kernel:
        for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            request = Session().msg("execute_request", {"code": cell["source"], "silent": False})
            kernel.send(json.dumps(request | {"channel": "shell"}, default=str))
            reply: dict = {}
            while reply.get("msg_type") != "execute_reply":
                frame = kernel.recv()
                reply = json.loads(frame) if isinstance(frame, str) else {}
            if reply["content"]["status"] != "ok":
                raise SystemExit(f"A cell failed: {reply['content']}")
    return time.perf_counter() - start


def report_memory() -> None:
    """Proportional set size charges a shared page once, split among those who use it."""
    user_ids = range(FIRST_ID, FIRST_ID + LEARNERS)
    maps = [
        m
        for p in psutil.process_iter(["uids"])
        if p.info["uids"].real in user_ids
        for m in p.memory_maps()
    ]
    matrix = [m for m in maps if m.path.endswith("vectors.npy")]
    charged, size = sum(m.pss for m in matrix), os.path.getsize(matrix[0].path)
    each = sum(m.pss for m in maps) / LEARNERS
    print(f"Memory for each learner's server and kernel: {each / 1e6:.0f} MB")
    print(
        f"{len(matrix)} kernels map the {size / 1e6:.0f} MB of vectors, in {charged / 1e6:.0f} MB"
    )
    if len(matrix) != LEARNERS or charged > 1.05 * size:
        raise SystemExit("The vectors are not shared.")


def check_tokens(servers: list[browser.Server]) -> None:
    for mine in servers:
        for other in servers:
            opened = call("GET", f"{other.origin}/api/contents", mine.token).ok
            if opened != (other is mine):
                raise SystemExit(
                    f"The token of {mine.origin} at {other.origin}: opened is {opened}."
                )
    print("Each token opens its own server and no other.")


def check_slides(server: browser.Server) -> None:
    with browser.browsing() as (page, outside):
        page.set_extra_http_headers({"Authorization": f"token {server.token}"})
        slides.open_live(page, server, "00_start_here")
        link = page.locator("a[href*='slides/']").first.evaluate("link => link.href")
        if (faults := slides.inspect(page, run=True) + outside) or not link.startswith(
            server.origin
        ):
            raise SystemExit(f"The slides fail under the hub: {faults}, {link}")
    print("Slides and their Present links work under the hub.")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_hub(Path(scratch)) as hub,
        ThreadPoolExecutor(LEARNERS) as pool,
    ):
        start = time.perf_counter()
        servers = list(pool.map(partial(enrol, hub), range(LEARNERS)))
        print(f"{LEARNERS} servers started in {time.perf_counter() - start:.0f} s")
        times = list(pool.map(study, servers))
        print(f"All ran the lesson at once: mean {mean(times):.0f} s, slowest {max(times):.0f} s")
        report_memory()
        check_tokens(servers)
        check_slides(servers[0])


if __name__ == "__main__":
    main()
