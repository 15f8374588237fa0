"""Lesson 25's example: a folder of PDFs, Word files and notes, made of BoolQ's passages."""

import html
import re
import textwrap
import zipfile
from pathlib import Path

import pandas as pd
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

ARTICLES = {
    "nature/{}.pdf": "Blue whale|Cougar|Redback spider|Bumblebee|Red panda|Killer whale|Firefly|"
    "Groundhog|Bee sting|Dairy cattle|Brown recluse spider|German Shepherd",
    "places/{}.docx": "Isle of Man|Channel Islands|Channel Tunnel|Big Ben|Empire State Building|"
    "Rocky Mountains|Mariana Trench|Challenger Deep|Ring of Fire|CN Tower|Missouri River",
    "notes/{}.md": "Rummy|Tennis scoring system|Hole in one|Golden goal|Queen (chess)|King (chess)|"
    "Maple syrup|Tonic water|Litre|Induction cooking|Red blood cell|White blood cell|Rhombus",
}
SCHEMAS = "http://schemas.openxmlformats.org"


def write(boolq: pd.DataFrame, folder: Path) -> None:
    passages = boolq.drop_duplicates("passage").groupby("title")["passage"].agg(list)
    for pattern, titles in ARTICLES.items():
        for title in titles.split("|"):
            path = folder / pattern.format("_".join(re.findall(r"\w+", title.lower())))
            path.parent.mkdir(parents=True, exist_ok=True)
            writer = {".pdf": _pdf, ".docx": _word, ".md": _markdown}[path.suffix]
            writer(path, title, passages[title])


def _markdown(path: Path, title: str, passages: list[str]) -> None:
    path.write_text("\n\n".join([f"# {title}", *passages]) + "\n", encoding="utf-8")


def _pdf(path: Path, title: str, passages: list[str]) -> None:
    with rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
        for passage in passages:
            page, lines = Figure((8.27, 11.69)), f"{title}\n{textwrap.fill(passage, 85)}"
            page.text(
                0.08,
                0.94,
                lines.encode("cp1252", "ignore").decode("cp1252"),
                va="top",
                parse_math=False,
            )
            pdf.savefig(page)


def _word(path: Path, title: str, passages: list[str]) -> None:
    body = "".join(f"<w:p><w:r><w:t>{html.escape(p)}</w:t></w:r></w:p>" for p in [title, *passages])
    word = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    links = "application/vnd.openxmlformats-package.relationships+xml"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{links}"/>'
        f'<Override PartName="/word/document.xml" ContentType="{word}"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="main" Target="word/document.xml" '
        f'Type="{SCHEMAS}/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        "word/document.xml": f'<w:document xmlns:w="{SCHEMAS}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>",
    }
    with zipfile.ZipFile(path, "w") as file:
        for name, content in parts.items():
            file.writestr(name, content)
