"""Diagrams for lesson 19."""

from tools.diagrams.canvas import BLUE, GREY, ORANGE, Canvas


def three_ways() -> Canvas:
    c = Canvas(215)
    rows = [
        ("no labels", "zero-shot", "frozen MiniLM", BLUE, "nearest description", GREY),
        ("some labels", "linear probe", "frozen MiniLM", BLUE, "trained classifier", ORANGE),
        ("thousands", "fine-tuning", "trained MiniLM", ORANGE, "trained head", ORANGE),
    ]
    for row, (labels, name, encoder, colour, head, head_colour) in enumerate(rows):
        top = 8 + 70 * row
        c.text(10, top + 27, labels, GREY, anchor="start")
        c.text(170, top + 27, name, anchor="start", bold=True)
        c.box(340, top, 90, 54, "text", GREY)
        c.arrow((433, top + 27), (487, top + 27))
        c.box(490, top, 260, 54, encoder, colour)
        c.arrow((753, top + 27), (807, top + 27))
        c.box(810, top, 280, 54, head, head_colour)
    return c


DIAGRAMS = [three_ways]
