"""Diagrams for lesson 01."""

import math

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def text_to_vector() -> Canvas:
    c = Canvas(250)
    c.text(230, 22, "a text", GREY)
    c.box(10, 70, 440, 110, "“Funny, funny, funny, and\nonly one scary scene.”", GREY)
    c.arrow((465, 125), (600, 125))
    c.text(530, 100, "count")
    c.text(720, 22, "a vector", GREY)
    c.text(670, 78, "funny")
    c.text(770, 78, "scary")
    c.grid(620, 100, [[3, 1]], cell=(100, 52))
    c.text(720, 180, "shape (2,)", GREY)
    c.text(990, 22, "an arrow", GREY)
    c.line((900, 60), (900, 200), (1090, 200))
    c.arrow((900, 200), (1065, 145), colour=BLUE, width=4)
    c.text(1055, 222, "funny", GREY, 20)
    c.text(910, 70, "scary", GREY, 20, "start")
    return c


def two_distances() -> Canvas:
    c = Canvas(290)
    left, bottom, step = 330, 265, 80
    for i in range(4):
        c.line((left + i * step, bottom), (left + i * step, bottom - 3 * step), colour="#dddddd")
        c.line((left, bottom - i * step), (left + 3 * step, bottom - i * step), colour="#dddddd")
    comedy, horror = (left + 3 * step, bottom - step), (left + step, bottom - 3 * step)
    c.line(comedy, (comedy[0], horror[1]), horror, colour=ORANGE, width=5, dashed=True)
    c.line(comedy, horror, colour=BLUE, width=5)
    c.dot(*comedy, GREY, 9)
    c.dot(*horror, GREY, 9)
    c.text(comedy[0] + 18, comedy[1] + 5, "comedy [3, 1]", anchor="start")
    c.text(horror[0] - 18, horror[1], "horror [1, 3]", anchor="end")
    c.text(470, 135, "Euclidean: straight across", BLUE, anchor="end", bold=True)
    c.text(590, 70, "Manhattan: along the grid", ORANGE, anchor="start", bold=True)
    return c


def cosine_range() -> Canvas:
    c = Canvas(270)
    cases = [(0, "same direction"), (60, "partly alike"), (90, "nothing shared"), (180, "opposite")]
    for place, (degrees, meaning) in enumerate(cases):
        x, y, angle = [60, 340, 630, 950][place], 150, math.radians(degrees)
        c.arrow((x, y), (x + 140, y), colour=BLUE, width=4)
        tip = (x + 105 * math.cos(angle), y - 105 * math.sin(angle))
        c.arrow((x, y), tip, colour=ORANGE, width=4)
        c.dot(x, y, GREY, 5)
        middle = x + (15 if degrees == 180 else 65)
        c.text(middle, 195, f"{degrees}°: cosine {round(math.cos(angle), 1):g}", bold=True)
        c.text(middle, 230, meaning, GREY)
    return c


def one_hot() -> Canvas:
    c = Canvas(230)
    vocabulary = ["cat", "dog", "kitten", "tax"]
    for column, word in enumerate(vocabulary):
        c.text(405 + 90 * column, 22, word, GREY)
    for row, word in enumerate(["cat", "kitten", "puppy"]):
        y = 48 + 60 * row
        ones = [(0, column) for column, known in enumerate(vocabulary) if known == word]
        c.text(280, y + 22, word, anchor="end", bold=True)
        c.arrow((295, y + 22), (345, y + 22))
        values = [[int(known == word) for known in vocabulary]]
        c.grid(360, y, values, (90, 44), GREEN if ones else RED, ones)
    c.text(740, 190, "out of vocabulary (OOV)", RED, anchor="start")
    return c


DIAGRAMS = [text_to_vector, two_distances, cosine_range, one_hot]
