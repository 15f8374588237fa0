"""Plots are tested on the data that they draw, since nbval accepts any picture."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from course_utils import plots, progress, similarity, tables, vectors, widgets

ODD_TEXT = "<img src=x onerror=alert(1)> $5 \\frac{ or $6"


@pytest.fixture(autouse=True)
def no_figures_left():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_arrows_run_from_the_origin_to_their_vectors():
    ax = plots.arrows({"a": [3, 1], "b": [-1, 2]})
    drawn = [(tuple(t.xyann), tuple(t.xy)) for t in ax.texts if t.arrow_patch]
    assert drawn == [((0, 0), (3, 1)), ((0, 0), (-1, 2))]
    assert {t.get_text(): tuple(t.xy) for t in ax.texts if t.get_text()} == {
        "a": (3, 1),
        "b": (-1, 2),
    }
    assert ax.get_aspect() == 1 and ax.get_xlim()[0] < -1 and ax.get_xlim()[1] > 3


def test_word_map_puts_each_word_at_its_point_and_keeps_labels_apart():
    points = [[0, 0], [0.01, 0], [5, 3]]
    ax = plots.word_map(points, ["cat", "kitten", "tax"], ["pet", "pet", "money"])
    groups = {dots.get_label(): dots.get_offsets().tolist() for dots in ax.collections}
    assert groups == {"pet": points[:2], "money": points[2:]}
    assert [(t.get_text(), list(t.xy)) for t in ax.texts] == list(
        zip(["cat", "kitten", "tax"], points)
    )
    ax.figure.canvas.draw()
    assert not ax.texts[0].get_window_extent().overlaps(ax.texts[1].get_window_extent())


def test_bars_run_from_the_top_in_the_order_given():
    ax = plots.bars(pd.Series({"first": 0.5, "second": -2.0}))
    assert [bar.get_width() for bar in ax.patches] == [0.5, -2]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["first", "second"]
    assert [t.get_text() for t in ax.texts] == ["0.50", "-2.00"] and ax.yaxis_inverted()


def test_heatmap_keeps_rows_as_rows():
    ax = plots.heatmap(pd.DataFrame([[1, 2, 3], [4, 5, 6]], ["r", "s"], list("abc")), "{:.0f}")
    assert ax.images[0].get_array().tolist() == [[1, 2, 3], [4, 5, 6]]
    assert {t.get_text(): t.get_position() for t in ax.texts}["3"] == (2, 0)
    assert [label.get_text() for label in ax.get_xticklabels()] == list("abc")


@pytest.mark.parametrize("scale", ["log", "symlog", "colour bar"])
def test_the_powers_on_a_logarithmic_axis_are_set_as_formulas(scale):
    if scale == "colour bar":
        ax = plt.colorbar(plt.imshow([[1, 1000]], norm="log")).ax
    else:
        (ax := plt.gca()).plot([1, 1000])
        ax.set_yscale(scale)
    plots.png(ax.figure)
    powers = [label for label in ax.get_yticklabels() if "10^{2}" in label.get_text()]
    assert [label.get_parse_math() for label in powers] == [True]


def test_a_group_that_starts_with_an_underscore_is_in_the_legend():
    ax = plots.word_map(np.eye(2), ["good", "bad"], ["__label__pos", "neg"])
    assert [t.get_text() for t in ax.get_legend().get_texts()] == ["__label__pos", "neg"]


def test_the_legend_keeps_what_was_drawn_before_the_words():
    plt.scatter(0, 0, label="target")
    ax = plots.word_map(np.eye(2), ["king", "queen"], ["given", "answer"])
    assert [t.get_text() for t in ax.get_legend().get_texts()] == ["target", "given", "answer"]


def test_a_dollar_in_a_plot_is_not_maths():
    ax = plots.bars(pd.Series({ODD_TEXT: 1}))
    assert plots.png(ax.figure).startswith(b"\x89PNG")  # as maths, this text would raise


@pytest.mark.parametrize(
    "result", [str, lambda t: pd.DataFrame({t: [t]}, [t]), lambda t: pd.Series([t])]
)
def test_typed_text_is_never_html_or_maths(result):
    view = widgets.live(lambda typed: result(typed), typed="fine")
    view.controls["typed"].value = ODD_TEXT
    assert "&lt;img" in view.words.value and "<img" not in view.words.value
    assert "$" not in view.words.value.replace("<span>$</span>", "")


def test_a_series_is_a_table():
    assert "<th>score</th>" in tables.to_html(pd.Series([1], name="score"))


def test_an_unknown_word_gets_suggestions_and_the_view_recovers():
    kv = vectors.from_matrix(["king", "queen"], np.eye(2))

    def draw(word):
        plots.bars(similarity.nearest_words(kv, word).set_index("word")["score"])

    view = widgets.live(draw, word="king")
    view.controls["word"].value = "kign"
    assert "Did you mean &#x27;king&#x27;" in view.words.value and not view.picture.value
    view.controls["word"].value = "queen"
    assert view.picture.value and not view.words.value and not plt.get_fignums()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  ", "Type in the box &quot;words&quot;"),
        ("?!", "Type a word"),
        (" king ", "[king]"),
        ("“king.”", "[king]"),
        ("king, kign,queen", "[king queen]<br>&#x27;kign&#x27; is not in the vocabulary. Did you"),
    ],
)
def test_a_view_answers_to_what_people_type(typed, shown):
    kv = vectors.from_matrix(["king", "queen"], np.eye(2))
    view = widgets.live(lambda words: f"[{' '.join(vectors.known(kv, words))}]", words="queen")
    view.controls["words"].value = typed
    assert view.words.value.startswith(shown)


def test_a_slider_starts_at_the_functions_default():
    assert widgets.live(lambda size=2: size, size=(1, 9)).words.value == "2"


def test_a_bar_fills():
    bar = progress.Bar(2, "Work")
    bar.advance()
    assert (bar.meter.value, bar.meter.max) == (1, 2) and bar.left.value.endswith(" left")
