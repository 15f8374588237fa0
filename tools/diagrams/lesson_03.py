"""Diagrams for lesson 03."""

import math

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def offset() -> Canvas:
    c = Canvas(260)

    def at(x: float, y: float) -> tuple[float, float]:
        return 200 + 90 * x, 285 - 72 * y

    for x in range(8):
        c.line(at(x, 0.5), at(x, 3.7), colour="#e6e6e6")
    for y in range(1, 4):
        c.line(at(0, y), at(7, y), colour="#e6e6e6")
    c.arrow(at(1, 1), at(1.96, 2.92), colour=BLUE, width=4)
    c.arrow(at(5, 1), at(5.96, 2.92), colour=BLUE, width=4, dashed=True)
    for point in [(1, 1), (2, 3), (5, 1)]:
        c.dot(*at(*point), GREY)
    c.dot(*at(6, 3), RED)
    c.dot(*at(5.6, 3.35), GREEN)
    c.text(*at(0.85, 0.85), "a: walk [1, 1]", anchor="end")
    c.text(*at(1.85, 3.25), "b: walked [2, 3]", anchor="end")
    c.text(*at(5.2, 0.8), "c: swim [5, 1]", anchor="start")
    c.text(*at(1.7, 1.8), "offset [1, 2]", BLUE, anchor="start", bold=True)
    c.text(*at(5.7, 1.8), "the same offset", BLUE, anchor="start", bold=True)
    c.text(*at(6.2, 3.2), "target [6, 3]", RED, anchor="start", bold=True)
    c.text(*at(5.45, 3.4), "nearest: swam", GREEN, anchor="end", bold=True)
    return c


def one_product() -> Canvas:
    c = Canvas(225)
    for row, word in enumerate(["walk", "swam", "…", "tax"]):
        c.text(185, 55 + 34 * row, word, anchor="end", bold=word == "swam")
    c.text(340, 18, "matrix: a row for each word", GREY)
    c.grid(200, 38, [[""] * 7] * 4, (40, 34), BLUE, [(1, j) for j in range(7)])
    c.text(340, 200, "shape (43981, 300)", GREY)
    c.text(520, 106, "@", size=32)
    c.text(700, 66, "target", GREY)
    c.grid(560, 89, [[""] * 7], (40, 34), RED, [(0, j) for j in range(7)])
    c.text(700, 200, "shape (300,)", GREY)
    c.text(885, 106, "=", size=32)
    c.text(960, 18, "a score for each word", GREY)
    c.grid(935, 38, [[""]] * 4, (50, 34), GREEN, [(1, 0)])
    c.text(997, 89, "swam", anchor="start", bold=True)
    c.text(960, 200, "shape (43981,)", GREY)
    return c


def near_miss() -> Canvas:
    c = Canvas(250)
    man, king, queen = (170, 205), (560, 205), (790, 205)
    angle, length = math.radians(64), 185
    woman, target = (
        (x + length * math.cos(angle), y - length * math.sin(angle)) for x, y in (man, king)
    )
    c.arrow(man, woman, colour=BLUE, width=4)
    c.arrow(king, target, colour=BLUE, width=4, dashed=True)
    c.arrow(king, queen, colour=GREEN, width=4)
    c.line(target, queen, colour=ORANGE, width=3, dashed=True)
    for point, name in [(man, "a: man"), (king, "c: king")]:
        c.dot(*point, GREY)
        c.text(point[0] - 16, point[1], name, anchor="end")
    c.dot(*woman, GREY)
    c.dot(*target, RED)
    c.dot(*queen, GREEN)
    c.text(woman[0] + 16, woman[1] - 8, "b: woman", anchor="start")
    c.text(target[0] + 16, target[1] - 8, "target", RED, anchor="start", bold=True)
    c.text(queen[0] + 16, queen[1], "answer: queen", anchor="start")
    c.text(585, 110, "the offset we add", BLUE, anchor="end", bold=True)
    c.text(675, 233, "the offset we need", GREEN, bold=True)
    c.text(735, 110, "further from queen than from king", anchor="start")
    return c


def ranks() -> Canvas:
    c = Canvas(215)
    pairs = [("sofa, couch", 9, 0.8), ("cup, mug", 7, 0.5), ("cup, tea", 4, 0.6)]
    pairs += [("cup, tax", 1, 0.1)]
    by_cosine = sorted(pairs, key=lambda pair: -pair[2])
    c.text(300, 16, "ordered by people's rating", GREY)
    c.text(800, 16, "ordered by cosine", GREY)
    for place, pair in enumerate(pairs):
        name, rating, cosine = pair
        left, right = 38 + 44 * place, 38 + 44 * by_cosine.index(pair)
        colour = BLUE if left == right else ORANGE
        c.box(170, left, 260, 36, f"{name}: {rating}", colour)
        c.box(670, right, 260, 36, f"{name}: {cosine}", colour)
        c.line((430, left + 18), (670, right + 18), colour=colour, width=3)
    return c


DIAGRAMS = [offset, one_product, near_miss, ranks]
