"""Diagrams for lesson 08."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, RED, Canvas


def pipeline() -> Canvas:
    c = Canvas(190)
    stages = [
        ("raw review", "Great cast.<br />\nWeak plot."),
        ("plain text", "Great cast.\nWeak plot."),
        ("lists of tokens", "[great, cast]\n[weak, plot]"),
        ("training pairs", "great → cast\ncast → great ..."),
    ]
    for place, (name, example) in enumerate(stages):
        x = 5 + 222 * place
        c.text(x + 90, 20, name, GREY)
        c.box(x, 48, 180, 100, example, BLUE if place < 3 else ORANGE)
        c.arrow((x + 186, 98), (x + 216, 98))
    c.text(990, 20, "word vectors", GREY)
    for row, word in enumerate(["great", "cast", "weak", "plot"]):
        c.text(945, 60 + 25 * row, word, size=20, anchor="end")
    c.grid(955, 48, [[""] * 5] * 4, (26, 25), ORANGE)
    c.text(990, 172, "shape (words, 100)", GREY, 20)
    c.text(317, 172, "our job", BLUE, bold=True)
    c.text(761, 172, "gensim's job", ORANGE, bold=True)
    return c


def window() -> Canvas:
    c = Canvas(190)
    tokens, centre, reach = ["the", "acting", "was", "so", "wooden", "that", "we", "left"], 4, 2

    def middle(position: int) -> float:
        return 95 + 130 * position

    for position, token in enumerate(tokens):
        distance = abs(position - centre)
        colour = ORANGE if distance == 0 else BLUE if distance <= reach else GREY
        c.box(middle(position) - 58, 70, 116, 46, token, colour)
        c.text(middle(position), 136, str(position), GREY, 20)
        if 0 < distance <= reach:
            start, top = middle(centre) + (position - centre) / distance**2 * 30, 62 - 24 * distance
            corners = (start, 70), (start, top), (middle(position), top), (middle(position), 68)
            c.arrow(*corners, colour=BLUE)
    left, right = middle(centre - reach) - 58, middle(centre + reach) + 58
    c.line((left, 142), (left, 154), (right, 154), (right, 142), colour=BLUE)
    c.text(middle(centre), 175, "window=2: two words on each side of the centre", BLUE)
    return c


def two_shortcuts() -> Canvas:
    c = Canvas(300)
    c.text(270, 20, "negative sampling", bold=True)
    c.box(10, 138, 120, 46, "wooden", ORANGE)
    for row, word in enumerate(["so", "river", "of", "sings"]):
        y, colour = 54 + 56 * row, RED if row else GREEN
        c.arrow((134, 161), (214, y + 22), colour=colour)
        c.box(220, y, 100, 44, word, colour)
        label = "negative sample: no" if row else "real pair: yes"
        c.text(334, y + 22, label, colour, anchor="start")
    c.line((560, 10), (560, 290), colour="#dddddd")

    c.text(835, 20, "hierarchical softmax", bold=True)
    c.box(600, 50, 120, 46, "wooden", ORANGE)
    c.arrow((724, 73), (816, 73), colour=GREEN)
    forks = {"": (835, 73), "L": (710, 135), "R": (930, 135), "RL": (835, 195), "RR": (1015, 195)}
    leaves = {"LL": (630, 195, "the"), "LR": (730, 195, "of"), "RLL": (785, 255, "so")}
    leaves |= {"RLR": (875, 255, "we"), "RRL": (968, 255, "river"), "RRR": (1058, 255, "sings")}
    ends = forks | {path: (x, y - 18) for path, (x, y, _) in leaves.items()}
    for path, end in ends.items():
        if path:
            taken = "RLL".startswith(path)
            c.line(forks[path[:-1]], end, colour=GREEN if taken else GREY, width=5 if taken else 2)
    for path, fork in forks.items():
        c.dot(*fork, GREEN if "RLL".startswith(path) else GREY, 11)
    for x, y, word in leaves.values():
        c.box(x - 38, y - 18, 76, 38, word, GREEN if word == "so" else GREY)
    c.text(905, 73, "left or right?", GREEN, anchor="start")
    return c


def passes() -> Canvas:
    c = Canvas(170)
    for column, name in enumerate(["count words", *(f"epoch {n}" for n in range(1, 6))]):
        x = 170 + 155 * column
        c.text(x + 70, 20, name, GREY)
        c.box(x, 44, 140, 50, "all the text", GREEN)
        c.box(x, 108, 140, 50, "nothing" if column else "all the text", RED if column else GREEN)
    c.text(150, 69, "a list", anchor="end", bold=True)
    c.text(150, 133, "an iterator", anchor="end", bold=True)
    return c


DIAGRAMS = [pipeline, window, two_shortcuts, passes]
