"""Diagrams for lesson 06."""

import numpy as np

from course_utils import text
from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas

DOCUMENTS = ["The cast is good", "The plot is good", "The plot is dull, dull, dull"]
TOKENS = [text.tokenize(document) for document in DOCUMENTS]
VOCABULARY = sorted({word for words in TOKENS for word in words})
COUNTS = np.array([[words.count(word) for word in VOCABULARY] for words in TOKENS])


def _column_names(c: Canvas, left: float, y: float, width: float) -> None:
    for column, word in enumerate(VOCABULARY):
        c.text(left + width * (column + 0.5), y, word)


def bag_of_words() -> Canvas:
    c = Canvas(240)
    c.text(125, 22, "a document", GREY)
    c.box(10, 80, 230, 100, "“The plot is\ndull, dull, dull”", GREY)
    c.arrow((250, 130), (325, 130))
    c.text(285, 105, "split")
    c.text(450, 22, "a bag of words", GREY)
    c.box(335, 55, 230, 155, colour=ORANGE)
    places = [(455, 133), (520, 180), (385, 180), (385, 85), (520, 90), (380, 132)]
    for word, place in zip(TOKENS[2], places, strict=True):
        c.text(*place, word)
    c.arrow((575, 130), (660, 130))
    c.text(615, 105, "count")
    c.text(880, 22, "a vector", GREY)
    _column_names(c, 670, 85, 70)
    used = [(0, column) for column, count in enumerate(COUNTS[2]) if count]
    c.grid(670, 105, [COUNTS[2].tolist()], (70, 50), marked=used)
    c.text(880, 185, f"shape ({len(VOCABULARY)},)", GREY)
    return c


def sparse_row() -> Canvas:
    c = Canvas(200)
    row = [0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0]
    used = [column for column, count in enumerate(row) if count]
    c.text(346, 22, "dense: every number is stored", GREY)
    for column in range(len(row)):
        c.text(34 + 48 * column, 70, str(column), GREY, 20)
    c.grid(10, 90, [row], (48, 44), marked=[(0, column) for column in used])
    c.text(346, 170, f"shape ({len(row)},)", GREY)
    c.arrow((700, 112), (775, 112))
    c.text(930, 22, "sparse: zeros are left out", GREY)
    c.text(875, 90, "column", anchor="end")
    c.text(875, 134, "count", anchor="end")
    counts = [row[column] for column in used]
    c.grid(890, 68, [used, counts], (56, 44), marked=[(1, i) for i in range(len(used))])
    return c


def tf_idf() -> Canvas:
    c = Canvas(255)
    idf = np.log((1 + len(COUNTS)) / (1 + (COUNTS > 0).sum(axis=0))) + 1
    weighted = COUNTS[2] * idf
    steps = [
        ("term frequency", COUNTS[2], BLUE, "“The plot is dull, dull, dull”"),
        ("× IDF", idf, ORANGE, "higher for rare words"),
        ("= TF-IDF", weighted, GREEN, f"norm {np.linalg.norm(weighted):.2f}"),
        ("÷ its norm", weighted / np.linalg.norm(weighted), GREEN, "a unit vector, shape (6,)"),
    ]
    _column_names(c, 220, 18, 90)
    for step, (name, values, colour, remark) in enumerate(steps):
        y = 40 + 54 * step
        c.text(200, y + 22, name, anchor="end", bold=True)
        numbers = [f"{round(value, 2):g}" for value in values]
        c.grid(220, y, [numbers], (90, 44), colour, [(0, VOCABULARY.index("dull"))])
        c.text(780, y + 22, remark, GREY, anchor="start")
    return c


def blocks() -> Canvas:
    c = Canvas(290)
    width, height = 44, 32
    best = [(0, 2), (0, 6), (1, 3), (1, 9)]
    c.text(470, 20, "all cosines, shape (n, n): never held at once", GREY)
    c.grid(250, 45, [[""] * 10] * 7, (width, height), GREY)
    c.grid(250, 45 + 2 * height, [[""] * 10] * 2, (width, height), ORANGE, best)
    c.box(250, 45 + 2 * height, 10 * width, 2 * height, colour=ORANGE)
    c.text(235, 77, "done, and discarded", GREY, anchor="end")
    c.text(235, 141, "this block of rows", RED, anchor="end", bold=True)
    c.text(235, 221, "still to come", GREY, anchor="end")
    c.arrow((705, 141), (865, 141))
    c.text(782, 116, "keep the best")
    c.text(930, 20, "neighbours, shape (n, k)", GREY)
    found = [(row, column) for row in range(4) for column in range(2)]
    c.grid(885, 45, [[""] * 2] * 7, (width, height), BLUE, found)
    return c


DIAGRAMS = [bag_of_words, sparse_row, tf_idf, blocks]
