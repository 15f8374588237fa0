"""Live slides: the real server and Chromium, driven by the keyboard."""

import re
import string
import time

import nbformat
import pytest
import requests
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from course_cli import audiences
from tools import browser, notebooks, slides

pytestmark = pytest.mark.slow
LESSON = "01_vectors_and_similarity"
KERNEL_ENDED = re.compile(
    "Canceled future|Kernel connection disconnected"
)  # by Jupyter's libraries
WAIT = {"timeout": 60_000}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("my course")


@pytest.fixture(scope="module")
def server(folder):
    with browser.serving(folder) as server:
        yield server


@pytest.fixture
def page(needs_chromium, server, folder):
    """In every test, no script may fail, nothing is fetched outside, and no lesson changes."""
    errors, before = [], {path: path.read_bytes() for path in folder.glob("notebooks/[01]*")}
    with browser.browsing() as (page, outside):
        page.on("pageerror", lambda error: KERNEL_ENDED.search(str(error)) or errors.append(error))
        yield page
    for kernel in kernels(server):
        requests.delete(server.url(f"api/kernels/{kernel}"))
    assert outside == errors == [] and before == {path: path.read_bytes() for path in before}


def kernels(server):
    return [kernel["id"] for kernel in requests.get(server.url("api/kernels")).json()]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def open_at(page, server, name, number):
    page.goto(f"{server.url(f'slides/{name}')}#/{number}")
    page.wait_for_selector("body[data-kernel]")
    return page.locator(slides.CURRENT)


def rewrite(page, code):
    press(page, "Enter", "Control+A")
    page.keyboard.type(code)
    press(page, "Control+Enter", "Escape")


def marked(cell, kind):
    cell.metadata.slideshow = {"slide_type": kind}
    return cell


def save(folder, name, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "notebooks" / f"{name}.ipynb")


def test_a_deck_needs_the_token_and_a_notebook_inside_the_course(server, folder):
    nbformat.write(new_notebook(), folder.parent / "outside.ipynb")
    assert "/login" in requests.get(f"{server.origin}/slides/{LESSON}").url
    assert requests.post(f"{server.origin}/slides/{LESSON}").status_code == 403
    for name, status in {"nothing": 404, "..%2Foutside": 404, f"exercises/{LESSON}": 200}.items():
        assert requests.get(server.url(f"slides/{name}")).status_code == status


def test_one_click_in_jupyterlab_presents_a_lesson_and_its_links_work(page, server):
    page.goto(server.url(""))
    page.wait_for_selector(".jp-Notebook h1")
    assert "Check that everyone" not in page.inner_text("body")  # the first speaker note
    with page.context.expect_page() as opened:
        page.locator(".jp-NotebookPanel-toolbar").get_by_text("Present").click()
    deck = opened.value
    expect(deck.locator(f"{slides.CURRENT} h1")).to_contain_text("Start here", **WAIT)
    next(slide for slide in slides.step_through(deck) if "Part 1" in slide.inner_text())
    for keys, title in [
        (["Tab"], ".jp-Notebook h1"),
        (["Tab"], ".reveal.ready h1"),
    ]:  # Open, Present
        with page.context.expect_page() as opened:
            press(deck, *keys, "Enter")
        expect(opened.value.locator(title).get_by_text("01 · Vectors")).to_be_visible(**WAIT)


def test_a_cell_in_mid_lesson_is_edited_run_reloaded_and_restored(page, server):
    slide = open_at(page, server, "03_analogies_and_evaluation", 5)
    press(page, "Enter", "Escape")  # its cell is a fragment, which Enter reveals
    original = slide.inner_text()
    rewrite(page, "for n in [2]:\nprint(len(kv) * n)")  # the second line is indented for us
    expect(slide).to_contain_text("87962", **WAIT)
    assert "token" not in page.url and "#/5" in page.url
    page.reload()
    expect(slide).to_contain_text("87962", **WAIT)
    press(page, "r")
    slides.wait_for_kernel(page)
    expect(slide).not_to_contain_text("87962")
    assert slide.inner_text().split() == original.split()


def test_stray_keys_change_nothing_and_a_clicker_steps_through_fragments(page, server):
    slide = open_at(page, server, LESSON, 5)
    before = slide.inner_text()
    slide.locator("h2").click()
    press(page, "x", "a", "d", "d", "b", "b", "Control+s", "?")
    expect(page.locator("#keys")).to_be_visible()
    press(page, "Escape")
    assert slide.inner_text() == before and not page.locator("#keys").is_visible()
    press(page, "Enter", "ArrowRight", "PageDown")  # the clicker works from inside a cell too
    expect(slide.locator(".fragment.visible")).to_have_count(1)
    press(page, "PageDown", "PageUp", "PageUp", "PageUp")
    page.wait_for_url("**#/4")


