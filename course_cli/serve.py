"""`course serve`: JupyterLab on the learner's copy of the course, behind a token."""

import os
import secrets
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import quote

from course_cli import data, download, lab, workspace
from course_utils import fetch, storage, threads
from course_utils.errors import CourseError

FETCHING = "The data arrives while you read. A cell that needs it sooner will wait for it."


def serve(folder: Path, ip: str, port: int, open_browser: bool) -> None:
    if not 0 <= port <= 65535:
        raise CourseError(f"There is no port {port}. Choose one from 1024 to 65535.")
    folder = folder.expanduser().resolve()
    if kept := workspace.lay_out(folder):
        print(workspace.news(folder, kept))
    for place in storage.folders():
        storage.sweep(place / storage.PREPARED)

    # Kernels start in the notebooks' folder, where a relative path would mean something else.
    os.environ["COURSE_DATA"] = os.pathsep.join(map(str, storage.folders()[:-1]))
    # So that `!course reset 01` works in a cell, although the environment was never activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # NumPy and pyarrow count the computer's cores, and would ignore a container's limit.
    os.environ["OMP_NUM_THREADS"] = str(threads.count())
    start = lab.start_page(folder)
    settings = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={start}", "--allow-root"]
    settings += lab.settings(folder)
    settings += ["--MappingKernelManager.transport_encryption=auto"]  # the computer may be shared
    if "JUPYTERHUB_API_TOKEN" in os.environ:  # the hub chooses the address and checks who comes
        hub_server = [sys.executable, "-m", "jupyterhub.singleuser", *settings]
        os.execv(sys.executable, [*hub_server, f"--ServerApp.default_url={start}"])

    from jupyterlab.labapp import LabApp

    # In the environment, not on the command line, where other users could read it.
    token = os.environ["JUPYTER_TOKEN"] = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    has_screen = sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
    server = LabApp.initialize_server(
        [
            *settings,
            f"--ServerApp.ip={ip}",
            f"--ServerApp.port={port}",
            f"--ServerApp.open_browser={open_browser and has_screen}",
            # A browser from Snap, or outside WSL, cannot open the file that would redirect it.
            f"--ServerApp.use_redirect_file={not _has_confined_browser()}",
            "--Application.log_level=ERROR",
            "--LabApp.extension_manager=readonly",  # the usual one asks PyPI for its catalogue
        ]
    )
    server.running_server_info = lambda kernel_count=True: f"Serving {folder}"
    host = "127.0.0.1" if ip == "0.0.0.0" else f"[{ip}]" if ":" in ip else ip
    address = f"http://{host}:{server.port}{start}?token={quote(token, safe='')}"
    message = (
        f"\nYour copy of the course is in {folder}\nOpen {address}\nTo stop, press Ctrl+C twice."
    )
    server.io_loop.add_callback(print, message, flush=True)  # once the server is listening
    if download.is_forbidden() or not data.missing():
        server.start()
        return
    server.io_loop.add_callback(print, FETCHING, flush=True)
    # In a session of its own, so that the first Ctrl+C, which only asks, does not end it.
    with subprocess.Popen(
        fetch.COMMAND, stdout=subprocess.DEVNULL, start_new_session=True
    ) as fetcher:
        try:
            server.start()
        finally:
            fetcher.terminate()


def _has_confined_browser() -> bool:
    """Elsewhere the redirect file stays, as it keeps the token off the browser's command line."""
    snaps = (Path("/snap/bin", name) for name in ("firefox", "chromium", "brave", "opera"))
    return "WSL_DISTRO_NAME" in os.environ or any(map(Path.exists, snaps))
