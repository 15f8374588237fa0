"""Diagrams for lesson 10."""

import math

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, Canvas


def _table(c: Canvas, x: float, y: float, colour: str, rows: list[int], cell: int = 28) -> None:
    """A table of five vectors, with some of its rows shaded."""
    marked = [(i, j) for i in rows for j in range(4)]
    c.grid(x, y, [[""] * 4] * 5, (cell, cell), colour, marked)


def two_tables() -> Canvas:
    c = Canvas(290)
    tables = [
        (100, "W: word vectors", "wooden", 1, ORANGE),
        (340, "C: context vectors", "acting", 3, BLUE),
    ]
    for x, name, word, row, colour in tables:
        c.text(x + 56, 18, name, bold=True)
        c.text(x + 56, 46, "(words, 50)", GREY)
        _table(c, x, 66, colour, [row])
        c.text(x - 10, 80 + 28 * row, word, anchor="end")
    c.arrow((216, 108), (240, 108), (240, 250), (515, 250), colour=ORANGE)
    c.arrow((456, 164), (600, 164), (600, 214), colour=BLUE)
    c.box(520, 218, 160, 62, "dot product", GREY)
    c.box(780, 40, 310, 100, "Skip-gram\nhigh for a real pair,\nlow for a random one", GREEN)
    c.box(
        780, 180, 310, 100, "GloVe\nwith two biases, close to\nthe log of the pair's count", PURPLE
    )
    c.arrow((684, 238), (720, 238), (720, 90), (775, 90))
    c.arrow((684, 258), (775, 258))
    return c


def pull_and_push() -> Canvas:
    c = Canvas(255)
    for x, heading in [(100, "centre"), (440, "context"), (680, "label"), (920, "a step will")]:
        c.text(x, 20, heading, bold=True)
    c.box(20, 120, 160, 56, "wooden", ORANGE)
    for y, word, is_real in [(76, "acting", 1), (148, "tuesday", 0), (220, "ocean", 0)]:
        colour = GREEN if is_real else RED
        c.arrow((186, 148 + (y - 148) / 5), (352, y), colour=colour, dashed=not is_real)
        c.box(360, y - 28, 160, 56, word, BLUE)
        c.text(680, y, "1: from the text" if is_real else "0: negative sample")
        effect = "raise the dot product" if is_real else "lower the dot product"
        c.box(795, y - 28, 295, 56, effect, colour)
    return c


def error_table() -> Canvas:
    c = Canvas(290)
    errors = [[""] * 5 for _ in range(5)]
    errors[1] = ["−0.50", "", "0.73", "0.12", ""]
    c.grid(110, 70, errors, (76, 36), RED, [(1, 0), (1, 2), (1, 3)])
    c.text(100, 124, "wooden", anchor="end")
    for column, word in [(0, "acting"), (2, "tuesday"), (3, "ocean")]:
        c.text(148 + 76 * column, 54, word, GREY, size=20)
    _table(c, 600, 70, BLUE, [0, 2, 3], cell=36)
    _table(c, 860, 70, ORANGE, [1], cell=36)
    for x, sign in [(545, "@"), (802, "=")]:
        c.text(x, 160, sign, size=36)
    labels = [
        (300, "table of errors", "(words, words), nearly all 0"),
        (672, "C", "(words, 50)"),
        (932, "gradient of W", "(words, 50)"),
    ]
    for x, name, shape in labels:
        c.text(x, 18, name, bold=True)
        c.text(x, 272, shape, GREY)
    return c


def glove_cell() -> Canvas:
    c = Canvas(270)
    parts = [
        ("dot product of\nwooden and acting", 1.2, GREY),
        ("bias of\nwooden", -0.5, ORANGE),
        ("bias of\nacting", 1.3, BLUE),
    ]
    prediction, count = sum(value for _, value, _ in parts), 20
    for i, (name, value, colour) in enumerate([*parts, ("prediction", prediction, PURPLE)]):
        x = 30 + 210 * i
        c.text(x + 70, 35, name)
        c.box(x, 72, 140, 60, f"{value:.1f}".replace("-", "−"), colour)
        if i < len(parts):
            c.text(x + 175, 102, "+" if i < len(parts) - 1 else "=", size=32)
    c.box(30, 190, 400, 60, f"count of wooden with acting: {count}", GREY)
    c.arrow((436, 220), (654, 220))
    c.text(545, 198, "logarithm", GREY)
    c.box(660, 190, 140, 60, f"{math.log(count):.1f}", GREEN)
    c.text(730, 172, "target")
    c.arrow((806, 102), (884, 145))
    c.arrow((806, 220), (884, 177))
    error = f"{prediction - math.log(count):.1f}".replace("-", "−")
    c.box(
        890,
        111,
        200,
        100,
        f"prediction error\n{prediction:.1f} − {math.log(count):.1f} = {error}",
        RED,
    )
    return c


DIAGRAMS = [two_tables, pull_and_push, error_table, glove_cell]
