"""The book and the decks, opened as files in Chromium with every outside request blocked."""

import re
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from course_cli import audiences
from tools import browser, notebooks, slides
from tools.site import build

pytestmark = pytest.mark.slow
LESSON = notebooks.find(numbers=["01"])[0]
CELLS = notebooks.read(LESSON).cells
NOTE = audiences.split_note(CELLS[0].source)[1][:40]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("the site") / "site")
    return folder


@pytest.fixture
def page(needs_chromium):
    with browser.browsing() as (page, outside):
        yield page
    assert outside == []


def test_every_link_leads_to_a_file_and_nothing_is_loaded_from_outside(site):
    pages = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    assert len(pages) > 3 * len(notebooks.find())
    for path in pages:
        for tag in BeautifulSoup(path.read_bytes(), "html.parser").select("[href], [src]"):
            target = urlsplit(tag.get("href") or tag.get("src") or "")
            if target.scheme or target.netloc:
                assert tag.name == "a" or target.scheme == "data", (path, tag)
            else:
                assert (path.parent / target.path).exists(), (path, target.path)


def test_the_book_can_be_searched_sets_formulas_and_has_no_speaker_notes(site, page):
    page.goto(f"{(site / 'search.html').as_uri()}?q=manhattan")
    page.locator(f"#search-results a[href^='notebooks/{LESSON.stem}']").first.click()
    page.wait_for_selector("mjx-container")
    assert NOTE not in page.content()
    page.goto((site / "api.html").as_uri())
    expect(page.locator("[id='course_utils.similarity.top_k']")).to_be_visible()


@pytest.mark.parametrize("path", notebooks.find(), ids=lambda path: f"lesson_{path.name[:2]}")
def test_every_static_slide_fits(site, page, path):
    slides.open_static(page, site, path.stem)
    assert slides.inspect(page) == []


def test_notes_show_in_the_speaker_view_only(site, page):
    slides.open_static(page, site, LESSON.stem)
    assert NOTE not in page.inner_text("body")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text(NOTE, timeout=30_000)


def test_a_view_shows_an_example_and_no_progress_line_or_assert_stays(site):
    for path in notebooks.find()[1:]:
        deck = BeautifulSoup((site / "decks" / f"{path.stem}.html").read_bytes(), "html.parser")
        assert (
            deck.select(".example img, .example table, .example span")
            or len(deck.select_one(".example").text) > 40
        )
        assert not any(
            re.search(r"^Run this cell| \.\.\.$", pre.text) for pre in deck.select(".outputs > pre")
        )
        assert not any("assert " in code.text for code in deck.select(".source"))


def test_a_deck_prints_one_page_a_slide(site, page):
    slides.open_static(page, site, LESSON.stem)
    page.keyboard.press("End")
    page.wait_for_url("**/*#/*")
    page.goto(f"{page.url}?print-pdf")  # as people type it, after the slide's number
    page.wait_for_selector(".pdf-page")
    pages = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == sum(notebooks.slide_type(cell) == "slide" for cell in CELLS)
