"""The real server, and the real slides in Chromium."""

import socket
import string
import subprocess
import sys

import pytest
import requests
from playwright.sync_api import expect

from tools import browser, notebooks, slides

pytestmark = pytest.mark.slow
LESSON = "01_vectors_and_similarity.ipynb"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with browser.serving(tmp_path_factory.mktemp("my course")) as server:
        yield server


@pytest.fixture
def page(needs_chromium, server):
    with browser.browsing() as (page, outside):
        yield page
    for session in requests.get(server.url("api/sessions")).json():
        requests.delete(server.url(f"api/sessions/{session['id']}"))
    assert outside == []


def test_a_busy_port_is_passed_over_and_the_token_is_needed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with browser.serving(tmp_path, "--port", str(port)) as server:
            assert server.origin.startswith("http://127.0.0.1:") and f":{port}" not in server.origin
            assert requests.get(f"{server.origin}/api/contents").status_code == 403
            assert requests.get(server.url("api/contents/notebooks/rise.css")).ok


def test_the_command_imports_no_large_library_until_it_needs_one():
    code = "import sys, course_cli; print({'numpy', 'requests', 'jupyterlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


def test_lab_opens_on_the_map_and_its_present_link_starts_the_slides(page, server):
    page.goto(server.url(""))
    link = page.locator(f"a[href*='rise/notebooks/{LESSON}']")
    page.wait_for_selector(".jp-Notebook h1")
    while not link.count():  # Lab draws only the cells that are near the window
        page.locator(".jp-Notebook h1, .jp-Notebook h2").last.scroll_into_view_if_needed()
        page.wait_for_timeout(300)
    with page.context.expect_page() as opened:
        link.first.click()
    expect(opened.value.locator(f"{slides.CURRENT} h1")).to_contain_text("Vectors", timeout=90_000)


@pytest.mark.parametrize("screen", [(1280, 720), (1920, 1080)])
def test_step_edit_run_and_use_a_widget(page, server, screen):
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    slides.open_live(page, server, LESSON)
    for slide in slides.step_through(page):
        slides.run_slide(page, slide)
        if "Try it" in slide.locator("h1, h2").first.text_content():
            break
    expect(slide).to_contain_text("cosine 0.50", timeout=30_000)
    slide.locator(".noUi-handle").first.drag_to(slide.locator(".noUi-base").first)  # the middle
    expect(slide).to_contain_text("distance 1.41, cosine 0.00", timeout=30_000)

    slide.locator(".jp-CodeCell .cm-line").last.click()
    page.keyboard.press("Control+A")
    page.keyboard.type("widgets.live(lambda said: said + str(comedy @ horror * 7), said='a')")
    page.keyboard.press("Control+Enter")
    output = slide.locator(".jp-OutputArea")
    expect(output).to_contain_text("a42", timeout=30_000)
    output.locator("input").click()
    typed = f" <b>{string.ascii_letters}, {string.digits}</b> $x$ -=[]\\?./ "
    page.keyboard.type(typed)  # many of these keys also drive the slideshow
    page.keyboard.press("Enter")
    expect(output).to_contain_text(f"a{typed}42")
    expect(output).to_be_in_viewport()
    assert output.locator("b, mjx-container").count() == 0

    slide.locator("h2").click()
    page.keyboard.press("Space")
    expect(page.locator(f"{slides.CURRENT} h2")).to_contain_text("More dimensions")


def test_the_speaker_view_shows_the_notes(page, server):
    slides.open_live(page, server, LESSON)
    expect(page.locator(f"{slides.CURRENT} aside.notes")).to_be_hidden()
    page.locator(f"{slides.CURRENT} h1").click()
    with page.expect_popup() as opened:
        page.keyboard.press("t")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Ask how a shop", timeout=60_000)


@pytest.mark.parametrize("path", notebooks.find(), ids=lambda path: f"lesson_{path.name[:2]}")
def test_every_live_slide_fits(page, server, path):
    slides.open_live(page, server, path.name)
    assert slides.inspect(page) == []


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p style='margin-top: 700px'>low</p>", "too tall"),
        ("<p style='white-space: pre'>" + "wide " * 200, "too wide"),
        ("<p style='font-size: 19px'>small</p>", "text of 19 px"),
        ("<img src='data:,' alt=map>", "broken picture"),
        ("<p class=jp-RenderedMarkdown>$a \\cdot b$</p>", "raw TeX"),
        ("<aside class=notes>only notes</aside>", "blank"),
    ],
    ids=range(6),
)
def test_the_inspection_notices_each_fault(page, html, fault):
    page.set_content(f"<section style='font-size: 24px'>{html}</section>")
    assert fault in " ".join(page.locator("section").evaluate(slides.FAULTS))
