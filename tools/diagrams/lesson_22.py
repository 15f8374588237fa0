"""Diagrams for lesson 22."""

import math

from tools.diagrams.canvas import BLUE, GREY, ORANGE, RED, Canvas


def ivf() -> Canvas:
    c = Canvas(230)
    centres = [(95, 115), (245, 60), (260, 172), (420, 110), (575, 120), (725, 105)]
    for number, (x, y) in enumerate(centres):
        colour = BLUE if number in (3, 4) else "#b0b0b0"
        style = {"fill": colour, "fill_opacity": "0.1", "stroke": colour}
        c.add("ellipse", cx=x, cy=y, rx=76, ry=54, **style)
        for point in range(9):
            angle, radius = 2.4 * point + number, 0.4 + 0.055 * point
            c.dot(x + 72 * radius * math.cos(angle), y + 52 * radius * math.sin(angle), colour, 5)
        c.text(x, y, "+", size=28, bold=True)
    c.dot(490, 120, RED, 9)
    c.text(495, 195, "query", RED)
    c.text(840, 60, "+  centre: always read", anchor="start")
    c.dot(847, 115, BLUE, 6)
    c.text(865, 115, "read", anchor="start")
    c.dot(847, 170, "#b0b0b0", 6)
    c.text(865, 170, "skipped", anchor="start")
    return c


def hnsw() -> Canvas:
    c = Canvas(300)
    xs = [260 + 72 * place for place in range(12)]
    layers = [(50, [0, 6, 11], "top layer"), (145, [0, 3, 6, 8, 11], "middle layer")]
    for y, kept, name in [*layers, (240, list(range(12)), "every vector")]:
        c.box(220, y - 34, 872, 68, colour=GREY)
        c.text(200, y, name, anchor="end")
        c.line((xs[0], y), (xs[-1], y))
        for place in kept:
            c.dot(xs[place], y, BLUE, 8)
    path = [(0, 50), (6, 50), (6, 145), (8, 145), (8, 240), (9, 240)]
    for (a, y), (b, next_y) in zip(path, path[1:]):
        c.arrow((xs[a], y), (xs[b], next_y), colour=ORANGE, width=5)
    c.dot(xs[9] + 14, 262, RED, 8)
    c.text(xs[9] + 14, 287, "query", RED)
    return c


DIAGRAMS = [ivf, hnsw]
