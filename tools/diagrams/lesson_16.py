"""Diagrams for lesson 16."""

import numpy as np

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, Canvas


def pooling() -> Canvas:
    c = Canvas(280)
    rows = np.array([[1, 0, 1], [2, 3, 4], [4, 0, 3], [1, 1, 0]])
    mean = rows.mean(axis=0)
    c.box(5, 98, 150, 64, "oil fell", GREY)
    c.text(222, 106, "MiniLM")
    c.arrow((160, 130), (285, 130))
    for row, token in enumerate(["[CLS]", "oil", "fell", "[SEP]"]):
        c.text(360, 70 + 40 * row, token, anchor="end")
    c.grid(372, 50, rows.tolist(), (50, 40))
    c.text(447, 24, "token vectors", BLUE, bold=True)
    c.text(447, 240, "shape (tokens, d)", GREY)
    c.text(590, 92, "column\nmeans")
    c.arrow((530, 130), (655, 130))
    c.grid(662, 110, [[f"{value:g}" for value in mean]], (46, 40), ORANGE)
    c.text(731, 240, "shape (d,)", GREY)
    c.text(856, 92, "divide by\nits norm")
    c.arrow((807, 130), (908, 130))
    c.grid(915, 110, [[f"{value:.2f}" for value in mean / np.linalg.norm(mean)]], (60, 40), GREEN)
    c.text(1095, 24, "sentence embedding", GREEN, anchor="end", bold=True)
    c.text(1005, 240, "shape (d,)", GREY)
    return c


def search() -> Canvas:
    c = Canvas(300)
    c.text(5, 22, "Once, in advance: slow", BLUE, anchor="start", bold=True)
    c.box(5, 48, 190, 70, "n documents")
    c.text(272, 60, "encode")
    c.arrow((200, 83), (345, 83))
    c.grid(350, 43, [[""] * 8] * 4, (24, 20))
    c.text(446, 142, "index (n, 384)", GREY)
    c.text(5, 172, "For each query: quick", GREEN, anchor="start", bold=True)
    c.box(5, 198, 190, 60, "one query", GREEN)
    c.text(272, 205, "encode")
    c.arrow((200, 228), (345, 228))
    c.grid(350, 218, [[""] * 8], (24, 20), GREEN)
    c.text(446, 262, "embedding (384,)", GREY)
    c.arrow((548, 83), (655, 83), (655, 120))
    c.arrow((548, 228), (655, 228), (655, 190))
    c.box(575, 124, 160, 62, "dot products", GREY)
    c.arrow((740, 155), (790, 155))
    scores = [0.1, 0.7, 0.2, 0.5]
    c.grid(795, 75, [[score] for score in scores], (64, 40), ORANGE, [(1, 0)])
    c.text(827, 262, "scores (n,)", GREY)
    c.text(902, 132, "sort")
    c.arrow((866, 155), (940, 155))
    order = [[f"document {row}"] for row in np.argsort(scores)[::-1]]
    c.grid(945, 75, order, (148, 40), ORANGE, [(0, 0)])
    c.text(1019, 262, "best first", GREY)
    return c


DIAGRAMS = [pooling, search]
