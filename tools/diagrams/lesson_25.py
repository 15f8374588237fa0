"""Diagrams for lesson 25."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, Canvas


def route() -> Canvas:
    c = Canvas(180)
    rows = [
        (8, BLUE, ["your files", "chunks", "saved index"], 0),
        (108, GREEN, ["query", "hybrid search", "reranking", "hit, file, page"], 1),
    ]
    for top, colour, steps, first in rows:
        for place, step in enumerate(steps):
            left = 5 + 225 * (first + place)
            c.box(left, top, 185, 60, step, colour)
            if place:
                c.arrow((left - 37, top + 30), (left - 3, top + 30))
    c.arrow((547, 71), (547, 105))
    return c


def guide() -> Canvas:
    c = Canvas(400)
    rows = {
        "classify": [
            "TF-IDF and a\nlinear model",
            "add sentence\nembeddings",
            "fine-tune a\ntransformer",
        ],
        "search": ["BM25", "add sentence\nembeddings", "rerank with a\ncross-encoder"],
        "compare,\ncluster": ["TF-IDF", "sentence\nembeddings", "train on your\nown pairs"],
    }
    for place, name in enumerate(["the baseline", "no training of the encoder", "the most costly"]):
        c.text(290 + 335 * place, 20, name, GREY)
    for row, (task, steps) in enumerate(rows.items()):
        top = 50 + 118 * row
        c.text(5, top + 47, task, size=24, anchor="start", bold=True)
        for place, (step, colour) in enumerate(zip(steps, [BLUE, GREEN, ORANGE])):
            c.box(155 + 335 * place, top, 270, 94, step, colour)
            if place:
                c.arrow((95 + 335 * place, top + 47), (150 + 335 * place, top + 47), width=4)
    return c


DIAGRAMS = [route, guide]
