"""What `course serve` adds to Jupyter's server: closed lessons end, and reopened ones are clean."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_core.utils import ensure_async
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from tornado import ioloop

FIRST = "notebooks/00_start_here.ipynb"
LAYOUT = ".course-layout"  # in the learner's folder: JupyterLab's own record of the open tabs
GRACE = 60  # seconds for which a page may lose its connection and keep its kernel


def settings(folder: Path) -> list[str]:
    """The server's options that switch all this on."""
    return [
        f"--LabApp.workspaces_dir={folder / LAYOUT}",
        f"--ServerApp.contents_manager_class={__name__}.Contents",
        f"--ServerApp.jpserver_extensions={__name__}=True",
    ]


def start_page(folder: Path) -> str:
    """The notebook that was in front when the learner stopped, or else lesson 00."""
    for layout in (folder / LAYOUT).glob("default-*"):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            tab = json.loads(layout.read_bytes())["data"]["layout-restorer:data"]["main"]["current"]
            if (folder / (path := tab.removeprefix("notebook:"))).is_file():
                return f"/lab/tree/{quote(path)}"
    return f"/lab/tree/{FIRST}"


class Contents(AsyncLargeFileManager):
    async def get(self, *arguments: Any, **options: Any) -> Any:
        """A saved widget has lost its kernel, so its plain text is shown in place of an error."""
        model = await super().get(*arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            notebook = model["content"]
            for cell in [] if "widgets" in notebook["metadata"] else notebook["cells"]:
                for output in cell.get("outputs", []):
                    output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        return model


async def end_abandoned(manager: Any, last_used: dict[str, float], decks: set[str]) -> None:
    """End each kernel that no page shows any more. A notebook's may first finish its work."""
    for kernel_id in manager.list_kernel_ids():
        with suppress(KeyError):  # it has just ended
            kernel = manager.kernel_model(kernel_id) if kernel_id in manager else {}
            is_working = kernel["execution_state"] == "busy" and kernel_id not in decks
            if kernel["connections"] or is_working or kernel_id not in last_used:
                last_used[kernel_id] = time.monotonic()
            elif time.monotonic() - last_used[kernel_id] > GRACE:
                await ensure_async(manager.shutdown_kernel(kernel_id))


def _load_jupyter_server_extension(app: Any) -> None:
    last_used: dict[str, float] = {}
    decks = app.web_app.settings.setdefault("course_decks", set())
    sweep = ioloop.PeriodicCallback(
        lambda: end_abandoned(app.kernel_manager, last_used, decks), 5000
    )
    app.io_loop.add_callback(sweep.start)
