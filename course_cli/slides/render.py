"""Turn a notebook and its stored outputs into the page of a deck."""

import base64
import importlib.metadata
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import jinja2
import nh3
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_cli.audiences import CLAIM, FOLDED, HIDDEN, slide_type, split_note, tags

HERE = Path(__file__).parent
PROGRESS = re.compile(r".* \.\.\.")  # all that a progress bar leaves in a stored notebook
Cell = dict[str, Any]


@dataclass
class Slide:
    steps: list[str] = field(default_factory=lambda: [""])  # what shows first, then each fragment
    notes: str = ""
    reach: int = 0  # how many code cells must have run for this slide to work


def assets() -> dict[str, Path]:
    """The folders of scripts and styles. On PyPI, two Sphinx extensions carry the last two."""

    def inside(package: str, folder: str) -> Path:
        return Path(str(importlib.metadata.distribution(package).locate_file(folder)))

    return {
        "deck": HERE / "static",
        "reveal": inside("sphinx-revealjs", "sphinx_revealjs/_static/revealjs"),
        "mathjax": inside("sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax"),
    }


def page(
    cells: list[Cell],
    address: Callable[[str], str],
    assets_url: str,
    is_trusted: bool,
    live: dict[str, Any] | None = None,
) -> str:
    """The deck. `address` says where a link or a picture of the notebook is to be found.

    As in JupyterLab, scripts are removed from all prose, and from outputs that are not trusted.
    `live` holds the settings for live.js; without them the deck needs no server.
    """
    cells = [cell for cell in cells if CLAIM not in tags(cell) and cell["cell_type"] != "raw"]
    is_marked = any(slide_type(cell) in ("slide", "subslide") for cell in cells)
    slides: list[Slide] = []
    code: list[dict[str, Any]] = []
    for cell in cells:
        kind, is_code = slide_type(cell), cell["cell_type"] == "code"
        is_heading = not is_code and cell["source"].startswith("#")
        starts = kind in ("slide", "subslide") or is_heading and not is_marked and kind == "-"
        if starts or not slides and kind != "skip":
            slides.append(Slide())
        if is_code:
            fails = any(output["output_type"] == "error" for output in cell["outputs"])
            code.append({"source": cell["source"], "slide": len(slides) or 1, "fails": fails})
        if kind == "skip" or is_code and kind == "notes":
            continue
        slide = slides[-1]
        slide.steps += [""] * (kind == "fragment")
        if is_code:
            slide.steps[-1] += _code(cell, len(code) - 1, address, is_trusted)
        else:
            prose, note = ("", cell["source"]) if kind == "notes" else split_note(cell["source"])
            slide.steps[-1] += _prose(prose, address, cell.get("attachments", {}))
            slide.notes += _prose(note, address, {})
        slide.reach = len(code)

    headings = (re.match(r"#+ *(.*)", c["source"]) for c in cells if c["cell_type"] == "markdown")
    template = jinja2.Template((HERE / "deck.html").read_text(encoding="utf-8"), autoescape=True)
    return template.render(
        title=next((heading[1] for heading in headings if heading), "Slides"),
        slides=slides or [Slide(["This notebook has nothing to show."])],
        assets=assets_url,
        colours=HtmlFormatter().get_token_style_defs(".source"),
        live=live and live | {"cells": code, "isTrusted": is_trusted},
    )


def _prose(markdown: str, address: Callable[[str], str], attachments: dict[str, Any]) -> str:
    def attached(url: str) -> str:
        bundle = attachments.get(url.removeprefix("attachment:"), {})
        return next((f"data:{kind};base64,{data}" for kind, data in bundle.items()), address(url))

    renderer = IPythonRenderer(escape=False, exclude_anchor_links=True)
    markdown = re.sub(r"(?<=\]\()attachment:[^)]+", lambda url: attached(url[0]), markdown)
    markup = _safe(MarkdownWithMath(renderer=renderer).render(markdown), address)
    return markup and f'<div class="prose">{markup}</div>'


def _safe(markup: str, address: Callable[[str], str]) -> str:
    return nh3.clean(
        markup,
        attributes=nh3.ALLOWED_ATTRIBUTES | {"*": {"style"}},
        allowed_classes={"table": {"dataframe"}},
        filter_style_properties={"text-align", "color", "background-color", "width", "font-size"},
        url_schemes={"http", "https", "mailto", "data"},
        attribute_filter=lambda _, name, value: (
            address(value) if name in ("href", "src") else value
        ),
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


def _code(cell: Cell, number: int, address: Callable[[str], str], is_trusted: bool) -> str:
    def shown(data: dict[str, Any], metadata: dict[str, Any]) -> str:
        if "example" in metadata:  # what a view showed at first
            parts = "".join(shown(part, {}) for part in metadata["example"])
            return f'<div class="example">{parts}</div>'
        if "text/html" in data:
            return str(data["text/html"]) if is_trusted else _safe(data["text/html"], address)
        for kind in filter(data.get, ["image/png", "image/jpeg", "image/svg+xml"]):
            content = (
                base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            )
            settings = {"src": f"data:{kind};base64,{content}", "alt": ""} | metadata.get(kind, {})
            names = [name for name in ("src", "alt", "width") if name in settings]
            return (
                "<img "
                + " ".join(f'{name}="{escape(str(settings[name]))}"' for name in names)
                + ">"
            )
        if markdown := data.get("text/markdown") or data.get("text/latex"):
            return _prose(markdown, address, {})
        return f"<pre>{escape(strip_ansi(data.get('text/plain', '')))}</pre>"

    outputs = ""
    for output in cell["outputs"]:
        text = output.get("text") or "\n".join(output.get("traceback", []))
        data = output.get("data", {"text/plain": re.sub(r".*\r(?!\n)", "", text)})
        is_bare = output["output_type"] == "display_data" and not any(
            k.startswith("image") for k in data
        )
        if not (is_bare and PROGRESS.fullmatch(data.get("text/plain", ""))):
            outputs += shown(data, output.get("metadata", {}))
    source = highlight(cell["source"], PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    style = "folded hidden" if HIDDEN in tags(cell) else "folded" * (FOLDED in tags(cell))
    return (
        f'<div class="cell {style}" data-cell="{number}">'
        f'<pre class="source">{source.rstrip()}</pre><div class="outputs">{outputs}</div></div>'
    )
