"""The learner's copy is never overwritten, on a restart, an upgrade or a reset."""

import re
import shlex

import pytest

import course_cli as cli
from course_cli import serve, workspace
from course_utils import storage
from course_utils.errors import CourseError

LESSON, EXERCISES = "notebooks/02_words.ipynb", "notebooks/exercises/02_words.ipynb"


@pytest.fixture
def mine(tmp_path, write, monkeypatch):
    for name in (LESSON, EXERCISES, "images/02_map.svg", "notebooks/glossary.md"):
        write(f"course/{name}", "first")
    monkeypatch.setattr(storage, "course_folder", lambda: tmp_path / "course")
    assert workspace.lay_out(tmp_path / "mine") == []
    return tmp_path / "mine"


def test_a_restart_adds_what_is_missing_and_keeps_the_rest(mine):
    (mine / LESSON).write_text("my work")
    (mine / EXERCISES).unlink()
    assert workspace.lay_out(mine) == []
    assert [(mine / name).read_text() for name in (LESSON, EXERCISES)] == ["my work", "first"]


def test_an_upgrade_renews_what_is_unchanged_and_names_the_rest(mine, write):
    (mine / LESSON).write_text("my work")
    (mine / "notebooks/glossary.md").write_text("my style")
    for name in (
        LESSON,
        EXERCISES,
        "images/02_map.svg",
        "notebooks/glossary.md",
        "notebooks/03_new.ipynb",
    ):
        write(f"course/{name}", "second")
    for _ in range(2):
        assert workspace.lay_out(mine) == [LESSON, "notebooks/glossary.md"]
    assert (mine / EXERCISES).read_text() == "second"
    assert (mine / LESSON).read_text() == "my work" and (mine / "notebooks/03_new.ipynb").exists()

    assert "02_words_my_copy_1.ipynb" in workspace.reset(mine, "2")
    assert (mine / LESSON).read_text() == (mine / "images/02_map.svg").read_text() == "second"
    assert (mine / "notebooks/glossary.md").read_text() == "my style"
    assert "glossary.md" in workspace.news(mine, workspace.lay_out(mine))


def test_every_reset_keeps_its_own_copy(mine, monkeypatch):
    monkeypatch.chdir(mine / "notebooks")
    for attempt in ("one", "two"):
        (mine / EXERCISES).write_text(attempt)
        assert cli.main(["reset", "exercises/02"]) == 0
    cli.main(["reset", "exercises/02"])
    kept = sorted((mine / EXERCISES).parent.iterdir())
    assert [path.read_text() for path in kept] == ["first", "one", "two"]


@pytest.mark.parametrize("lesson", ["99", "../02", "", "glossary.md"])
def test_an_unknown_lesson_is_refused(mine, lesson):
    with pytest.raises(CourseError, match="no lesson"):
        workspace.reset(mine, lesson)


def test_present_links_follow_the_hubs_prefix(mine, write, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/u1/")
    write("course/notebooks/00_map.ipynb", "[Present](/slides/02_words)")
    assert workspace.lay_out(mine) == workspace.lay_out(mine) == []
    assert "](/user/u1/slides/" in (mine / "notebooks/00_map.ipynb").read_text()
    write("course/notebooks/00_map.ipynb", "newer")
    assert workspace.lay_out(mine) == []
    assert (mine / "notebooks/00_map.ipynb").read_text() == "newer"


@pytest.mark.parametrize("linked", [EXERCISES, "notebooks/exercises"])
def test_nothing_is_written_through_a_symbolic_link(mine, write, tmp_path, linked):
    (mine / linked).rename(tmp_path / "elsewhere")
    (mine / linked).symlink_to(tmp_path / "elsewhere")
    target = (mine / EXERCISES).resolve()
    write(f"course/{EXERCISES}", "second")
    assert workspace.lay_out(mine) == [EXERCISES]
    is_file = linked == EXERCISES
    assert cli.main(["reset", "exercises/02", str(mine)]) == (0 if is_file else 1)
    assert (mine / EXERCISES).read_text() == ("second" if is_file else "first")
    assert target.read_text() == "first"


def test_a_reset_keeps_a_private_notebook_private_and_expands_a_tilde(mine, monkeypatch):
    monkeypatch.setenv("HOME", str(mine.parent))
    (mine / LESSON).write_text("my secret")
    (mine / LESSON).chmod(0o600)
    assert cli.main(["reset", "02", "~/mine"]) == 0
    assert [path.stat().st_mode & 0o777 for path in mine.glob("notebooks/02*")] == [0o600] * 2


def test_news_of_an_upgrade_names_each_notebook_and_gives_a_command_that_works(mine, write):
    for name in (LESSON, EXERCISES):
        write(f"course/{name}", "second")
        (mine / name).write_text("my work")
    listing, advice = workspace.news(mine, workspace.lay_out(mine)).splitlines()
    assert listing.endswith(": 02, exercises/02.")
    assert cli.main(shlex.split(advice.partition("as in: course")[2])) == 0
    assert workspace.lay_out(mine) == [EXERCISES]


def test_a_course_without_solutions_has_none_and_loses_no_work(tmp_path, monkeypatch):
    workspace.lay_out(tmp_path)
    (mine := next(tmp_path.glob("notebooks/solutions/02*"))).write_text("my notes")
    monkeypatch.setattr(serve, "serve", lambda folder, *_: workspace.lay_out(folder))
    monkeypatch.setenv("COURSE_NO_SOLUTIONS", "")
    assert cli.main(["serve", str(tmp_path), "--no-solutions"]) == 0
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "my notes"
    for path in tmp_path.rglob("*.ipynb"):
        assert not re.search(rb"solutions/|BEGIN (SOLUTION|HIDDEN)", path.read_bytes()), path
    assert cli.main(["reset", "solutions/03", str(tmp_path)]) == 1
