"""Installed from a wheel or from git, the course works away from the checkout."""

import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools import browser, notebooks, slides

pytestmark = pytest.mark.slow


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, **options
    ).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_course_serves_its_slides(needs_chromium, tmp_path, source):
    project = tmp_path / "project"
    unwanted = shutil.ignore_patterns(".*", "build", "my-course", "output", "__pycache__")
    shutil.copytree(notebooks.ROOT, project, ignore=unwanted)
    git = ["git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
        run(*git, *words)
    origin = project if source == "wheel" else f"git+{project.as_uri()}"
    pip = [sys.executable, "-m", "pip"]
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--no-index", "-w", tmp_path, origin)
    shutil.rmtree(project)

    # A new environment, which borrows the libraries of this one to save two minutes.
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    run(*pip, "--python", python, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl"))
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    (packages / "libraries.pth").write_text(site.getsitepackages()[0])
    for shared in ("share", "etc"):
        shutil.copytree(Path(sys.prefix, shared), home / shared, dirs_exist_ok=True)
    where = run(python, "-c", "import course_utils as c; print(c.__file__)", cwd=tmp_path)
    assert where.decode().startswith(str(home))

    mine = tmp_path / "mine"
    with (
        browser.serving(mine, course=[str(home / "bin" / "course")]) as server,
        browser.browsing() as (page, outside),
    ):
        slides.open_live(page, server, "00_start_here")
        assert slides.inspect(page, run=True) == outside == []
        page.keyboard.press("Enter")
        page.keyboard.press("Control+A")
        page.keyboard.type("!course reset 01")
        page.keyboard.press("Control+Enter")
        expect(page.locator(slides.CURRENT)).to_contain_text("Restored", timeout=30_000)
    for folder in ("notebooks", "notebooks/exercises", "notebooks/solutions"):
        assert len(notebooks.find(mine / folder)) == len(notebooks.find(notebooks.ROOT / folder))
    assert b"Restored" in run(home / "bin" / "course", "reset", "02", mine)
