"""Lesson 17 runs on corpora unlike its example, with nothing changed but the path."""

import json
import random
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

from course_cli import audiences
from course_utils import vectors
from tools import notebooks
from tools.execute import execute

pytestmark = pytest.mark.slow

LESSON = notebooks.find(numbers=["17"])[0]
AWKWARD = "=SUM(A1:A2) $5^^$\t<b>bold</b> &lt;i&gt;\n"
ENGLISH = [
    "garden roses soil seeds hedge compost lawn spade apples weeds",
    "meeting budget invoice client deadline report office contract salary agenda",
]
RUSSIAN = {
    "NA": "суп хлеб масло соль перец каша сыр молоко ужин завтрак",
    "$x^^$ <b>": "поезд вокзал билет вагон рельсы перрон дорога багаж станция купе",
    "=SUM()": "дождь ветер снег туман гроза мороз солнце облако жара иней",
}


def sentence(rng, topic, glue):
    return " ".join(f"{rng.choice(glue.split())} {word}" for word in rng.sample(topic.split(), 6))


def russian(rng, topic):
    return sentence(rng, topic, "и но вот там уже ещё опять снова")


def run(path, folder, **questions):
    """All that the lesson shows, its number of figures, and the values of some expressions."""
    notebook = nbformat.reads(audiences.without_claims(LESSON.read_bytes()).decode(), as_version=4)
    (setting,) = [cell for cell in notebook.cells if cell.source.startswith("PATH = None")]
    setting.source = f"PATH = {str(path)!r}"
    asked = ", ".join(f"{name!r}: {code}" for name, code in questions.items())
    notebook.cells.append(nbformat.v4.new_code_cell(f"import json\nprint(json.dumps({{{asked}}}))"))
    execute(notebook, folder)

    *outputs, answers = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    noise = "".join(output.text for output in outputs if output.get("name") == "stderr")
    assert all("CourseWarning" in line for line in noise.splitlines()), noise
    shown = "".join(output.get("text") or output.data.get("text/html", "") for output in outputs)
    figures = sum("image/png" in output.get("data", {}) for output in outputs)
    return shown, figures, json.loads(answers.text)


def the_next_day(lines, folder):
    """What the lesson's own lines find and print, in a new process."""
    code = f"{lines}\nprint(found['passage'][0])"
    return subprocess.check_output([sys.executable, "-X", "utf8", "-c", code], cwd=folder).decode()


def test_fifty_unlabelled_notes(tmp_path, write):
    rng = random.Random(0)
    for number in range(49):
        write(f"notes/{number}.txt", sentence(rng, ENGLISH[number % 2], "the a of and with for"))
    write("notes/49.txt", AWKWARD + "for the zebra")
    shown, figures, got = run(
        tmp_path / "notes",
        tmp_path,
        by_words="find('zebra', 'words')[['passage', 'file']].values.tolist()",
        by_meaning="find('a striped animal')['file'][0]",
        view="widgets.live(search_view, query='zebra qzxv', by=['words']).words.value",
        no_word="search_view('?!', 'both')",
        no_hit="widgets.live(search_view, query='qzxv', by=['words']).words.value",
        topics="names['words'].tolist()",
        lines="lines",
    )
    assert "50 passages of 50 texts with the english" in shown and "so we skip it" in shown
    note = "=SUM(A1:A2) $5^^$ bold <i> for the zebra"
    assert got["by_words"] == [[note, "49.txt"]] and got["by_meaning"] == "49.txt" and figures == 1
    assert "&lt;i&gt;" in got["view"] and "<i>" not in got["view"] + shown
    assert "no text has: qzxv." in got["view"] and "Nothing was found" in got["no_hit"]
    assert got["no_word"].startswith("Type at least one word")
    names = [set(name.split(", ")) for name in got["topics"]]
    for topic in ENGLISH:  # some cluster is named by three of its words
        assert any(len(name & set(topic.split())) == 3 for name in names), names
    assert the_next_day(got["lines"], tmp_path).strip() == (tmp_path / "notes/0.txt").read_text()

    exported = tmp_path / "output" / "notes"
    lines = (exported / "texts" / "metadata.tsv").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 51 and f"'{note}\t(none)\t49.txt" in lines
    assert "garden" in vectors.load(exported / "word_vectors.txt")
    assert exported.stat().st_mode & 0o077 == 0


def test_russian_with_odd_labels_and_near_duplicates(tmp_path):
    rng = random.Random(0)
    rows = [(russian(rng, topic), label) for label, topic in RUSSIAN.items() for _ in range(20)]
    rows += [(f"{text.upper()} и!", label) for text, label in rows[::4]]  # near duplicates
    rows += [rows[0], (":-)", "NA"), (AWKWARD + "кот", "редкая"), ("текст без метки", None)]
    pd.DataFrame(rows, columns=["text", "label"]).to_csv(tmp_path / "texts.csv", index=False)
    shown, figures, got = run(
        tmp_path / "texts.csv",
        tmp_path,
        scored="counts['scored'].to_dict()",
        groups="groups.tolist()",
        scores="f1.mean().to_dict()",
        lines="lines",
    )
    assert "79 texts with the multilingual" in shown and figures == 2
    assert got["scored"] == dict.fromkeys(RUSSIAN, True) | {"редкая": False, "(no label)": False}
    assert got["scores"].pop("commonest label") < 0.3 and min(got["scores"].values()) > 0.8
    assert got["groups"][:60:4] == got["groups"][60:75] and got["groups"][0] == got["groups"][75]
    assert the_next_day(got["lines"], tmp_path).startswith("['NA']")


def test_repeated_short_answers_all_count(tmp_path):
    answers = {
        "Too expensive": "price",
        "Costs too much": "price",
        "Too slow": "speed",
        "Late": "speed",
    }
    rows = [(f"R{n}", *pair) for n, pair in enumerate([*answers.items()] * 10)]
    pd.DataFrame(rows, columns=["Id", "Why?", "Topic"]).to_excel(
        tmp_path / "survey.xlsx", index=False
    )
    shown, _, got = run(
        tmp_path / "survey.xlsx", tmp_path, counts="counts['texts'].to_dict()", ids="ids"
    )
    assert got == {"counts": {"price": 20, "speed": 20}, "ids": ["Id", "line"]}
    assert "with the english" in shown and "so we skip it" in shown
