"""The real server."""

import socket
import subprocess
import sys

import pytest
import requests

from tools import browser

pytestmark = pytest.mark.slow


def test_a_busy_port_is_passed_over_and_the_token_is_needed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with browser.serving(tmp_path, "--port", str(port)) as server:
            assert server.origin.startswith("http://127.0.0.1:") and f":{port}" not in server.origin
            assert requests.get(f"{server.origin}/api/contents").status_code == 403
            assert requests.get(server.url("api/contents/notebooks/glossary.md")).ok


def test_the_command_imports_no_large_library_until_it_needs_one():
    code = "import sys, course_cli; print({'numpy', 'requests', 'jupyterlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


def test_kernels_keep_to_a_containers_cpu_limit(tmp_path):
    code = """
import joblib, os, pathlib, subprocess, sys
joblib.cpu_count = lambda: 1  # what joblib reports in a container that has one CPU
os.environ["JUPYTERHUB_API_TOKEN"] = ""  # the server is then a new program, for which this stands:
os.execv = lambda *_: sys.exit(subprocess.call([sys.executable, "-c", sys.argv[1]]))
from course_cli.serve import serve
serve(pathlib.Path("mine"), "127.0.0.1", 8888, False)
"""
    report = "import pyarrow, numpy, threadpoolctl as t; "
    report += "print({pyarrow.cpu_count(), *(p['num_threads'] for p in t.threadpool_info())})"
    assert subprocess.check_output([sys.executable, "-c", code, report], cwd=tmp_path) == b"{1}\n"
