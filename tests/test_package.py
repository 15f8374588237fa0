"""The helper package as a whole: which way its imports point, and what an import may change."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import course_utils

# A module may import only those on the lines above its own.
LAYERS = """
errors threads tables progress values
storage files matrices text trials
fetch vector_formats formats plots export exercise record marking networks metrics
vector_store columns documents widgets runtime index_files checks
vectors folders minilm llm
similarity train corpus search transformer
evaluate imdb
datasets
""".strip().splitlines()
LAYER = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
MODULES = sorted(Path(course_utils.__file__).parent.glob("[!_]*.py"))

STATE = """
import csv, importlib, os, sys, warnings
import gensim, matplotlib.scale, pandas, pyarrow, sklearn, threadpoolctl
from IPython import InteractiveShell

html = InteractiveShell.instance().display_formatter.formatters["text/html"]

def state():
    return {
        "pandas": repr(pandas._config.config._global_config),
        "threads": {pool["num_threads"] for pool in threadpoolctl.threadpool_info()},
        "arrow": pyarrow.cpu_count(),
        "scales": dict(matplotlib.scale._scale_mapping),
        "theme": (repr(matplotlib.rcParams), len(html.type_printers)),
        "others": (dict(os.environ), csv.field_size_limit()),
    }

for name in sys.argv[1:]:
    before = state()
    importlib.import_module(f"course_utils.{name}")
    print(*(f"{name}:{key}" for key, value in state().items() if value != before[key]))
"""


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.stem)
def test_imports_point_one_way(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            line = ast.unparse(node)
            assert not re.match(r"\w+ (course_cli|tools|tests|benchmarks)\b", line)
            if "course_utils" in line:
                names = re.findall(r"course_utils\.(\w+)", line) or [n.name for n in node.names]
                assert all(LAYER[name] < LAYER[path.stem] for name in names), line


def test_no_import_changes_a_setting_except_for_the_plot_theme():
    names = sorted(LAYER, key=lambda name: name in ("plots", "widgets"))
    assert set(names) == {path.stem for path in MODULES}
    changed = subprocess.check_output([sys.executable, "-c", STATE, *names], text=True)
    assert changed.split() == ["plots:theme"]
