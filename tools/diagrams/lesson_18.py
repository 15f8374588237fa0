"""Diagrams for lesson 18."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, Canvas


def overview() -> Canvas:
    c = Canvas(230)
    c.box(5, 60, 130, 90, "token IDs", GREY)
    c.text(70, 185, "(tokens,)", GREY)
    c.arrow((138, 105), (172, 105))
    c.box(175, 60, 190, 90, "token + positional\nembeddings")
    c.text(270, 185, "(tokens, 384)", GREY)
    for number in range(6):
        left = 405 + 70 * number
        c.arrow((left - (37 if number == 0 else 22), 105), (left - 2, 105), width=2)
        c.box(left, 45, 46, 120, str(number), ORANGE)
    c.text(603, 20, "six blocks", bold=True)
    c.text(603, 185, "(tokens, 384)", GREY)
    c.arrow((804, 105), (837, 105))
    c.box(840, 60, 90, 90, "mean", GREY)
    c.arrow((933, 105), (962, 105))
    c.box(965, 60, 130, 90, "sentence\nembedding", GREEN)
    c.text(1030, 185, "(384,)", GREY)
    return c


def heads() -> Canvas:
    c = Canvas(300)
    c.box(5, 100, 170, 80, "token vectors")
    c.text(90, 205, "(tokens, 384)", GREY)
    for top, name in [(10, "head 0"), (80, "head 1"), (200, "head 11")]:
        c.arrow((178, 140), (282, top + 27))
        c.box(285, top, 300, 54, f"{name}: its own Q, K and V", ORANGE)
        c.arrow((588, top + 27), (687, 140 + (top - 113) / 5))
    c.text(435, 162, "...", size=30)
    c.text(435, 280, "(tokens, 32) each", GREY)
    c.box(690, 100, 170, 80, "side by side", GREY)
    c.text(775, 205, "(tokens, 384)", GREY)
    c.arrow((863, 140), (922, 140))
    c.box(925, 100, 170, 80, "dense layer", GREEN)
    c.text(1010, 205, "(tokens, 384)", GREY)
    return c


def block() -> Canvas:
    c = Canvas(150)
    for left, name, colour in [
        (20, "multi-head\nattention", ORANGE),
        (550, "feed-forward\nnetwork", PURPLE),
    ]:
        c.arrow((left - 15, 100), (left + 57, 100))
        c.box(left + 60, 62, 190, 76, name, colour)
        c.arrow((left + 253, 100), (left + 288, 100))
        c.box(left + 290, 78, 44, 44, "+", GREY)
        c.arrow((left + 15, 100), (left + 15, 38), (left + 312, 38), (left + 312, 76), colour=GREEN)
        c.text(left + 163, 18, "residual connection", GREEN)
        c.arrow((left + 337, 100), (left + 372, 100))
        c.box(left + 375, 62, 138, 76, "layer norm", BLUE)
    c.arrow((1066, 100), (1098, 100))
    return c


def masked_language_modelling() -> Canvas:
    c = Canvas(260)
    for place, token in enumerate(["[CLS]", "the", "dog", "[MASK]", "the", "man", "[SEP]"]):
        left = 100 + 130 * place
        c.box(left, 205, 116, 48, token, ORANGE if place == 3 else GREY)
        c.arrow((left + 58, 203), (left + 58, 173))
    c.box(100, 110, 896, 60, "transformer")
    c.arrow((548, 108), (548, 68))
    c.box(398, 8, 300, 58, "softmax over all tokens", GREEN)
    c.arrow((701, 37), (760, 37))
    c.text(770, 37, "right answer: bit", anchor="start")
    return c


DIAGRAMS = [overview, heads, block, masked_language_modelling]
