"""The Jupyter server extension that gives /slides/<name>. It never writes a notebook."""

import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import ApiPath
from jupyterlab.commands import get_app_dir
from jupyterlab_server.config import get_federated_extensions
from tornado import web

from course_cli import workspace
from course_cli.slides import render

WIDGETS = "@jupyter-widgets/jupyterlab-manager"


class Deck(JupyterHandler):
    auth_resource = "contents"

    async def find(self, name: str) -> str:
        """The notebook with this name in notebooks/, or else at this path in the course."""
        for path in (
            [name] if name.endswith(".ipynb") else [f"notebooks/{name}.ipynb", f"{name}.ipynb"]
        ):
            if await ensure_async(self.contents_manager.file_exists(path)):
                return path
        raise web.HTTPError(404, "There is no notebook %s in this course.", name)

    @web.authenticated
    @authorized
    async def get(self, name: str) -> None:
        path = await self.find(name)
        model = await ensure_async(self.contents_manager.get(path, type="notebook"))
        cells, base = model["content"]["cells"], self.base_url

        def address(url: str) -> str:
            if urlsplit(url).scheme or url.startswith(("/", "#")):
                return url
            place = "lab/tree" if urlsplit(url).path.endswith((".ipynb", ".md")) else "files"
            return posixpath.normpath(f"{base}{place}/{quote(posixpath.dirname(path))}/{url}")

        # Jupyter has marked each code cell, by the notebook's signature.
        is_trusted = all(c["metadata"].get("trusted") for c in cells if c["cell_type"] == "code")
        live = {"path": path, **self.lab_scripts()}
        self.xsrf_token  # noqa: B018 (reading it sets the cookie that the kernel's requests need)
        self.set_header("Cache-Control", "no-store")
        self.finish(render.page(cells, address, f"{base}slide-assets", is_trusted, live))

    def lab_scripts(self) -> dict[str, Any]:
        """Where live.js finds the kernel and widget libraries that JupyterLab has installed."""
        (lab,) = self.serverapp.extension_manager.extension_apps["jupyterlab"]  # type: ignore[union-attr]
        index = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
        widgets = get_federated_extensions(lab.labextensions_path)[WIDGETS]["jupyterlab"]["_build"]
        return {
            "baseUrl": self.base_url,
            "token": self.settings.get("page_config_hook", lambda _, c: c)(self, {}).get(
                "token", ""
            ),
            "fullStaticUrl": f"{self.base_url}static/lab",
            "main": re.findall(r"main\.\w+\.js", index)[0],
            "widgets": f"{self.base_url}lab/extensions/{WIDGETS}/{widgets['load']}",
            "fullLabextensionsUrl": f"{self.base_url}slide-assets",
            "federated_extensions": [{"name": "deck", "load": "live.js"}],
        }

    @web.authenticated
    @authorized(resource="kernels")
    async def post(self, name: str) -> None:
        """Start a kernel of the deck's own, in the notebook's folder."""
        folder = posixpath.dirname(await self.find(name))
        kernel_id = await self.kernel_manager.start_kernel(path=ApiPath(folder))
        # The deck replaces a dead kernel. One that Jupyter is restarting could not be ended.
        self.kernel_manager.get_kernel(kernel_id)._restarter.restart_limit = 0
        self.settings.setdefault("course_decks", set()).add(kernel_id)  # see course_cli.lab
        self.finish({"id": kernel_id, "name": self.kernel_manager.kernel_model(kernel_id)["name"]})


def _load_jupyter_server_extension(app: Any) -> None:
    for name, content in workspace.originals().items():  # the course's own lessons are trusted
        if re.fullmatch(r"notebooks/\w+\.ipynb", name):
            stored = workspace.for_this_server(content).decode()
            app.contents_manager.notary.sign(nbformat.reader.reads(stored))

    routes: list[Any] = [(f"{app.base_url}slides/(.+)", Deck)]
    for name, folder in render.assets().items():
        routes += [
            (
                f"{app.base_url}slide-assets/{name}/(.+)",
                web.StaticFileHandler,
                {"path": str(folder)},
            )
        ]
    app.web_app.add_handlers(".*$", routes)
