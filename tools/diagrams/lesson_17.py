"""Diagrams for lesson 17."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def route() -> Canvas:
    c = Canvas(170)
    c.box(5, 40, 150, 90, "your file\nor folder", GREY)
    c.arrow((160, 85), (200, 85))
    c.box(205, 40, 200, 90, "check what\nwas read")
    c.arrow((410, 85), (450, 85))
    c.box(455, 40, 200, 90, "index every\nchunk")
    uses = {"search": GREEN, "clusters": GREEN, "with labels: a classifier": ORANGE}
    for place, (use, colour) in enumerate(uses.items()):
        y = 8 + 55 * place
        c.arrow((660, 85), (715, 85), (715, y + 22), (775, y + 22))
        c.box(780, y, 310, 44, use, colour)
    return c


def index() -> Canvas:
    c = Canvas(250)
    c.box(5, 20, 130, 190, "a long\ntext", GREY)
    for place in range(3):
        y = 20 + 68 * place
        c.arrow((140, y + 27), (190, y + 27))
        c.box(195, y, 160, 54, f"chunk {place + 1}")
    c.text(275, 232, "n chunks", GREY)
    forms = {"BM25 weights\nshape (terms, n)": 20, "embeddings\nshape (n, 384)": 125}
    for form, y in forms.items():
        c.arrow((360, 115), (420, 115), (420, y + 42), (480, y + 42))
        c.box(485, y, 280, 85, form, GREEN)
        c.arrow((770, y + 42), (865, y + 42))
    c.box(870, 20, 220, 190, "a folder, with\neach chunk's\nsource", ORANGE)
    return c


def groups() -> Canvas:
    c = Canvas(190)
    c.box(5, 5, 690, 145, colour=BLUE)
    c.box(745, 5, 350, 145, colour=ORANGE)
    for x, name in [(110, "a draft"), (350, "its revision"), (590, "the final text")]:
        c.dot(x, 70, BLUE, 13)
        c.text(x, 112, name)
    for x in (110, 350):
        c.line((x, 70), (x + 240, 70), colour=BLUE, width=4)
        c.text(x + 120, 45, "near duplicates", BLUE, 20)
    c.dot(920, 70, ORANGE, 13)
    c.text(920, 112, "a text like no other")
    c.text(350, 172, "one group, even if its two ends are less alike", GREY)
    c.text(920, 172, "a group of one", GREY)
    return c


def folds() -> Canvas:
    c = Canvas(330)
    for turn in range(5):
        y = 42 + 46 * turn
        c.text(130 + 150 * turn + 72, 18, f"fold {turn + 1}", GREY)
        c.text(110, y + 20, f"round {turn + 1}", GREY, anchor="end")
        for fold in range(5):
            role, colour = ("held out", ORANGE) if fold == turn else ("learn", BLUE)
            c.box(130 + 150 * fold, y, 144, 40, role, colour)
        c.arrow((885, y + 20), (935, y + 20))
        c.text(945, y + 20, f"score {turn + 1}", anchor="start")
    for x in (327, 352, 377):
        c.dot(x, 295, RED, 8)
    c.line((327, 295), (377, 295), colour=RED, width=3)
    c.text(400, 295, "a group of near duplicates stays in one fold", RED, anchor="start")
    return c


DIAGRAMS = [route, groups, index, folds]
