"""Diagrams for lesson 13."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, Canvas


def reading() -> Canvas:
    c = Canvas(330)
    c.text(70, 45, "zeros", GREY)
    for place in range(4):
        left = 10 + 305 * place
        c.grid(left, 75, [[0 if place == 0 else ""] * 3], (40, 40), GREEN)
        c.text(left + 60, 150, "hidden state\n(50,)", GREEN, 20)
    for place, word in enumerate(["bank", "buys", "shop"]):
        middle = 222 + 305 * place
        c.arrow((middle - 88, 95), (middle - 48, 95))
        c.box(middle - 45, 60, 90, 70, "step", ORANGE)
        c.arrow((middle + 48, 95), (middle + 89, 95))
        c.arrow((middle, 205), (middle, 135))
        c.grid(middle - 75, 210, [[""] * 5], (30, 40))
        c.text(middle, 285, word, bold=True, size=26)
    c.text(527, 25, "the same weights at every step", ORANGE, bold=True)
    c.text(985, 45, "the whole story", GREEN, bold=True)
    c.text(925, 230, "word vector\n(100,)", BLUE, 20, "start")
    return c


def gate() -> Canvas:
    c = Canvas(330)
    old, candidate, update = [0.8, 0.8, 0.8], [0.2, 0.2, 0.2], [1, 0, 0.5]
    new = [round(z * h + (1 - z) * other, 2) for z, h, other in zip(update, old, candidate)]
    rows = [
        (10, "old hidden state", old, GREEN),
        (70, "candidate", candidate, BLUE),
        (130, "update gate", update, ORANGE),
        (235, "new hidden state", new, GREEN),
    ]
    for top, name, values, colour in rows:
        c.text(310, top + 23, name, colour, anchor="end", bold=True)
        c.grid(330, top, [values], (160, 46), colour)
    for column, outcome in enumerate(["kept", "replaced", "blended"]):
        middle = 410 + 160 * column
        c.arrow((middle, 183), (middle, 228))
        c.text(middle, 305, outcome, GREY)
    c.text(830, 33, "from the words so far", GREY, anchor="start")
    c.text(830, 93, "made with this word", GREY, anchor="start")
    c.text(830, 153, "from 0 to 1", GREY, anchor="start")
    return c


def network() -> Canvas:
    c = Canvas(165)
    results = [
        ("token\nIDs", "(60,)"),
        ("word\nvectors", "(60, 100)"),
        ("last hidden\nstate", "(50,)"),
        ("learned\nfeatures", "(100,)"),
        ("topic\nprobabilities", "(52,)"),
    ]
    for place, (meaning, shape) in enumerate(results):
        middle = 50 + 245 * place
        c.text(middle, 50, shape, bold=True)
        c.text(middle, 120, meaning, GREY, 20)
    layers = [
        ("Embedding", BLUE),
        ("GRU", GREEN),
        ("Dense\nReLU", ORANGE),
        ("Dense\nsoftmax", ORANGE),
    ]
    for place, (name, colour) in enumerate(layers):
        middle = 172 + 245 * place
        c.box(middle - 65, 12, 130, 76, name, colour)
        c.arrow((middle - 65, 105), (middle + 58, 105))
    return c


DIAGRAMS = [reading, gate, network]
