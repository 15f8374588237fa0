"""Diagrams for lesson 04."""

import math

from tools.diagrams.canvas import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, Canvas

CONTEXTS = ["leaves", "beans", "cup", "the"]


def count_then_fit() -> Canvas:
    c = Canvas(290)
    c.text(135, 20, "a corpus", bold=True)
    c.box(5, 82, 260, 132, "… a cup of tea …\n… the tea leaves …\n… roast coffee beans …", GREY)
    c.text(135, 260, "6 billion words", GREY)
    c.arrow((280, 148), (365, 148))
    c.text(320, 122, "count")
    c.text(610, 20, "co-occurrence matrix", bold=True)
    for column, context in enumerate([*CONTEXTS[:3], "…"]):
        c.text(497 + 74 * column, 62, context, size=20)
    counts: list[list[object]] = [[100, 10, "1,000", ""], [10, 100, "1,000", ""], [""] * 4]
    c.grid(460, 82, counts, (74, 44), GREEN)
    c.text(610, 260, "shape (400000, 400000)", GREY)
    c.arrow((775, 148), (860, 148))
    c.text(815, 122, "fit")
    c.text(990, 20, "word vectors", bold=True)
    c.grid(955, 82, [[""] * 3] * 3, (36, 44), BLUE)
    for row, word in enumerate(["tea", "coffee", "…"]):
        for x in (450, 945):
            c.text(x, 104 + 44 * row, word, size=20, anchor="end")
    c.text(950, 260, "shape (400000, dimensions)", GREY)
    return c


def fit() -> Canvas:
    c = Canvas(280)
    for row, word in enumerate(["tea", "coffee"]):
        c.text(68, 102 + 44 * row, word, size=20, anchor="end")
    c.grid(76, 80, [[2, 1], [1, 2]], (48, 44), BLUE, [(0, 0), (0, 1)])
    c.grid(226, 80, [[1, 0, 1, 0], [0, 1, 1, 0]], (64, 44), ORANGE, [(0, 2), (1, 2)])
    c.grid(532, 102, [[0, 0, 0, 4]], (64, 44), PURPLE, [(0, 2)])
    c.grid(838, 80, [[2, 1, 3, 4], [1, 2, 3, 4]], (64, 44), GREEN, [(0, 2)])
    for left, y in [(226, 62), (532, 84), (838, 62)]:
        for column, context in enumerate(CONTEXTS):
            c.text(left + 32 + 64 * column, y, context, size=19)
    for x, sign in [(199, "@"), (507, "+"), (813, "=")]:
        c.text(x, 124, sign, size=30)
    parts = [(124, "word vectors", "(2, 2)"), (354, "context vectors", "(2, 4)")]
    parts += [(660, "context biases", "(4,)"), (966, "log counts", "(2, 4)")]
    for x, name, shape in parts:
        c.text(x, 20, name, bold=True)
        c.text(x, 194, f"shape {shape}", GREY)
    c.text(550, 252, "tea and cup:  2 × 1 + 1 × 1 + 0 = 3,  and log 1,000 = 3", bold=True)
    return c


def unit_circle() -> Canvas:
    c = Canvas(255)
    words = [("query", 30, 170, INK), ("A", 64, 160, ORANGE), ("B", 14, 350, BLUE)]
    radius = 190

    def at(left: float, degrees: float, length: float) -> tuple[float, float]:
        angle = math.radians(degrees)
        return left + length * math.cos(angle), 210 - length * math.sin(angle)

    c.line(*(at(700, degrees, radius) for degrees in range(0, 91, 3)), colour="#cccccc")
    for left, is_unit in [(90, False), (700, True)]:
        query = at(left, 30, radius if is_unit else 170)
        for name, degrees, length, colour in words:
            x, y = at(left, degrees, radius if is_unit else length)
            c.arrow((left, 210), (x, y), colour=colour, width=3.5)
            if name != "query":
                c.line(query, (x, y), colour=RED, width=3, dashed=True)
            c.text(x + 10, y - (4 if name == "B" else 16), name, colour, anchor="start", bold=True)
    c.arrow((510, 120), (630, 120))
    c.text(566, 94, "normalise")
    c.text(265, 238, "B has the smaller angle, but A is nearer")
    c.text(830, 238, "B has the smaller angle, and is nearer")
    return c


def shared_words() -> Canvas:
    c = Canvas(140)
    c.box(60, 34, 640, 88, colour=BLUE)
    c.box(420, 46, 620, 88, colour=ORANGE)
    c.text(70, 16, "GloVe", BLUE, anchor="start", bold=True)
    c.text(1030, 26, "our word2vec sample", RED, anchor="end", bold=True)
    c.text(240, 80, "of, colour, paris")
    c.text(560, 68, "shared", bold=True)
    c.text(560, 98, "dog, king, walked")
    c.text(870, 90, "Paris, Turkey")
    return c


DIAGRAMS = [count_then_fit, fit, unit_circle, shared_words]
