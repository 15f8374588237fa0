"""Diagrams for lesson 02."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def two_tasks() -> Canvas:
    c = Canvas(420)
    sentence = ["today", "my", "hungry", "cat", "eats", "fish", "again"]
    for place, word in enumerate(sentence):
        x = 135 + 120 * place
        if place in (0, 6):
            c.text(x + 55, 62, word, GREY)
        else:
            c.box(x, 40, 110, 44, word, ORANGE if word == "cat" else BLUE)
    c.line((250, 48), (250, 30), (850, 30), (850, 48))
    c.text(550, 13, "the window", GREY)
    for x, role in [(370, "context"), (550, "centre"), (730, "context")]:
        c.text(x, 104, role, GREY, 20)

    c.text(255, 165, "CBOW: which word is missing?", bold=True)
    c.text(845, 165, "Skip-gram: which words are nearby?", bold=True)
    c.line((550, 150), (550, 410), colour="#dddddd")
    for place, word in enumerate(["my", "hungry", "eats", "fish"]):
        y = 195 + 55 * place
        c.box(20, y, 110, 44, word)
        c.arrow((135, y + 22), (210, 284 + 10 * place))
        c.arrow((765, 284 + 10 * place), (905, y + 22))
        c.box(910, y, 120, 44, f"{word}?")
    c.box(215, 274, 115, 50, "average", GREY)
    c.arrow((335, 299), (390, 299))
    c.box(395, 277, 110, 44, "cat?", ORANGE)
    c.box(650, 277, 110, 44, "cat", ORANGE)
    return c


def training() -> Canvas:
    c = Canvas(320)
    places = {  # where each word starts, and where it ends
        "cat": ((50, 50), (70, 70)),
        "kitten": ((200, 220), (100, 40)),
        "dog": ((230, 70), (105, 105)),
        "tax": ((90, 120), (205, 195)),
        "fee": ((45, 210), (235, 225)),
    }
    for stage, (left, title) in enumerate([(10, "before: random vectors"), (770, "after")]):
        c.text(left + 160, 20, title, bold=True)
        c.add("rect", x=left, y=45, width=320, height=265, rx=8, fill="none", stroke=GREY)
        for word, spots in places.items():
            x, y = spots[stage]
            c.dot(left + x, 45 + y, ORANGE if word in ("tax", "fee") else BLUE, 8)
            c.text(left + x + 14, 45 + y, word, anchor="start")
    for place, step in enumerate(["take a window", "make a prediction", "adjust the vectors"]):
        c.box(415, 55 + 90 * place, 220, 55, step, GREEN)
    c.arrow((525, 112), (525, 143))
    c.arrow((525, 202), (525, 233))
    c.arrow((637, 250), (670, 250), (670, 82), (639, 82))
    c.text(680, 165, "repeat", GREY, 20, "start")
    c.arrow((338, 82), (410, 82))
    c.arrow((637, 276), (762, 276))
    return c


def lookup() -> Canvas:
    c = Canvas(260)
    c.box(10, 105, 110, 50, "“dog”", ORANGE)
    c.arrow((130, 115), (335, 115))
    c.text(232, 88, "key_to_index")
    c.arrow((335, 145), (130, 145))
    c.text(232, 172, "index_to_key")
    c.box(345, 105, 150, 50, "row number", GREY)
    c.arrow((502, 130), (553, 130))
    c.text(680, 20, "kv.vectors", bold=True)
    c.grid(560, 45, [[""] * 8] * 5, (30, 34), BLUE, [(2, column) for column in range(8)])
    c.text(680, 240, "shape (words, 300)", GREY)
    c.arrow((807, 130), (853, 130))
    c.text(965, 88, 'kv["dog"]', bold=True)
    c.grid(860, 113, [[""] * 8], (27, 34), BLUE, [(0, column) for column in range(8)])
    c.text(965, 172, "shape (300,)", GREY)
    return c


def projection() -> Canvas:
    c = Canvas(285)
    # Each point is given along the line and across it. The two hardly vary together, so the
    # line is close to the first principal component.
    points = [(-230, -20), (-150, 30), (-80, -25), (-8, 100), (8, -100), (85, 25), (155, 20)]
    points += [(220, -22)]
    names = {-8: "A", 8: "B"}

    def spot(along: float, across: float) -> tuple[float, float]:
        return 280 + 0.96 * along - 0.28 * across, 165 - 0.28 * along - 0.96 * across

    c.text(280, 20, "two dimensions", bold=True)
    c.text(870, 20, "their projections on the line", bold=True)
    c.line(spot(-265, 0), spot(265, 0), colour=GREEN, width=3)
    c.text(440, 195, "direction of\ngreatest spread", GREEN)
    c.arrow((560, 165), (635, 165))
    c.text(597, 140, "PCA")
    c.line((655, 165), (1090, 165), colour=GREEN, width=3)
    for along, across in points:
        colour = RED if along in names else BLUE
        x, y = spot(along, across)
        c.line((x, y), spot(along, 0), dashed=True)
        c.dot(x, y, colour, 8)
        c.dot(875 + 0.88 * along, 165, colour, 7)
        if along in names:
            c.text(x - 24, y, names[along], RED, bold=True)
            c.text(875 + 1.5 * along, 138, names[along], RED, bold=True)
    c.text(875, 215, "A and B only look close", RED)
    return c


DIAGRAMS = [two_tasks, training, lookup, projection]
