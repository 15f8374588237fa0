"""Diagrams for lesson 15."""

import numpy as np
from scipy.special import softmax

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def subwords() -> Canvas:
    c = Canvas(270)
    c.box(5, 110, 160, 56, "unwatchable", GREY)
    c.arrow((170, 125), (235, 75))
    c.arrow((170, 151), (235, 205))
    c.text(245, 22, "fastText: overlapping character n-grams", BLUE, anchor="start", bold=True)
    c.grid(245, 48, [["<un", "unw", "nwa", "wat", "…", "ble", "le>"]], (70, 46))
    c.arrow((745, 71), (865, 71))
    c.text(803, 48, "average")
    c.box(875, 36, 220, 70, "one vector\nshape (d,)")
    c.text(245, 158, "WordPiece: subword tokens, with no overlap", GREEN, anchor="start", bold=True)
    c.grid(245, 184, [["un", "##watch", "##able"]], (490 / 3, 46), GREEN)
    c.arrow((745, 207), (865, 207))
    c.text(803, 184, "look up")
    c.box(875, 172, 220, 70, "a vector for each\nshape (3, d)", GREEN)
    return c


def encoder_decoder() -> Canvas:
    c = Canvas(290)
    c.text(200, 22, "the encoder reads", BLUE, bold=True)
    c.text(870, 22, "the decoder writes", GREEN, bold=True)
    for step, word in enumerate(["the", "river", "bank"]):
        x = 20 + 135 * step
        c.box(x, 120, 90, 54, "GRU")
        c.text(x + 45, 66, word)
        c.arrow((x + 45, 83), (x + 45, 117))
        c.arrow((x + 93, 147), (x + 132, 147))
    c.box(425, 110, 150, 74, "one vector\nshape (d,)", ORANGE)
    for step, word in enumerate(["la", "rive", "du", "fleuve"]):
        x = 620 + 128 * step
        c.arrow((x - (42 if step == 0 else 35), 147), (x - 3, 147))
        c.box(x, 120, 90, 54, "GRU", GREEN)
        c.arrow((x + 45, 117), (x + 45, 83))
        c.text(x + 45, 66, word)
        c.text(x + 45, 226, ["(start)", "la", "rive", "du"][step], GREY)
        c.arrow((x + 45, 210), (x + 45, 177))
    c.text(857, 264, "each word written is the next step's input", GREY, 20)
    c.box(20, 222, 360, 54, "or a network that reads a picture", GREY)
    c.arrow((383, 249), (500, 249), (500, 188), dashed=True)
    return c


def attention() -> Canvas:
    c = Canvas(290)
    words, rows = ["the", "river", "bank"], np.array([[0, 0], [0, 2], [1, 1]])
    logits = rows @ rows[2]
    weights = softmax(logits)
    for row, word in enumerate(words):
        c.text(62, 105 + 50 * row, word, anchor="end", bold=word == "bank")
    c.text(150, 62, "money  water", GREY, 20)
    c.grid(75, 80, rows.tolist(), (75, 50), marked=[(2, 0), (2, 1)])
    c.text(150, 256, "vectors (3, 2)", GREY)
    c.grid(400, 80, logits[:, None].tolist(), (75, 50), ORANGE)
    c.text(437, 256, "logits (3,)", GREY)
    c.grid(650, 80, [[f"{weight:.2f}"] for weight in weights], (75, 50), ORANGE)
    c.text(687, 256, "weights (3,)", GREY)
    c.text(1005, 112, "money  water", GREY, 20)
    c.grid(930, 130, [[f"{value:.2f}" for value in weights @ rows]], (75, 50), GREEN)
    c.text(1005, 256, "new bank (2,)", GREY)
    steps = [
        (235, 390, "1. Compare", "dot product\nwith bank"),
        (485, 640, "2. Weight", "softmax"),
        (735, 920, "3. Average", "weighted sum\nof the vectors"),
    ]
    for left, right, title, how in steps:
        c.text((left + right) / 2, 24, title, bold=True)
        c.text((left + right) / 2, 115, how)
        c.arrow((left, 155), (right, 155))
    return c


def transformer() -> Canvas:
    c = Canvas(300)
    for row, token in enumerate(["[CLS]", "the", "river", "bank", "[SEP]"]):
        y = 92 + 38 * row
        c.text(70, y, token, anchor="end", bold=token == "bank")
        c.arrow((80, y), (125, y))
        c.line((290, y), (400, y))
        for other in range(5):
            c.line((400, 92 + 38 * other), (560, y), colour="#cccccc", width=1.5)
        c.arrow((560, y), (625, y))
        c.box(630, y - 15, 130, 30, colour=GREEN)
        c.arrow((763, y), (875, y))
    for row in range(5):
        c.line((400, 92 + 38 * row), (560, 206), colour=ORANGE, width=3)
        c.dot(400, 92 + 38 * row, radius=5)
        c.dot(560, 92 + 38 * row, radius=5)
    c.grid(130, 73, [[""] * 5] * 5, (32, 38))
    c.grid(880, 73, [[""] * 5] * 5, (32, 38), RED, [(3, column) for column in range(5)])
    c.add("rect", x=350, y=4, width=470, height=264, rx=12, fill="none", stroke=GREY)
    c.text(210, 38, "token embedding +\npositional embedding")
    c.text(465, 38, "self-attention\namong the tokens")
    c.text(695, 38, "feed-forward network\non each token")
    c.text(960, 38, "token vectors,\nin context")
    c.text(210, 285, "shape (5, 384)", GREY)
    c.text(585, 285, "one layer; MiniLM has six in a row", GREY)
    c.text(960, 285, "shape (5, 384)", GREY)
    return c


DIAGRAMS = [subwords, encoder_decoder, attention, transformer]
