"""The built image, run as a learner runs it. `make test-image` builds it and calls this file."""

import json
import os
import signal
import subprocess
import time
import uuid
from contextlib import contextmanager

import pytest
import requests

from tests.submissions import Course
from tools import browser, image, notebooks

CUT_OFF = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


@pytest.fixture(scope="module")
def config():
    if image.has_docker():
        return json.loads(subprocess.check_output(["docker", "inspect", image.NAME]))[0]["Config"]
    return json.loads(image.buildah("inspect", "--type", "image", image.NAME))["Docker"]["config"]


@contextmanager
def container(folder, user=None):
    """A function that makes the command line for running something in a throw-away container."""
    folder.chmod(0o777)
    options = ["--volume", f"{folder}:/course", *(["--user", user] if user else [])]
    if image.has_docker():
        name = f"course-test-{uuid.uuid4().hex}"

        def command(*words, offline=False):
            if subprocess.run(["docker", "inspect", name], capture_output=True).returncode == 0:
                return ["docker", "exec", name, *words]
            network = ["--network", "none"] if offline else ["--publish", "127.0.0.1:8888:8888"]
            return ["docker", "run", "--rm", "--name", name, *network, *options, image.NAME, *words]

        remove = ["docker", "rm", "--force", name]
    else:
        name = image.buildah("from", "--pull-never", image.NAME)

        def command(*words, offline=False):
            run = [*image.BUILDAH, "run", *image.NO_ENGINE, *options, name, "--", *words]
            return CUT_OFF + run if offline else run

        remove = [*image.BUILDAH, "rm", name]
    try:
        yield command
    finally:
        subprocess.run(remove, capture_output=True)


@contextmanager
def started(command):
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        server = browser.Server(
            *next(filter(None, map(browser.ADDRESS.search, process.stdout))).groups()
        )
        print(f"The server answered after {time.perf_counter() - start:.1f} s")
        try:
            yield server
        finally:
            requests.post(server.url("api/shutdown"), timeout=30)
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("user", [None, "4321:4321"])
def test_it_serves_behind_a_token_and_work_survives(config, tmp_path, user):
    lesson = "api/contents/notebooks/01_vectors_and_similarity.ipynb"
    with container(tmp_path, user) as command, started(command(*config["Cmd"])) as server:
        assert requests.get(f"{server.origin}/{lesson}").status_code == 403
        assert requests.get(server.url("slides/00_start_here")).ok
        assert requests.post(server.url("api/kernels")).ok
        subprocess.run(command(*config["Healthcheck"]["Test"][1:]), check=True)
        assert subprocess.check_output(command("id", "-u")).strip() == (
            b"4321" if user else b"1000"
        )
        notebook = requests.get(server.url(lesson)).json()
        notebook["content"]["cells"][0]["source"] = "My own words"
        assert requests.put(server.url(lesson), json=notebook).ok
    with container(tmp_path, user) as command, started(command(*config["Cmd"])) as server:
        assert "My own words" in requests.get(server.url(lesson)).text


def test_lessons_run_inside_it_with_no_network(tmp_path):
    # Between them, these use gensim, Keras, the document readers, and most data sets and models.
    lessons = [
        f"notebooks/{path.name}"
        for path in notebooks.find(numbers=["00", "02", "04", "13", "15", "17", "18", "25"])
    ]
    lay_out = "from course_cli.workspace import Path, lay_out; lay_out(Path())"
    with container(tmp_path, "4321:4321") as command:
        subprocess.run(command("python", "-c", lay_out, offline=True), check=True)
        subprocess.run(command("jupyter", "execute", *lessons, offline=True), check=True)


def test_a_submission_is_graded_inside_it_and_sees_only_itself(tmp_path):
    name, settings, box = "a1_word_vectors", [], None
    if not image.has_docker():  # the same walls, made with buildah
        box = image.buildah("from", "--pull-never", image.NAME)
        run = [*image.BUILDAH, "run", *image.NO_ENGINE, "--user=0"]
        words = [*CUT_OFF, *run, "--volume={folder}:/course", box, "--", "python"]
        settings = [f"c.RunApart.python = {words!r}"]
    course = Course(tmp_path / "grading", *settings)
    look_around = f"""import os, socket
assert os.listdir() == ["submission.ipynb"] and not os.path.exists({str(course.folder)!r})
assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en"))] == []
assert os.environ["COURSE_SEED"] == {(course.folder / "seed.txt").read_text()!r}
"""
    course.nbgrader("generate_assignment", name)
    notebook = course.solved(name)
    (cell,) = [cell for cell in notebook.cells if cell.source.startswith("def solve")]
    cell.source = look_around + cell.source
    course.upload(name, "right", notebook)
    try:
        course.nbgrader("zip_collect", name)
        course.nbgrader("autograde", name)
    finally:
        if box:
            image.buildah("rm", box)
    assert course.marks()["right"][name] == "70.0"
