"""What nbval does not notice: missing outputs, cells out of order, noise, and broken structure."""

import json
import re
import statistics
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from course_cli import audiences
from course_cli.audiences import CLAIM, FOLDED, HIDDEN
from tools import diagrams, notebooks

LESSONS = notebooks.find()
RUN = LESSONS + notebooks.find(notebooks.SOLUTIONS)
UNCOMPARED = "nbval-ignore-output"
MACHINE_PATH = r"/(home|root|tmp|work|Users|usr|opt|var)/|[A-Z]:\\\\|site-packages|0x[0-9a-f]{8}"
PRIVATE_WORDS = (
    r"word numbers?|position vectors?|sentence vectors?|vector search|give or take|luck could"
    r"|two-way|hidden pieces|piece numbers?"
)


def each(paths):
    names = [f"lesson_{path.name[:2]}-{path.parent.name}" for path in paths]
    return pytest.mark.parametrize("path", paths, ids=names)


def cells(path, kind=None):
    return [cell for cell in notebooks.read(path).cells if kind in (None, cell.cell_type)]


@each(RUN)
def test_was_run_from_top_to_bottom_and_has_its_outputs(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert any(cell.outputs for cell in code)
    for cell in code:
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert len(pictures) >= len(re.findall(r"^plots\.show\(", cell.source, re.M)), cell.source
        assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
        if re.search(r"^(print|exercises\.check|widgets\.live)\(", cell.source, re.M):
            assert cell.outputs, cell.source


@each(RUN)
def test_no_code_has_changed_since_its_pictures_and_uncompared_outputs_were_stored(path):
    notebook = notebooks.read(path)
    assert notebook.metadata[notebooks.RAN] == notebooks.code_digest(notebook), "run `make refresh`"


@each(RUN)
def test_is_tidy_small_and_quiet(path):
    assert path.read_text(encoding="utf-8") == notebooks.as_text(notebooks.read(path))
    assert path.stat().st_size < 700_000
    for cell in cells(path):
        assert not re.search(MACHINE_PATH, cell.source), cell.source
        for output in cell.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr", cell.source
            output.get("data", {}).pop("image/png", None)
            for part in output.get("metadata", {}).get("example", []):
                part.pop("image/png", None)
            assert not re.search(MACHINE_PATH, json.dumps(output)), cell.source


@each(RUN)
def test_an_uncompared_cell_is_followed_by_its_claim(path):
    code = cells(path, "code")
    for cell, following in zip(code, [*code[1:], code[0]]):
        assert set(notebooks.tags(cell)) <= {UNCOMPARED, "solution", CLAIM, FOLDED, HIDDEN}
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        if UNCOMPARED in notebooks.tags(cell):
            assert CLAIM in notebooks.tags(following), cell.source


@each(RUN)
def test_asserts_stand_in_claim_cells_on_which_the_learners_copy_does_not_depend(path):
    for cell in cells(path, "code"):
        has_assert = bool(re.search(r"^\s*assert ", cell.source, re.M))
        assert has_assert == (CLAIM in notebooks.tags(cell)), cell.source
        assert not (has_assert and cell.outputs)
    copy = audiences.without_claims(path.read_bytes())
    assert b'"assert ' not in copy and undefined_names(copy) == ""


def undefined_names(notebook):
    ruff = [sys.executable, "-m", "ruff", "check", "--select=F821", "--stdin-filename=deck.ipynb"]
    return subprocess.run(
        [*ruff, "--quiet"], input=notebook, stdout=subprocess.PIPE
    ).stdout.decode()


def test_nine_in_ten_code_cells_are_compared():
    code = [c for path in RUN for c in cells(path, "code") if CLAIM not in notebooks.tags(c)]
    assert sum(UNCOMPARED in notebooks.tags(cell) for cell in code) <= 0.1 * len(code)


@each(RUN + notebooks.find(notebooks.EXERCISES))
def test_links_lead_somewhere_and_pictures_have_alt_text(path):
    for cell in cells(path, "markdown"):
        prose = re.sub(r"`[^`]*`|\$[^$]*\$", "code", cell.source)
        for is_picture, label, target in re.findall(r"(!?)\[([^\]]*)\]\(([^)]+)\)", prose):
            assert label, target
            if urlsplit(target).scheme:
                assert not is_picture, target
            elif target.startswith("/slides/"):
                assert (notebooks.LESSONS / f"{target.split('/')[2]}.ipynb").is_file(), target
            else:
                assert (path.parent / urlsplit(target).path).is_file(), target


@each(LESSONS)
def test_every_slide_has_a_heading_and_speaker_notes(path):
    starts = ("slide", "subslide")
    assert notebooks.slide_type(cells(path)[0]) == "slide"
    for cell in cells(path):
        if notebooks.slide_type(cell) in starts:
            assert cell.source.startswith("#") and audiences.split_note(cell.source)[1], cell.source
        assert notebooks.slide_type(cell) != "notes"  # a reader would see it


@each(LESSONS)
def test_a_lesson_is_light(path):
    assert sum(notebooks.slide_type(cell) == "slide" for cell in cells(path)) <= 18
    code = [cell.source for cell in cells(path, "code") if CLAIM not in notebooks.tags(cell)]
    assert statistics.median(len(source.splitlines()) for source in code) <= 5


@each(RUN)
def test_things_have_their_standard_names(path):
    number = path.name[:2]
    sources = [
        *notebooks.ROOT.glob(f"images/{number}_*"),
        *LESSONS[0].parent.glob(f"checks/{number}_*"),
    ]
    words = [cell.source for cell in cells(path)] + [s.read_text(encoding="utf-8") for s in sources]
    assert re.findall(PRIVATE_WORDS, " ".join(words), re.IGNORECASE) == []


@each([path for path in LESSONS if not path.name.startswith("00")])
def test_lesson_has_a_diagram_an_interactive_view_and_exercises(path):
    shown = "".join(
        c.source for c in cells(path) if notebooks.slide_type(c) not in ("skip", "notes")
    )
    for part in (f"../images/{path.name[:2]}_", "widgets.live(", f"(exercises/{path.name})"):
        assert part in shown


@each(LESSONS)
def test_slides_use_no_name_from_a_cell_that_they_skip(path):
    deck = notebooks.read(path)
    deck.cells = [
        cell for cell in deck.cells if notebooks.slide_type(cell) not in ("skip", "notes")
    ]
    assert undefined_names(notebooks.as_text(deck).encode()) == ""


def test_images_are_what_the_code_draws_and_all_are_used():
    stored = {p.name: p.read_text(encoding="utf-8") for p in notebooks.ROOT.glob("images/*.svg")}
    assert stored == diagrams.draw(), "run `make refresh`"
    prose = "".join(cell.source for path in RUN for cell in cells(path, "markdown"))
    assert [name for name in stored if name not in prose] == []
