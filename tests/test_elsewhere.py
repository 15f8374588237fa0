"""Lessons on other people's set-ups: Colab's old libraries, an empty home, a released course."""

import os
import subprocess
import sys

import nbformat
import pytest

from course_cli import workspace
from course_utils import storage, vectors
from tools import notebooks
from tools.execute import execute

pytestmark = pytest.mark.slow
RELEASED = "64f5773"
AS_RELEASED = """
import pathlib, sys, types
sys.modules["pooch"] = types.SimpleNamespace(os_cache=lambda name: pathlib.Path("cache"))
from course_utils import vectors
from course_utils.cli import workspace
workspace.lay_out(pathlib.Path("../mine"))
vectors.save(vectors.from_matrix(["tea", "thé"], [[1, 2], [3, 4]]), "../saved.bin")
vectors.load("../saved.bin")
"""
EVERY_LIBRARY = """
import os, sys
CALLS_OUT, outside = ("socket.connect", "socket.getaddrinfo"), []
sys.addaudithook(lambda event, _: event in CALLS_OUT and outside.append(event))
os.environ["KERAS_BACKEND"] = "jax"
import bm25s, keras, nltk
from course_utils import datasets, minilm, plots, train, vectors
minilm.encode(datasets.load_reuters()["text"][:2].str[:100])
keras.layers.Dense(2)(vectors.load("word2vec").vectors[:2])
assert outside == []
"""


def pictures(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {})]


def test_a_lesson_draws_its_plots_with_the_ipython_and_the_widgets_of_colab(monkeypatch, tmp_path):
    old = notebooks.ROOT / "build" / "colab"
    assert old.is_dir(), "run `make build/colab`"
    monkeypatch.setenv("PYTHONPATH", str(old))
    notebook = notebooks.read(notebooks.find(numbers=["02"])[0])
    stored = pictures(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell("import IPython; print(IPython.__version__)"))
    execute(notebook, tmp_path)
    assert notebook.cells[-1].outputs[0].text == "7.34.0\n" and pictures(notebook) == stored != []


def test_no_library_calls_out_or_keeps_a_record_in_an_empty_home(tmp_path):
    data = os.pathsep.join(map(str, storage.folders()))
    variables = {"HOME": str(tmp_path), "COURSE_DATA": data, "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", EVERY_LIBRARY], env=variables, cwd=tmp_path, check=True)
    kept = [path.name for path in tmp_path.rglob("*") if path.is_file()]
    assert [name for name in kept if not name.startswith(("keras.json", "fontlist"))] == []


def test_a_released_course_is_upgraded_and_its_notebooks_and_data_still_work(tmp_path, monkeypatch):
    archive = subprocess.run(["git", "archive", RELEASED], cwd=notebooks.ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this clone does not have the released commit")
    (old := tmp_path / "released").mkdir()
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=old, check=True)
    monkeypatch.setenv("COURSE_DATA", f"{tmp_path}{os.pathsep}{os.environ.get('COURSE_DATA', '')}")
    subprocess.run([sys.executable, "-c", AS_RELEASED], cwd=old, check=True)

    (copy,) = tmp_path.glob("prepared/vectors-*")
    copy.rename(copy.with_name("glove-100"))  # a data set, as that release stored one
    for source in ("glove-100", tmp_path / "saved.bin"):
        assert vectors.load(source)["thé"].tolist() == [3, 4]

    mine, name = tmp_path / "mine", "notebooks/09_word_vectors_from_counts.ipynb"
    for path in mine.glob("notebooks/**/02_*.ipynb"):
        execute(notebooks.read(path), path.parent)
    (mine / name).write_bytes(my_work := (mine / name).read_bytes() + b"\n")
    assert workspace.lay_out(mine) == [name]
    for other, content in workspace.originals().items():
        assert (mine / other).read_bytes() == (my_work if other == name else content)
