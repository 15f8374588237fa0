"""Diagrams for lesson 12."""

import numpy as np

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas

WORDS = ["<padding>", "good", "bad", "film", "very", "plot"]
TABLE = np.array(
    [[0, 0, 0, 0], [4, 1, 0, 2], [-4, 1, 0, 2], [0, 3, 2, 0], [1, 0, -1, 1], [0, 2, 3, -1]]
)


def _written(rows: np.ndarray) -> list[list[str]]:
    return [[f"{value:g}".replace("-", "−") for value in row] for row in np.atleast_2d(rows)]


def network() -> Canvas:
    c = Canvas(150)
    results = [
        "an ID for\neach token",
        "a vector for\neach token",
        "one\nvector",
        "probability\nof positive",
    ]
    for place, meaning in enumerate(results):
        c.text(75 + 315 * place, 75, meaning, size=21)
    layers = [
        ("Embedding", "learns a table", BLUE),
        ("Average", "has no weights", GREEN),
        ("Dense", "learns weights", ORANGE),
    ]
    for place, (name, job, colour) in enumerate(layers):
        middle = 236 + 313 * place
        c.box(middle - 72, 8, 144, 52, name, colour)
        c.arrow((middle - 72, 78), (middle + 72, 78))
        c.text(middle, 112, job, GREY, 20)
    return c


def one_row() -> Canvas:
    c = Canvas(310)
    film = WORDS.index("film")
    one_hot = np.eye(len(WORDS))[film]
    c.text(142, 125, "film has ID 3", bold=True)
    c.grid(10, 150, _written(one_hot), (44, 42), ORANGE, [(0, film)])
    c.text(142, 220, "one-hot (6,)", GREY)
    c.text(325, 171, "@", size=32)
    for token_id, word in enumerate(WORDS):
        c.text(505, 34 + 42 * token_id, f"{word}  {token_id}", anchor="end", bold=token_id == film)
    c.grid(520, 13, _written(TABLE), (56, 42), BLUE, [(film, j) for j in range(4)])
    c.text(632, 290, "table (6, 4)", GREY)
    c.text(800, 160, "=", size=32)
    c.grid(856, 139, _written(one_hot @ TABLE), (56, 42), BLUE, [(0, j) for j in range(4)])
    c.text(968, 210, "row 3 (4,)", GREY)
    return c


def shapes() -> Canvas:
    c = Canvas(330)
    panels = [
        (120, "one token", np.array(3)),
        (430, "a sentence", np.array([4, 1, 3])),
        (860, "a batch of sentences", np.array([[4, 1, 3], [4, 2, 5]])),
    ]
    for middle, title, ids in panels:
        rows = np.atleast_2d(ids)
        c.text(middle, 18, title, bold=True)
        c.grid(middle - 22 * rows.shape[1], 42, _written(rows), (44, 34), ORANGE)
        c.arrow((middle, 48 + 34 * len(rows)), (middle, 165))
        for place, row in enumerate(rows):
            left = middle - 88 + 200 * place - 100 * (len(rows) - 1)
            c.grid(left, 172, _written(TABLE[row]), (44, 36))
        c.text(middle, 308, f"{ids.shape} → {TABLE[ids].shape}", GREY)
    return c


def mask() -> Canvas:
    c = Canvas(250)
    ids = np.array([1, 3, 0, 0])
    is_token = ids != 0
    c.text(178, 20, "token ID", GREY)
    c.text(352, 20, "vector", GREY)
    c.text(530, 20, "mask", GREY)
    for place, token_id in enumerate(ids):
        c.text(130, 65 + 48 * place, WORDS[token_id], anchor="end")
    c.grid(150, 41, _written(ids[:, None]), (56, 48), ORANGE)
    used = [(i, j) for i in range(is_token.sum()) for j in range(4)]
    c.grid(240, 41, _written(TABLE[ids]), (56, 48), BLUE, used)
    c.grid(490, 41, [[flag] for flag in is_token], (80, 48), GREEN, used)
    averages = [
        (50, "with the mask: the sum ÷ 2", ids[is_token], GREEN),
        (170, "without it: the sum ÷ 4", ids, RED),
    ]
    for top, label, kept, colour in averages:
        c.arrow((595, 137), (740, top + 24), colour=colour)
        c.text(890, top - 22, label, colour, bold=True)
        c.grid(762, top, _written(TABLE[kept].mean(axis=0)), (64, 48), colour)
    return c


DIAGRAMS = [network, one_row, shapes, mask]
