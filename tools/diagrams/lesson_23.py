"""Diagrams for lesson 23."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, Canvas


def distillation() -> Canvas:
    c = Canvas(260)
    c.box(5, 50, 220, 56, "The train is late.", GREY)
    c.box(5, 194, 220, 56, "Der Zug ist spät.", GREY)
    c.box(320, 10, 260, 64, "teacher (frozen)", BLUE)
    c.box(320, 110, 260, 140, "student\n(trained)", ORANGE)
    c.arrow((228, 72), (317, 42))
    c.arrow((228, 86), (317, 138))
    c.arrow((228, 222), (317, 222))
    rows = [
        (42, [0.6, -0.2, 0.8], BLUE),
        (138, [0.5, -0.1, 0.8], ORANGE),
        (222, [0.3, 0.1, 0.6], ORANGE),
    ]
    for y, vector, colour in rows:
        c.arrow((583, y), (657, y))
        c.grid(660, y - 20, [vector], (64, 40), colour)
    c.arrow((856, 138), (890, 138), (890, 52), (856, 52), colour=GREEN)
    c.arrow((856, 222), (920, 222), (920, 32), (856, 32), colour=GREEN)
    c.text(935, 130, "move both\nto the teacher's", GREEN, anchor="start")
    return c


DIAGRAMS = [distillation]
