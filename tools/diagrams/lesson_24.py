"""Diagrams for lesson 24."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, Canvas


def pipeline() -> Canvas:
    c = Canvas(290)
    c.box(5, 220, 150, 60, "documents", GREY)
    c.arrow((158, 250), (202, 250))
    c.box(205, 220, 130, 60, "chunks", GREY)
    c.arrow((270, 218), (270, 163))
    c.box(5, 85, 150, 70, "question", GREEN)
    c.arrow((158, 120), (202, 120))
    c.box(205, 80, 130, 80, "search")
    c.arrow((338, 120), (392, 120))
    c.box(395, 70, 250, 100, "prompt: best chunks\nand the question", ORANGE)
    c.arrow((80, 82), (80, 25), (520, 25), (520, 67))
    c.arrow((648, 120), (697, 120))
    c.box(700, 70, 200, 100, "language\nmodel", PURPLE)
    c.arrow((903, 120), (952, 120))
    c.box(955, 85, 140, 70, "answer", GREEN)
    return c


def chunks() -> Canvas:
    c = Canvas(235)
    words = "It rained all day. He lunched on a sandwich. Then he fished.".split()
    for place, word in enumerate(words):
        c.text(190 + 78 * place, 20, word, size=19, bold=4 <= place <= 8)
    cuts = {
        "fixed": [(0, 6), (6, 12)],
        "overlap": [(0, 6), (3, 9), (6, 12)],
        "sentences": [(0, 4), (4, 9), (9, 12)],
    }
    for row, (name, spans) in enumerate(cuts.items()):
        c.text(5, 72 + 65 * row, name, anchor="start")
        for number, (start, end) in enumerate(spans):
            top = 50 + 65 * row + (24 * (number % 2) if name == "overlap" else 10)
            has_fact = start <= 4 and end >= 9
            c.box(
                153 + 78 * start, top, 78 * (end - start) - 6, 20, "", GREEN if has_fact else GREY
            )
    return c


def decoder() -> Canvas:
    c = Canvas(150)
    c.box(5, 15, 260, 70, "One fruit is the", GREY)
    c.arrow((268, 50), (322, 50))
    c.box(325, 15, 220, 70, "transformer", PURPLE)
    c.arrow((548, 50), (602, 50))
    c.box(605, 15, 280, 70, "softmax over all tokens", BLUE)
    c.arrow((888, 50), (942, 50))
    c.box(945, 15, 150, 70, "next token", GREEN)
    c.arrow((1020, 88), (1020, 135), (135, 135), (135, 88), colour=GREEN)
    c.text(577, 115, "append it, and repeat", GREEN)
    return c


DIAGRAMS = [pipeline, chunks, decoder]
