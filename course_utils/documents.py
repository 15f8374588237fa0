"""The text of PDF, Word, HTML and Markdown files."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mammoth
import mistune
import pypdfium2
from bs4 import BeautifulSoup, NavigableString

from course_utils import files, formats
from course_utils.errors import CourseError, warn
from course_utils.text import BLOCK_TAGS

HTML, MARKDOWN = (".html", ".htm", ".xhtml"), (".md", ".markdown")
ENDINGS = (".pdf", ".docx", *HTML)
MAX_PAGES = 20_000


def load(path: Path) -> tuple[str, bytes]:
    """The ending and the content of a file, inside any packing."""
    with files.unpacked(path, formats.MAX_BYTES) as (name, chunks):
        return Path(name).suffix.lower(), b"".join(chunks)


def pages(
    ending: str, content: bytes, path: Path, encoding: str | None, encodings: set[str]
) -> list[dict[str, Any]]:
    """A document's text: one row, or one for each page of a PDF."""
    if ending == ".pdf":
        found = dict(enumerate(from_pdf(content, path), 1))
        if not any(found.values()):
            raise CourseError(f"{path} has no text, only pictures: a scan needs OCR first.")
        if blank := [number for number, text in found.items() if not text]:
            warn(f"{path.name}: left out page(s) {str(blank)[1:-1]}, which are blank or scanned.")
        return [{"text": text, "page": number} for number, text in found.items() if text]
    if ending == ".docx":
        return [{"text": from_word(content, path)}]
    text, used = formats.decode(content, path, encoding)
    encodings.add(used)
    if ending in HTML:
        return [{"text": from_html(text)}]
    return [{"text": from_markdown(text) if ending in MARKDOWN else text.rstrip("\n")}]


def from_pdf(content: bytes, path: Path) -> Iterator[str]:
    """The text of each page. A scanned page has none."""
    try:
        with pypdfium2.PdfDocument(content) as pdf:
            formats.require_at_most(len(pdf), MAX_PAGES, "pages", path)
            for page in pdf:
                words = page.get_textpage().get_text_bounded()
                # \x02 marks a word that a hyphen has split over two lines.
                yield words.replace("\r\n", "\n").replace("\x02", "").strip()
                page.close()
    except pypdfium2.PdfiumError as error:
        cause = "locked with a password" if "password" in str(error) else "damaged, or not a PDF"
        raise CourseError(f"{path} is {cause}.") from None


def from_word(content: bytes, path: Path) -> str:
    with files.named_failure(path, Exception):  # zip and XML errors share no class
        return from_html(
            mammoth.convert_to_html(io.BytesIO(content), convert_image=lambda _: []).value
        )


def from_markdown(source: str) -> str:
    return from_html(str(mistune.html(source)))


def from_html(markup: str) -> str:
    """What a reader would see, with one paragraph on each line.

    >>> from_html("<h1>Tea</h1><style>p {}</style><p>Hot\\n<b>and</b> sweet</p>Cheap")
    'Tea\\nHot and sweet\\nCheap'
    """
    paragraphs: list[list[str]] = [[]]
    for node in BeautifulSoup(f"{markup}<br>", "html.parser").descendants:
        if {getattr(each, "name", None) for each in (node, node.previous_sibling)} & BLOCK_TAGS:
            paragraphs.append([])
        if type(node) is NavigableString:  # scripts, styles and comments have other types
            paragraphs[-1].append(node)
    return "\n".join(filter(None, (" ".join("".join(parts).split()) for parts in paragraphs)))
