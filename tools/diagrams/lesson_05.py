"""Diagrams for lesson 05."""

from itertools import combinations

from tools.diagrams.canvas import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, RED, Canvas


def path() -> Canvas:
    c = Canvas(200)
    stages = [
        ("text", "“the nurse said\nthat she …”", GREY),
        ("vectors", "nurse is nearer\nto she than to he", BLUE),
        ("a program", "ranks applicants\nfor a nursing job", GREY),
        ("people", "are invited,\nor rejected", GREY),
    ]
    for number, (name, example, colour) in enumerate(stages):
        left = 20 + 280 * number
        c.text(left + 110, 22, name, colour, bold=True)
        c.box(left, 45, 220, 90, example, colour)
        if number:
            c.arrow((left - 54, 90), (left - 6, 90))
    c.text(410, 165, "what this lesson measures", BLUE, bold=True)
    c.line((580, 146), (1080, 146), dashed=True)
    c.text(830, 167, "what needs tests of its own", GREY)
    return c


def direction() -> Canvas:
    c = Canvas(290)

    def at(x: float, y: float) -> tuple[float, float]:
        return 550 + 190 * x, 235 - 190 * y

    c.arrow(at(-1.7, 0), at(1.7, 0), colour=INK)
    c.text(*at(-1.78, 0), "she", anchor="end", bold=True)
    c.text(*at(1.78, 0), "he: direction [1, 0]", anchor="start", bold=True)
    c.text(20, 26, "made-up numbers", GREY, anchor="start")
    c.text(*at(-0.9, -0.16), "projection:", anchor="end", bold=True)
    words = [("nurse", -0.6, 0.8, RED), ("table", 0, 1, GREY), ("carpenter", 0.8, 0.6, BLUE)]
    for word, x, y, colour in words:
        c.arrow(at(0, 0), at(x, y), colour=colour, width=4)
        if x:
            c.line(at(x, y), at(x, 0), colour=colour, dashed=True)
        c.dot(*at(x, 0), colour)
        anchor = "end" if x < 0 else "start" if x > 0 else "middle"
        label = f"{word} [{x}, {y}]".replace("-", "−")
        c.text(*at(1.08 * x, y + 0.1), label, colour, anchor=anchor)
        c.text(*at(x, -0.16), f"{x}".replace("-", "−"), colour, bold=True)
    return c


def weat() -> Canvas:
    c = Canvas(270)
    c.text(120, 44, "target words", GREY)
    c.box(10, 66, 220, 76, "x: maths\nalgebra, …", GREEN)
    c.box(10, 150, 220, 76, "y: arts\npoetry, …", PURPLE)
    c.arrow((240, 146), (285, 146))
    for left, name, colour in [(300, "a: male words", BLUE), (560, "b: female words", ORANGE)]:
        c.text(left + 100, 16, "cosines with", GREY)
        c.text(left + 100, 44, name, bold=True)
        c.grid(left, 66, [[""] * 8] * 8, (25, 20), colour, [(1, j) for j in range(8)])
        c.text(left + 100, 250, "shape (targets, 8)", GREY)
    c.text(530, 146, "−", size=36)
    c.arrow((775, 146), (915, 146))
    c.text(845, 108, "mean of\neach row", GREY)
    c.text(960, 30, "one association\nfor each word", bold=True)
    c.grid(935, 66, [[""]] * 4, (50, 20), GREEN, [(1, 0)])
    c.grid(935, 146, [[""]] * 4, (50, 20), PURPLE)
    c.text(995, 96, "algebra", anchor="start")
    c.text(960, 250, "shape (targets,)", GREY)
    return c


def splits() -> Canvas:
    c = Canvas(260)
    scores, real = [4, 3, 2, 1], (4, 2)

    def gap(group: tuple[int, ...]) -> float:
        return sum(group) / 2 - (sum(scores) - sum(group)) / 2

    for y, label in [(70, "called x"), (125, "called y"), (180, "gap of the means")]:
        c.text(195, y, label, GREY, anchor="end")
    for number, group in enumerate(combinations(scores, 2)):
        left, reaches = 230 + 145 * number, gap(group) >= gap(real)
        c.grid(left, 50, [group], (50, 40), GREEN)
        c.grid(left, 105, [[s for s in scores if s not in group]], (50, 40), PURPLE)
        label = f"{gap(group):.0f}".replace("-", "−")
        c.text(left + 50, 180, label, RED if reaches else INK, size=26, bold=reaches)
        if group == real:
            c.text(left + 50, 22, "the real split", bold=True)
    c.line((230, 207), (475, 207), colour=RED, width=3)
    c.text(230, 234, "2 of the 6 splits reach the real gap: p = 2/6", RED, anchor="start")
    return c


def debias() -> Canvas:
    c = Canvas(280)

    def word(centre: float, x: float, y: float, colour: str, dashed: bool = False) -> None:
        tip = (centre + 180 * x, 245 - 180 * y)
        c.arrow((centre, 245), tip, colour=colour, width=2 if dashed else 4, dashed=dashed)

    for centre, title in [(270, "1. neutralise"), (830, "2. equalise")]:
        c.text(centre, 16, title, bold=True)
        c.arrow((centre - 220, 245), (centre + 220, 245), colour=INK)
        c.text(centre + 220, 268, "direction", GREY, size=20, anchor="end")
        word(centre, 0, 1, RED)
    word(270, -0.6, 0.8, RED, dashed=True)
    c.arrow((170, 101), (264, 101))
    c.text(150, 95, "nurse, before", RED, anchor="end")
    c.text(285, 70, "nurse, after", RED, anchor="start", bold=True)
    c.text(285, 104, "its projection is subtracted", GREY, anchor="start")
    word(830, -0.92, 0.39, GREY, dashed=True)
    word(830, 0.6, 0.8, GREY, dashed=True)
    word(830, -0.8, 0.6, BLUE)
    word(830, 0.8, 0.6, BLUE)
    c.text(830, 50, "nurse", RED, bold=True)
    c.text(676, 128, "she", BLUE, anchor="end", bold=True)
    c.text(984, 128, "he", BLUE, anchor="start", bold=True)
    c.text(655, 175, "before", GREY, size=20, anchor="end")
    c.text(945, 88, "before", GREY, size=20, anchor="start")
    return c


DIAGRAMS = [path, direction, weat, splits, debias]