@pytest.mark.parametrize("screen", [(1280, 720), (1920, 1080)])
def test_keys_in_a_slider_or_a_box_stay_there(page, server, screen):
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    slide = open_at(page, server, LESSON, 10)
    slides.wait_for_kernel(page)
    press(page, "Tab", "Home")
    expect(slide).to_contain_text("cosine 1.00", **WAIT)
    press(page, "End", "ArrowRight")
    expect(slide).to_contain_text("cosine -1.00")
    slide.locator(".noUi-handle").first.drag_to(slide.locator(".noUi-base").first)  # the middle
    expect(slide).to_contain_text("distance 1.41, cosine 0.00")
    press(page, "Escape")

    rewrite(page, "from course_utils.widgets import live\nlive(lambda s: s + '!', s='a')")
    slides.wait_for_kernel(page)
    slide.locator("input").focus()
    press(page, "End")
    typed = f" <b>{string.ascii_letters}, {string.digits}</b> $x$ -=[]\\?./"
    page.keyboard.type(typed)  # many of these keys also drive the deck
    press(page, "Enter")
    expect(slide).to_contain_text(f"a{typed}!")
    assert slide.locator(".outputs :is(b, mjx-container)").count() == 0 and page.url.endswith(
        "#/10"
    )
    press(page, "Escape", "Space")
    page.wait_for_url("**#/11")


def test_a_run_is_interrupted_a_dead_kernel_replaced_and_a_closed_decks_kernel_ends(page, server):
    slide, status = open_at(page, server, LESSON, 5), page.locator("#status")
    rewrite(page, "import time; print('begun', 1 + 1); time.sleep(600)")
    expect(slide).to_contain_text("begun 2", **WAIT)
    expect(status).to_contain_text("Running slide 5")
    press(page, "i")
    expect(slide).to_contain_text("KeyboardInterrupt", **WAIT)

    rewrite(page, "import os; os._exit(1)")
    expect(status).to_contain_text("died", **WAIT)
    assert kernels(server) == []  # and no restart is under way
    press(page, "c")
    slides.wait_for_kernel(page)
    rewrite(page, "comedy @ horror * 7")
    expect(slide).to_contain_text("42", **WAIT)
    assert len(kernels(server)) == 1
    page.goto("about:blank")
    deadline = time.monotonic() + 30
    while kernels(server):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_the_speaker_view_opens_in_mid_lesson_with_each_note_once(page, server):
    slide = open_at(page, server, LESSON, 5)
    note = slide.locator("aside.notes").text_content().strip()
    assert note and note not in page.inner_text("body")
    with page.expect_popup() as opened:
        press(page, "s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text(note, **WAIT)
    slides.wait_for_kernel(page)
    assert notes.inner_text().count(note) == 1 and page.url.endswith("#/5")
    assert len(kernels(server)) == 1


def test_someone_elses_notebook_runs_nothing_until_asked(page, server, folder):
    script = "<img src=x onerror='window.ran = 1'><script>window.ran = 1</script>"
    save(
        folder,
        "a guest's talk",
        marked(new_code_cell("open('ran.txt', 'w').close(); n = 6"), "skip"),
        marked(
            new_markdown_cell(f"# Hi\n\n{script} $\\href{{javascript:1}}{{x}}$ [y](javascript:1)"),
            "slide",
        ),
        new_code_cell("'</script>'", outputs=[new_output("display_data", {"text/html": script})]),
        marked(new_markdown_cell("A note in a cell of its own."), "notes"),
    )
    slide = open_at(page, server, "a guest's talk", 1)
    expect(page.locator("#status")).to_contain_text("not trusted")
    expect(slide.locator("aside.notes")).to_have_text("A note in a cell of its own.")
    assert not page.evaluate("window.ran") and not slide.locator("[href^=javascript]").count()
    assert kernels(server) == []
    rewrite(page, "n * 7")
    expect(slide).to_contain_text("42", **WAIT)
    assert (folder / "notebooks" / "ran.txt").exists()


def test_a_failure_while_catching_up_is_named_and_the_stored_results_stay(page, server, folder):
    stored = new_output("stream", name="stdout", text="The stored result")
    save(folder, "broken", new_markdown_cell("# One"), new_code_cell("1 / 0", outputs=[stored]))
    slide = open_at(page, server, "broken", 1)
    press(page, "c")
    expect(page.locator("#status")).to_contain_text("Slide 1: ZeroDivisionError", **WAIT)
    expect(slide).to_contain_text("The stored result")


@pytest.mark.parametrize("path", notebooks.find(), ids=lambda path: f"lesson_{path.name[:2]}")
def test_every_live_slide_fits_and_every_view_answers(page, server, path):
    slides.open_live(page, server, path.stem)
    views = 0
    for number, slide in enumerate(slides.step_through(page), 1):
        if slide.locator(".example, .jupyter-widgets input, .noUi-handle").count():
            slides.wait_for_kernel(page)
            assert slides.use_view(page, slide), f"the view on slide {number} does not answer"
            views += 1
        assert slide.evaluate(slides.FAULTS) == [], f"slide {number}"
    cells = [cell for cell in notebooks.read(path).cells if audiences.slide_type(cell) != "skip"]
    assert views == sum("widgets.live(" in cell.source for cell in cells)


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p style='margin-top: 700px'>low</p>", "too tall"),
        ("<p style='white-space: pre'>" + "wide " * 200, "too wide"),
        ("<p style='font-size: 19px'>small</p>", "text of 19 px"),
        ("<img src='data:,' alt=map>", "broken picture"),
        ("<p class=prose>$a \\cdot b$</p>", "raw TeX"),
        ("<aside class=notes>only notes</aside>", "blank"),
    ],
    ids=range(6),
)
def test_the_inspection_notices_each_fault(page, html, fault):
    page.set_content(f"<section style='font-size: 24px'>{html}</section>")
    assert fault in " ".join(page.locator("section").evaluate(slides.FAULTS))
