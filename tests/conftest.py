import os

import platformdirs
import pytest

from tools import browser

os.environ["KERAS_BACKEND"] = "jax"


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """An empty search path, so that a test neither sees nor touches the real data."""
    monkeypatch.setenv("COURSE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("COURSE_OFFLINE", "1")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "data"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def needs_chromium():
    if browser.chromium() is None:
        outcome = pytest.fail if os.environ.get("CI") else pytest.skip
        outcome("the browser tests need Chromium or Chrome, on the PATH or named in CHROMIUM")
