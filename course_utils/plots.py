"""The course's look for matplotlib, and the plots that several lessons draw.

Importing this module sets the theme: colours that colour-blind readers can tell apart (Okabe
and Ito's), type large enough to project, and tables in which text stays text.
"""

import base64
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import PIL.Image
from IPython.display import display
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from course_utils import tables

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#666666"
COLOURS = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY]

plt.style.use(
    {
        "figure.figsize": (10, 3.2),
        "figure.dpi": 100,
        "figure.constrained_layout.use": True,
        "font.size": 14,
        "axes.titlesize": 15,
        "axes.prop_cycle": plt.cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "lines.linewidth": 2.5,
        "image.cmap": "cividis",
    }
)
tables.use_in_notebook()


def show(description: str) -> None:
    """Like `plt.show()`, with a description for readers who cannot see the picture."""
    figure = plt.gcf()
    width = round(figure.get_figwidth() * 100)
    # Drawn finer than it is shown, to stay sharp on a projector; few colours keep it small.
    picture = _pixels(figure, dpi=150).quantize(128, PIL.Image.Quantize.MAXCOVERAGE)
    picture.save(file := io.BytesIO(), "png")
    data = {
        "image/png": base64.b64encode(file.getvalue()).decode(),
        "text/plain": f"Figure: {description}",
    }
    display(data, metadata={"image/png": {"width": width, "alt": description}}, raw=True)


def png(figure: Figure) -> bytes:
    """Close a figure and return it as a PNG file, favouring speed over size."""
    _pixels(figure, dpi=100).save(file := io.BytesIO(), "png", compress_level=1)
    return file.getvalue()


def _pixels(figure: Figure, dpi: int) -> PIL.Image.Image:
    plt.close(figure)
    _keep_as_text(figure)
    figure.set_dpi(dpi)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return PIL.Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _keep_as_text(figure: Any) -> None:
    """In a review, $5 or $6 is not a formula. Only a logarithmic axis's own 10² is one."""
    axes = [axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)]
    powers = [a for a in axes if isinstance(a.get_major_formatter(), ticker.LogFormatter)]
    formulas = {label for axis in powers for label in axis.get_ticklabels(which="both")}
    for label in set(figure.findobj(Text)) - formulas:
        label.set_parse_math(False)


def arrows(vectors: Mapping[str, Any], ax: Axes | None = None) -> Axes:
    """Draw named 2-D vectors as arrows from the origin, on axes of equal scale."""
    ax = ax or plt.gca()
    for (name, tip), colour in zip(vectors.items(), cycle(COLOURS)):
        style = {"arrowstyle": "-|>", "color": colour, "lw": 2.5, "shrinkA": 0, "shrinkB": 0}
        on_top = 3 + 1 / (1 + np.hypot(*tip))  # a short arrow must not hide under a long one
        ax.annotate("", tip, (0, 0), arrowprops=style, zorder=on_top)
        side = "right" if tip[0] < 0 else "left"
        ax.annotate(name, tip, (-5 if tip[0] < 0 else 5, -12), textcoords="offset points", ha=side)
    ax.update_datalim([(0, 0), *(1.15 * np.array(list(vectors.values())))])
    ax.autoscale_view()
    ax.set_aspect("equal")
    ax.grid(alpha=0.3)
    _keep_as_text(ax.figure)
    return ax


def word_map(
    points: Any, words: Iterable[str], groups: Sequence[Any] | None = None, ax: Axes | None = None
) -> Axes:
    """Draw each word at its 2-D point, coloured by its group, keeping the labels apart."""
    ax, points = ax or plt.gca(), np.asarray(points)
    group_of = np.array([""] * len(points) if groups is None else list(map(str, groups)))
    handles, labels = ax.get_legend_handles_labels()  # of what is drawn already
    for group, marker in zip(dict.fromkeys(group_of), cycle("os^Dv")):
        ax.scatter(*points[group_of == group].T, label=group, marker=marker)
    if groups is not None:
        # Named outright, as matplotlib would pass over a group that starts with "_".
        names = list(dict.fromkeys(group_of))
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "handletextpad": 0}
        ax.legend([*handles, *ax.collections[-len(names) :]], labels + names, **place)
    ax.set(xticks=[], yticks=[])
    ax.margins(0.12)
    _label_points(ax, points, words)
    _keep_as_text(ax.figure)
    return ax


def _label_points(ax: Axes, points: np.ndarray, words: Iterable[str]) -> None:
    """Put each label on the side of its point where it covers the least of what is there."""
    ax.autoscale_view()
    ax.apply_aspect()
    spots = ax.transData.transform(points) * 72 / ax.figure.dpi  # in typographic points
    size = 13
    taken = np.hstack([spots - 4, spots + 4])  # boxes: left, bottom, right, top
    for word, point, spot in zip(words, points, spots):
        width = 0.6 * size * len(word)
        sides = [(x, y) for y in (-size / 2, 3, -size - 3) for x in (6, -width - 6)]
        offsets = np.array([*sides, (-width / 2, 6), (-width / 2, -size - 6)])
        boxes = np.hstack([spot + offsets, spot + offsets + (width, size)])[:, None]
        shared = np.minimum(boxes[..., 2:], taken[:, 2:]) - np.maximum(boxes[..., :2], taken[:, :2])
        side = shared.clip(0).prod(axis=2).sum(axis=1).argmin()
        taken = np.vstack([taken, boxes[side]])
        centre = offsets[side] + (width / 2, size / 2)
        ax.annotate(
            word, point, centre, textcoords="offset points", ha="center", va="center", size=size
        )


def bars(values: pd.Series, number: str = "{:.2f}", ax: Axes | None = None) -> Axes:
    """Draw a Series as horizontal bars from the top down, each with its value written beside it."""
    ax = ax or plt.gca()
    drawn = ax.barh(range(len(values)), values, color=np.where(values < 0, ORANGE, BLUE))
    ax.bar_label(drawn, [number.format(value) for value in values], padding=4)
    ax.set_yticks(range(len(values)), list(map(str, values.index)))
    ax.set(xlabel=values.name, ylim=(len(values) - 0.4, -0.6), xticks=[])
    ax.spines["bottom"].set_visible(False)
    ax.margins(x=0.2)
    _keep_as_text(ax.figure)
    return ax


def heatmap(
    table: pd.DataFrame, number: str = "{:.2f}", ax: Axes | None = None, **style: Any
) -> Axes:
    """Draw a small table as coloured cells with their values. `style` goes to `imshow`."""
    ax, values = ax or plt.gca(), table.to_numpy(float)
    image = ax.imshow(values, **{"cmap": "Blues", "aspect": "auto", **style})
    is_dark = image.to_rgba(values)[..., :3] @ [0.3, 0.6, 0.1] < 0.5
    for (row, column), value in np.ndenumerate(values):
        colour = "white" if is_dark[row, column] else "black"
        ax.text(column, row, number.format(value), ha="center", va="center", color=colour)
    ax.set_xticks(range(table.shape[1]), list(map(str, table.columns)))
    ax.set_yticks(range(table.shape[0]), list(map(str, table.index)))
    ax.set(xlabel=table.columns.name, ylabel=table.index.name)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    _keep_as_text(ax.figure)
    return ax
