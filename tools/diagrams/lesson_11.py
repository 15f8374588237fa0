"""Diagrams for lesson 11."""

import numpy as np

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def average() -> Canvas:
    c = Canvas(190)
    words = {
        "truly": [0.1, 0.3, 0.0, -0.2],
        "superb": [0.8, 0.5, -0.1, 0.1],
        "film": [0.0, 0.1, 0.7, -0.2],
    }
    for row, word in enumerate(words):
        y = 32 + 44 * row
        c.text(110, y, word, anchor="end", bold=True)
        c.arrow((125, y), (215, y))
    c.text(168, 168, "look up", GREY)
    c.grid(230, 10, [[f"{x:.1f}" for x in vector] for vector in words.values()], (75, 44))
    c.text(380, 168, "word vectors, shape (3, 4)", GREY)
    c.arrow((550, 76), (740, 76))
    c.text(645, 40, "the mean of\neach column")
    mean = np.mean(list(words.values()), axis=0)
    c.grid(760, 54, [[f"{x:.1f}" for x in mean]], (75, 44), GREEN)
    c.text(910, 168, "the text's vector, shape (4,)", GREY)
    return c


def product() -> Canvas:
    c = Canvas(220)
    words = ["dull", "film", "superb"]
    counts = np.array([[0, 1, 1], [2, 1, 0]])
    vectors = np.array([[-2, 1], [0, 3], [3, 1]])
    for place, word in enumerate(words):
        c.text(240 + 80 * place, 36, word, GREY, 20)
        c.text(610, 56 + 44 * place, word, GREY, 20, "end")
    for row, line in enumerate(["superb film", "dull, dull film"]):
        c.text(185, 78 + 44 * row, line, anchor="end")
    c.grid(200, 56, counts.tolist(), (80, 44), ORANGE, [(1, 0), (1, 1), (1, 2)])
    c.text(490, 100, "@", size=32)
    c.grid(620, 34, vectors.tolist(), (65, 44))
    c.text(815, 100, "=", size=32)
    c.grid(880, 56, (counts @ vectors).tolist(), (65, 44), GREEN, [(1, 0), (1, 1)])
    c.text(320, 195, "counts (documents, words)", GREY, 20)
    c.text(645, 195, "vectors (words, dimensions)", GREY, 20)
    c.text(945, 195, "sums (documents, dimensions)", GREY, 20)
    return c


def common_direction() -> Canvas:
    c = Canvas(200)
    documents = [
        ("flood story", 330, -65, BLUE),
        ("storm story", 400, -40, GREEN),
        ("bank story", 350, 65, RED),
    ]
    left, right, level = 30, 930, 100
    c.arrow((left, level), (left + 470, level), dashed=True)
    c.text(left + 480, level, "common\ndirection", GREY, 20, "start")
    c.line((left + 350, level + 65), (left + 350, level), dashed=True, colour=RED)
    c.line((left, level), (left + 350, level), colour="#f0c5a6", width=7)
    c.text(left + 290, level + 18, "projection", RED, 18)
    for place, (name, along, across, colour) in enumerate(documents):
        c.arrow((left, level), (left + along, level + across), colour=colour, width=3.5)
        c.text(left + along + 10, level + across - 4, name, colour, anchor="start")
        x, side = right + [-5, 5, 0][place], -1 if place == 0 else 1
        c.arrow((x, level), (x, level + across), colour=colour, width=3.5)
        c.text(x + 14 * side, level + across + 5, name, colour, 22, "end" if side < 0 else "start")
    c.arrow((650, level), (810, level))
    c.text(725, level + 42, "subtract each\nprojection", size=20)
    c.dot(left, level, GREY, 6)
    c.dot(right, level, GREY, 8)
    return c


def doc2vec() -> Canvas:
    c = Canvas(300)
    c.text(140, 22, "document 2", GREY)
    c.box(10, 105, 250, 90, "“The river flooded\nthe old town.”", GREY)
    c.arrow((268, 150), (322, 150))
    c.text(430, 22, "document vectors", GREY)
    c.grid(330, 50, [[""] * 5] * 5, (40, 40), GREEN, [(2, column) for column in range(5)])
    c.text(430, 278, "shape (documents, 100)", GREY, 20)
    c.text(590, 235, "dot\nproducts", GREY, 20)
    c.text(745, 22, "context vectors", GREY)
    c.text(985, 22, "training moves the logit", GREY, 20)
    for row, word in enumerate(["river", "profit", "tennis"]):
        y, colour = 80 + 70 * row, RED if row else BLUE
        c.arrow((538, 150), (668, y), colour=colour)
        c.box(675, y - 22, 140, 44, word, colour)
        verdict = "down: negative sample" if row else "up: in the document"
        c.text(860, y, verdict, colour, anchor="start")
    c.text(745, 278, "each of shape (100,)", GREY, 20)
    return c


def bootstrap() -> Canvas:
    c = Canvas(150)
    right = {"A": True, "B": True, "C": False, "D": True, "E": False}
    sets = [(10, "ABCDE"), (340, "AABDE"), (600, "BCCDE"), (860, "ABCCD")]
    for left, reviews in sets:
        for place, review in enumerate(reviews):
            mark, colour = ("✓", BLUE) if right[review] else ("✗", RED)
            c.box(left + 46 * place, 38, 42, 66, f"{review}\n{mark}", colour)
        score = sum(right[review] for review in reviews) / len(reviews)
        c.text(left + 113, 128, f"{score:.0%} right", bold=True)
    c.text(123, 16, "the test set", GREY)
    c.arrow((252, 71), (326, 71))
    c.text(713, 16, "three bootstrap samples, drawn with replacement", GREY)
    return c


DIAGRAMS = [average, product, common_direction, doc2vec, bootstrap]
