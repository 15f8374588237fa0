"""Diagrams for lesson 21."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, PURPLE, Canvas


def ranking() -> Canvas:
    c = Canvas(200)
    c.text(5, 60, "rank", GREY, anchor="start")
    c.text(5, 120, "grade", GREY, anchor="start")
    for place, grade in enumerate([0, 1, 2, 0, 0, 0, 0, 1]):
        left = 100 + 120 * place + 30 * (place > 4)
        c.text(left + 52, 60, str(place + 1))
        c.box(left, 85, 104, 70, str(grade), [GREY, BLUE, GREEN][grade])
        c.text(left + 52, 178, ["", "on the subject", "the answer"][grade], size=18)
    c.line((707, 5), (707, 195), dashed=True)
    c.text(392, 18, "the five results that the user sees", bold=True)
    c.text(902, 18, "not seen", GREY)
    return c


def encoders() -> Canvas:
    c = Canvas(290)
    c.text(250, 18, "bi-encoder", bold=True)
    for left, name in [(30, "query"), (270, "passage")]:
        c.box(left, 232, 200, 50, name, GREY)
        c.arrow((left + 100, 230), (left + 100, 198))
        c.box(left, 135, 200, 60, "transformer")
        c.arrow((left + 100, 133), (200 + (left > 30) * 100, 98))
    c.box(130, 45, 240, 50, "cosine", GREEN)
    c.text(850, 18, "cross-encoder", bold=True)
    c.box(630, 232, 440, 50, "query [SEP] passage", ORANGE)
    c.arrow((850, 230), (850, 198))
    c.box(630, 135, 440, 60, "transformer", PURPLE)
    c.arrow((850, 133), (850, 98))
    c.box(730, 45, 240, 50, "one logit", GREEN)
    return c


DIAGRAMS = [ranking, encoders]
