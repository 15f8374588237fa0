"""Step through live slides, report what does not fit, and save contact sheets in build/slides.

Usage: python -m tools.slides [--run] [NN ...]
"""

import argparse
import io
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Locator, Page, expect

from tools import browser, notebooks

FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
CURRENT = ".slides > section.present"


def open_live(page: Page, server: browser.Server, name: str) -> None:
    page.goto(server.url(f"slides/{name}"))
    page.wait_for_selector(f".reveal.ready {CURRENT}")


def wait_for_kernel(page: Page) -> None:
    """Wait until the deck's kernel has caught up, and any view has been drawn."""
    body = page.locator("body")
    expect(body).to_have_attribute("data-kernel", re.compile("ready|stopped"), timeout=300_000)
    expect(page.locator("#status")).to_be_hidden(timeout=1000)
    expect(page.locator(CURRENT)).not_to_contain_text("Loading widget", timeout=30_000)


def open_static(page: Page, site: Path, stem: str) -> None:
    page.goto((site / "decks" / f"{stem}.html").as_uri())
    page.wait_for_selector(f".reveal.ready {CURRENT} h1")


def step_through(page: Page) -> Iterator[Locator]:
    """Press the space bar through a deck, pausing on each slide when all of it is showing."""
    slides = page.locator(".slides > section").all()
    for number, slide in enumerate(slides, 1):
        page.wait_for_function("s => s.classList.contains('present')", arg=slide.element_handle())
        while (hidden := slide.locator(".fragment:not(.visible)")).count():
            left = hidden.count() - 1
            page.keyboard.press("Space")
            expect(hidden).to_have_count(left)
        yield slide
        if number < len(slides):
            page.keyboard.press("Space")


def use_view(page: Page, slide: Locator) -> bool:
    """Change the first control of a view by keyboard, and say whether its result changes."""
    parts = "[...slide.querySelectorAll('.widget-image, .widget-html')]"
    result = f"slide => {parts}.map(part => part.src + part.innerText).join()"
    control = slide.locator(".jupyter-widgets :is(input[type=text], .noUi-handle)").first
    control.focus()
    before = slide.evaluate(result)
    if control.evaluate("control => control.matches('input')"):
        page.keyboard.press("Control+A")
        page.keyboard.type("water\n")
    else:
        page.keyboard.press("End")
    page.keyboard.press("Escape")
    deadline = time.monotonic() + 30
    while slide.evaluate(result) == before and time.monotonic() < deadline:
        page.wait_for_timeout(100)
    return bool(slide.evaluate(result) != before)


def inspect(page: Page, run: bool = False, shots: list[bytes] | None = None) -> list[str]:
    """The faults of every slide in the open deck. Screenshots are added to `shots`."""
    faults = []
    for number, slide in enumerate(step_through(page), 1):
        if run:
            wait_for_kernel(page)
        faults += [f"slide {number}: {fault}" for fault in slide.evaluate(FAULTS)]
        if shots is not None:
            shots.append(page.screenshot())
    return faults


def save_sheets(shots: list[bytes], stem: str) -> None:
    """Save each slide, and contact sheets of twelve."""
    folder = notebooks.ROOT / "build" / "slides" / stem
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for first in range(0, len(shots), 12):
        sheet = Image.new("RGB", (3 * 644, 4 * 364), "white")
        for place, shot in enumerate(shots[first : first + 12]):
            (folder / f"slide_{first + place + 1:02}.png").write_bytes(shot)
            small = ImageOps.expand(Image.open(io.BytesIO(shot)).reduce(2), 2, "grey")
            sheet.paste(small, (place % 3 * 644, place // 3 * 364))
        sheet.save(folder / f"sheet_{first // 12 + 1}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*")
    parser.add_argument("--run", action="store_true", help="wait for the kernel, so views are live")
    options, failed = parser.parse_args(), False
    for path in notebooks.find(numbers=options.numbers):
        with (
            tempfile.TemporaryDirectory() as folder,
            browser.serving(Path(folder)) as server,
            browser.browsing() as (page, outside),
        ):
            shots: list[bytes] = []
            open_live(page, server, path.stem)
            faults = inspect(page, options.run, shots) + [f"request to {url}" for url in outside]
        save_sheets(shots, path.name[:2])
        print(
            f"{path.name}: {len(shots)} slides, in build/slides/{path.name[:2]}",
            *faults,
            sep="\n  ",
        )
        failed = failed or bool(faults)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
