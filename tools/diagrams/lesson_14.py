"""Diagrams for lesson 14: one for each architecture, all read from left to right."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, Canvas

WORDS = ["bank", "cuts", "prime", "rate", "again"]
TOP, ROW = 12, 34
MIDDLE = TOP + ROW * len(WORDS) / 2
CAPTION = TOP + ROW * len(WORDS) + 34


def _caption(c: Canvas, x: float, meaning: str, shape: str, colour: str) -> None:
    c.text(x, CAPTION - 12, meaning, colour, 20)
    c.text(x, CAPTION + 13, shape, size=20, bold=True)


def _word_vectors(marked_rows: range = range(0)) -> Canvas:
    c = Canvas(245)
    marked = [(row, column) for row in marked_rows for column in range(4)]
    c.grid(80, TOP, [[""] * 4] * len(WORDS), (30, ROW), marked=marked)
    for row, word in enumerate(WORDS):
        c.text(70, TOP + ROW * (row + 0.5), word, anchor="end")
    _caption(c, 140, "word vectors", "(60, 100)", BLUE)
    return c


def _layer(c: Canvas, left: float, width: float, name: str, colour: str = ORANGE) -> None:
    c.arrow((left - 34, MIDDLE), (left - 4, MIDDLE))
    c.box(left, MIDDLE - 42, width, 84, name, colour)


def _document_embedding(c: Canvas, left: float, values: list[str] | list[int], size: int) -> None:
    c.arrow((left - 34, MIDDLE), (left - 4, MIDDLE))
    c.grid(left, MIDDLE - ROW / 2, [values], (30, ROW), GREEN)
    _caption(c, left + 15 * len(values), "document embedding", f"({size},)", GREEN)


def _softmax(c: Canvas, left: float) -> None:
    _layer(c, left, 110, "Dense\nsoftmax", GREY)
    _caption(c, left + 55, "topics", "(52,)", GREY)


def averaging() -> Canvas:
    c = _word_vectors()
    for row in range(len(WORDS)):
        c.arrow((208, TOP + ROW * (row + 0.5)), (344, MIDDLE + 16 * (row - 2)), width=2)
    c.box(350, MIDDLE - 42, 200, 84, "average\neach column", ORANGE)
    c.text(450, CAPTION, "no weights", GREY, 20)
    _document_embedding(c, 590, [""] * 4, 100)
    _softmax(c, 750)
    return c


def deep_averaging() -> Canvas:
    c = _word_vectors()
    _layer(c, 240, 150, "average\neach column")
    _caption(c, 315, "average", "(100,)", GREY)
    for left in (430, 580):
        _layer(c, left, 110, "Dense\ntanh", PURPLE)
    c.text(560, 25, "two hidden layers", PURPLE, bold=True)
    _caption(c, 485, "first output", "(100,)", GREY)
    _document_embedding(c, 730, [""] * 4, 100)
    _softmax(c, 890)
    return c


def convolution() -> Canvas:
    c = _word_vectors(marked_rows=range(1, 4))
    c.line((206, TOP + ROW), (216, TOP + ROW), (216, TOP + 4 * ROW), (206, TOP + 4 * ROW))
    _layer(c, 250, 150, "filters on\n3 tokens")
    c.text(325, CAPTION, "the same filters\nfor every window", GREY, 20)
    c.arrow((406, MIDDLE), (436, MIDDLE))
    outputs = [[1, 4, 0, 0], [7, 0, 2, 0], [3, 1, 0, 5]]
    best = [max(column) for column in zip(*outputs)]
    winners = [(i, j) for i, row in enumerate(outputs) for j in range(4) if row[j] == best[j]]
    c.grid(440, TOP + ROW, outputs, (30, ROW), PURPLE, winners)
    c.text(500, 25, "a column for each filter", PURPLE, 20)
    _caption(c, 500, "feature maps", "(58, 100)", PURPLE)
    _layer(c, 600, 150, "largest in\neach column")
    _document_embedding(c, 790, best, 100)
    _softmax(c, 950)
    return c


def bidirectional_gru() -> Canvas:
    c = _word_vectors()
    _layer(c, 240, 120, "one GRU\neach way")
    c.arrow((366, MIDDLE), (396, MIDDLE))
    first, last = TOP + 10, TOP + ROW * len(WORDS) - 10
    c.grid(400, TOP, [[""] * 2] * len(WORDS), (40, ROW), PURPLE)
    c.grid(480, TOP, [[""] * 2] * len(WORDS), (40, ROW), BLUE)
    c.arrow((420, first), (420, last), colour=PURPLE, width=4)
    c.arrow((540, last), (540, first), colour=BLUE, width=4)
    _caption(c, 480, "hidden states, both directions", "(60, 32 + 32)", GREY)
    _layer(c, 600, 150, "largest in\neach column")
    _document_embedding(c, 790, [""] * 4, 64)
    _softmax(c, 950)
    return c


DIAGRAMS = [averaging, deep_averaging, convolution, bidirectional_gru]
