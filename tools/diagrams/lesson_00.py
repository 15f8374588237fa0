"""Diagrams for lesson 00."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, Canvas


def embedding() -> Canvas:
    c = Canvas(270)
    c.text(150, 18, "words", GREY)
    c.text(480, 18, "lists of numbers", GREY)
    c.text(910, 18, "points in a space", GREY)
    c.box(750, 45, 330, 215, colour=GREY)
    words = [("dog", 0.2, 0.8, BLUE), ("puppy", 0.3, 0.6, BLUE), ("tax", 0.8, 0.1, ORANGE)]
    for row, (word, x, y, colour) in enumerate(words):
        top = 55 + 72 * row
        c.box(70, top, 160, 48, word, colour)
        c.arrow((245, top + 24), (385, top + 24))
        c.grid(400, top, [[x, y]], (80, 48), colour)
        c.dot(750 + 300 * x, 240 - 200 * y, colour, 9)
        c.text(766 + 300 * x, 240 - 200 * y, word, anchor="start")
    c.arrow((585, 151), (730, 151))
    return c


def journey() -> Canvas:
    c = Canvas(300)
    parts = [
        ("Use word\nvectors", "01 to 05", "similarity, analogies,\nevaluation, bias", BLUE),
        ("Learn\nyour own", "06 to 11", "from counting words\nto document vectors", GREEN),
        ("Build\nnetworks", "12 to 17", "classifiers, attention,\nyour own texts", ORANGE),
        ("Put them\nto work", "18 to 25", "fine-tuning, search,\nlanguage models", PURPLE),
    ]
    for place, (title, lessons, topics, colour) in enumerate(parts):
        left = 5 + 283 * place
        c.box(left, 20, 240, 260, colour=colour)
        c.text(left + 120, 80, title, size=30, bold=True)
        c.text(left + 120, 150, f"lessons {lessons}", GREY, 24)
        c.text(left + 120, 222, topics)
        if place:
            c.arrow((left - 39, 150), (left - 4, 150), width=4)
    return c


DIAGRAMS = [embedding, journey]
