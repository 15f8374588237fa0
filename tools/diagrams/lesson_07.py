"""Diagrams for lesson 07."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, Canvas


def weighted_sum() -> Canvas:
    c = Canvas(215)
    counts, weights = [2.0, 1.0], [0.5, -1.5]
    logit = sum(count * weight for count, weight in zip(counts, weights))
    c.box(10, 60, 270, 100, "“Great cast, great\nsongs, awful plot.”", GREY)
    c.arrow((292, 110), (345, 110))
    for left, title, values, colour in [
        (360, "features", counts, BLUE),
        (610, "weights", weights, ORANGE),
    ]:
        c.text(left + 90, 22, title, colour, bold=True)
        c.text(left + 45, 65, "great")
        c.text(left + 135, 65, "awful")
        c.grid(left, 85, [[f"{v:g}".replace("-", "−") for v in values]], (90, 50), colour)
        c.text(left + 90, 165, "shape (2,)", GREY)
    c.text(575, 110, "@", size=28)
    c.arrow((805, 110), (865, 110))
    c.text(970, 22, "logit", GREEN, bold=True)
    c.box(880, 85, 180, 50, f"{logit:g}".replace("-", "−"), GREEN)
    c.text(970, 165, "2 × 0.5 − 1 × 1.5", GREY)
    return c


def three_sets() -> Canvas:
    c = Canvas(150)
    parts = [
        (10, 440, "training", "sets the weights", BLUE),
        (460, 340, "validation", "chooses the hyperparameters", ORANGE),
        (810, 280, "test", "is scored once, at the end", GREEN),
    ]
    for left, width, name, purpose, colour in parts:
        c.box(left, 15, width, 70, name, colour)
        c.text(left + width / 2, 115, purpose)
    return c


def batches() -> Canvas:
    c = Canvas(135)
    for number, left in enumerate([10, 590], 1):
        c.box(left, 10, 100, 50, "shuffle", GREY)
        for batch in range(4):
            c.box(left + 110 + 98 * batch, 10, 92, 50, "batch")
            c.text(left + 156 + 98 * batch, 78, f"step {4 * number + batch - 3}", GREY, 20)
        c.line((left, 90), (left, 100), (left + 496, 100), (left + 496, 90), colour=ORANGE)
        c.text(left + 248, 119, f"epoch {number}: every review once")
    c.arrow((520, 35), (578, 35))
    return c


def three_splits() -> Canvas:
    c = Canvas(290)
    positive, negative = "AAABBBCCC", "CCCAAABBB"
    colours = {"A": BLUE, "B": PURPLE, "C": GREEN}
    splits = [
        ("at random", {1, 5, 6}, {2, 3, 7}, "the same label\non both sides", RED),
        ("in blocks", {6, 7, 8}, {6, 7, 8}, "opposite labels\non both sides", RED),
        ("by film", {6, 7, 8}, {0, 1, 2}, "no film\non both sides", GREEN),
    ]
    c.text(310, 18, "positive reviews", GREY)
    c.text(690, 18, "negative reviews", GREY)
    for row, (name, held_positive, held_negative, verdict, colour) in enumerate(splits):
        top = 48 + 70 * row
        c.text(120, top + 21, name, anchor="end", bold=True)
        for left, films, held in [(135, positive, held_positive), (515, negative, held_negative)]:
            for place, film in enumerate(films):
                x = left + 39 * place
                fill = colours[film] if place in held else "white"
                c.add("rect", x=x, y=top, width=35, height=42, fill=fill, stroke=colours[film])
                c.text(x + 17.5, top + 21, film, "white" if place in held else GREY, bold=True)
        c.text(890, top + 21, verdict, colour, 20, "start")
    c.text(500, 265, "A square is a review of film A, B or C. Filled squares are held out.", GREY)
    return c


DIAGRAMS = [weighted_sum, three_sets, batches, three_splits]
