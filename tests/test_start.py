"""start.py, with a record in place of the programs that it runs; and the Dockerfile's inputs."""

import ast
import re
import subprocess
import sys

import pytest

import start
from tools.notebooks import ROOT


@pytest.fixture
def calls(tmp_path, write, monkeypatch):
    calls = []

    def run_uv(step, *arguments):
        calls.append(" ".join(map(str, arguments)))
        write(start.program(start.ENVIRONMENT, "python"), "")

    for name in ("requirements.txt", "pyproject.toml"):
        write(name, "")
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "run_uv", run_uv)
    return calls


@pytest.mark.parametrize(("minor", "fits"), [(9, False), (11, True), (13, True), (14, False)])
def test_another_python_is_asked_for_only_if_this_one_does_not_fit(calls, monkeypatch, minor, fits):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, minor, 1))
        start.install()
    assert f"--python {sys.executable if fits else '>=3.11,<3.14'} " in calls[0]


def test_libraries_are_installed_again_only_when_the_pins_change(calls, write):
    start.install()
    start.install()
    assert len(calls) == 3
    write("requirements.txt", "numpy")
    start.install()
    assert calls[3:] == calls[1:3]


def test_the_script_suits_python_3_9_and_asks_for_what_the_project_supports():
    ast.parse((ROOT / "start.py").read_bytes(), feature_version=(3, 9))
    supported = ">={}.{},<{}.{}".format(*start.OLDEST, *start.TOO_NEW)
    assert f'requires-python = "{supported}"' in (ROOT / "pyproject.toml").read_text()


def test_all_that_the_dockerfile_copies_is_in_a_bare_clone():
    """BuildKit fails on a missing source even where buildah lets it pass."""
    copies = re.findall(r"^COPY (?!--from)(.*) \S+$", (ROOT / "Dockerfile").read_text(), re.M)
    allowed = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
    assert copies
    for source in " ".join(copies).split():
        assert source.split("/")[0] in allowed and not set(source) & set("*?[")
        assert subprocess.check_output(["git", "ls-files", source], cwd=ROOT), source
