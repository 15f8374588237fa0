"""Studying alone: cells out of order, interrupts, closed tabs, and coming back the next day."""

import asyncio
import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import nbformat
import numpy as np
import pytest
import requests
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from course_cli import lab, workspace
from course_utils import networks
from tools import browser

LESSON = "notebooks/01_vectors_and_similarity.ipynb"
WAIT = {"timeout": 60_000}


def outputs_of(cells, folder):
    notebook = new_notebook(cells=cells)
    place = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, allow_errors=True, resources=place).execute()
    return [json.dumps(cell.outputs) for cell in notebook.cells]


def test_a_learners_cells_keep_their_results_and_do_not_look_run(tmp_path):
    workspace.lay_out(tmp_path)
    nbformat.validate(notebook := nbformat.read(tmp_path / LESSON, 4))
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert {cell.execution_count for cell in code} == {None} and any(c.outputs for c in code)


def test_a_cell_that_is_run_too_early_says_what_to_run_and_a_typo_does_not(tmp_path):
    workspace.lay_out(tmp_path)
    (view,) = [c for c in nbformat.read(tmp_path / LESSON, 4).cells if "widgets.live(" in c.source]
    early, typo = outputs_of([view, new_code_cell("nmupy")], tmp_path / "notebooks")
    assert "`widgets` is made by an earlier cell" in early and "Run All Above" in early
    assert "NameError" in typo and "earlier cell" not in typo


def test_missing_data_says_how_to_get_it_and_the_stored_results(data_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    cell = new_code_cell("from course_utils import datasets; datasets.load_boolq()")
    (said,) = outputs_of([cell], tmp_path)
    assert "`course data qa`" in said and "!course reset" in said


def test_an_interrupted_training_leaves_a_model_that_trains_again():
    import keras

    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    model.compile("sgd", "mse")
    x = np.ones((64, 2))
    press = keras.callbacks.LambdaCallback(
        on_train_batch_end=lambda *_, **__: signal.raise_signal(signal.SIGINT)
    )
    with pytest.raises(KeyboardInterrupt):
        networks.fit(model, x, x[:, 0], epochs=50, batch_size=8, callbacks=[press])
    assert int(model.optimizer.iterations.numpy()) <= 2
    assert list(networks.fit(model, x, x[:, 0], epochs=2).index) == [1, 2]


def test_a_closed_lessons_kernel_ends_unless_it_is_working():
    class Manager(dict):
        kernel_model, shutdown_kernel = dict.get, dict.pop

        def list_kernel_ids(self):
            return list(self)

    names = ["open", "new", "closed", "busy training", "busy deck"]
    manager = Manager(
        {n: {"connections": n == "open", "execution_state": n.split()[0]} for n in names}
    )
    last_used = {name: time.monotonic() - lab.GRACE - 1 for name in names if name != "new"}
    with ThreadPoolExecutor() as pool:  # Playwright may have an event loop in this thread
        pool.submit(asyncio.run, lab.end_abandoned(manager, last_used, {"busy deck"})).result()
    assert list(manager) == ["open", "new", "busy training"]


@pytest.mark.slow
def test_close_a_lesson_stop_the_server_and_come_back(needs_chromium, tmp_path):
    workspace.lay_out(tmp_path)
    view = "from course_utils import widgets; widgets.live(lambda word: word * 2, word='ab')"
    for name, code in {"view": view, "long": "import time; print(6 * 7); time.sleep(600)"}.items():
        notebook = new_notebook(cells=[new_code_cell(code)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")

    def run(name, result):
        page.goto(server.url(f"lab/tree/{name}.ipynb"))
        expect(page.locator(".jp-StatusBar-Left")).to_contain_text("Idle", **WAIT)
        page.locator(".jp-Notebook:visible .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        expect(page.locator(".jp-Notebook:visible")).to_contain_text(result, **WAIT)
        page.keyboard.press("Control+s")
        until(lambda: '"outputs": []' not in (tmp_path / f"{name}.ipynb").read_text())

    def until(condition):
        deadline = time.monotonic() + lab.GRACE + 60
        while not condition():
            assert time.monotonic() < deadline
            page.wait_for_timeout(250)

    def states():
        return sorted(k["execution_state"] for k in requests.get(server.url("api/kernels")).json())

    with browser.browsing() as (page, _):
        page.on("dialog", lambda dialog: dialog.accept())
        with browser.serving(tmp_path) as server:
            assert lab.start_page(tmp_path).endswith("00_start_here.ipynb")
            run("long", "42")
            page.keyboard.press("Alt+w")
            run("view", "abab")
            until(lambda: lab.start_page(tmp_path) == "/lab/tree/view.ipynb")
            page.goto("about:blank")
            until(lambda: len(states()) == 1)
            assert states() == ["busy"]
        with browser.serving(tmp_path) as server:
            page.goto(server.url(""))
            notebook = page.locator(".jp-Notebook:visible")
            expect(notebook).to_contain_text("Run this cell for an interactive view", **WAIT)
            assert "Error displaying widget" not in notebook.inner_text()
