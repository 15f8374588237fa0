"""Diagrams for lesson 09."""

import math

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, Canvas


def _blank(rows: int, columns: int) -> list[list[str]]:
    return [[""] * columns for _ in range(rows)]


def three_steps() -> Canvas:
    c = Canvas(270)
    c.box(5, 70, 175, 130, "the cat purrs\nthe film ends\n…", GREY)
    c.text(92, 25, "text", bold=True)
    telling = [(1, 2), (2, 1), (3, 4), (4, 3), (3, 5), (5, 3)]
    common = [cell for i in range(1, 6) for cell in [(0, i), (i, 0)]]
    tables = [
        (305, "counts", 6, BLUE, common, "(words, words)"),
        (615, "PPMI values", 6, ORANGE, telling, "(words, words)"),
        (965, "word vectors", 2, GREEN, [(1, 0), (2, 0), (3, 1), (4, 1), (5, 1)], "(words, 100)"),
    ]
    for x, name, columns, colour, marked, shape in tables:
        c.text(x + 14 * columns, 25, name, bold=True)
        c.grid(x, 52, _blank(6, columns), (28, 28), colour, marked)
        c.text(x + 14 * columns, 247, shape, GREY)
    steps = [(192, 293, "1. count", "window"), (485, 603, "2. reweight", "PPMI")]
    for start, end, step, tool in [*steps, (795, 953, "3. compress", "SVD")]:
        c.arrow((start, 136), (end, 136))
        c.text((start + end) / 2, 110, step)
        c.text((start + end) / 2, 163, tool, GREY)
    return c


def window() -> Canvas:
    c = Canvas(300)
    words, centre = "the tiny kitten sleeps all day long".split(), 2
    left, step = 200, 120
    c.text(left + 2.5 * step, 18, "window = 2: two words on either side", GREY)
    c.line((left, 52), (left, 40), (left + 5 * step, 40), (left + 5 * step, 52))
    inside = [i for i in range(len(words)) if 0 < abs(i - centre) <= 2]
    for i, word in enumerate(words):
        x = left + i * step
        colour = ORANGE if i == centre else BLUE if i in inside else GREY
        c.box(x + 5, 60, step - 10, 52, word, colour)
        c.text(x + step / 2, 208, word, GREY)
        if i in inside:
            c.arrow((x + step / 2, 120), (x + step / 2, 188), colour=BLUE)
    row = ["+1" if i in inside else "" for i in range(len(words))]
    c.grid(left, 230, [row], (step, 48), BLUE, [(0, i) for i in inside])
    c.text(left - 15, 86, "a sentence", GREY, anchor="end")
    c.text(left - 15, 208, "contexts", GREY, anchor="end")
    c.text(left - 15, 254, "row of kitten", anchor="end", bold=True)
    return c


def expected_count() -> Canvas:
    c = Canvas(250)
    row_total, total, left, unit = 4, 48, 290, 170  # totals of the lesson's toy matrix
    for y, context, count, column_total in [(15, "the", 2, 16), (140, "purrs", 1, 2)]:
        expected = row_total * column_total / total
        c.text(10, y + 42, f"cat with {context}", anchor="start", bold=True)
        bars = [
            (y, "count", count, BLUE, str(count)),
            (
                y + 46,
                "expected",
                expected,
                GREY,
                f"{row_total} × {column_total} / {total} = {expected:.2f}",
            ),
        ]
        for top, name, value, colour, label in bars:
            c.text(left - 12, top + 19, name, GREY, anchor="end")
            c.add("rect", x=left, y=top, width=unit * value, height=38, fill=colour)
            c.text(left + unit * value + 12, top + 19, label, anchor="start")
        ratio = count / expected
        c.box(820, y, 270, 84, f"{ratio:g} times expected\nPMI = {math.log2(ratio):.2f}", ORANGE)
    return c


def svd() -> Canvas:
    c = Canvas(340)
    size, kept, cell = 7, 2, (28, 28)
    every = [(i, j) for i in range(size) for j in range(size)]
    c.grid(30, 50, _blank(size, size), cell, ORANGE, every)
    c.grid(320, 50, _blank(size, size), cell, GREEN, [(i, j) for i, j in every if j < kept])
    c.grid(600, 134, _blank(1, size), cell, GREY, [(0, j) for j in range(kept)])
    c.grid(880, 50, _blank(size, size), cell, BLUE, [(i, j) for i, j in every if i < kept])
    for x, sign in [(273, "≈"), (558, "×"), (838, "×")]:
        c.text(x, 148, sign, size=40)
    labels = [
        (128, "PPMI", "the whole matrix", "(words, words)"),
        (418, "U", "a column of words\nfor each component", "shaded: (words, k)"),
        (698, "S", "a singular value\nfor each component", "shaded: (k,)"),
        (978, "Vt", "a row of contexts\nfor each component", "shaded: (k, words)"),
    ]
    for x, name, meaning, shape in labels:
        c.text(x, 25, name, bold=True)
        c.text(x, 280, meaning)
        c.text(x, 324, shape, GREY)
    return c


DIAGRAMS = [three_steps, window, expected_count, svd]
