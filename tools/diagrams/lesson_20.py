"""Diagrams for lesson 20."""

from tools.diagrams.canvas import BLUE, GREEN, GREY, ORANGE, Canvas


def batch() -> Canvas:
    c = Canvas(270)
    subjects = ["whales", "chess", "tax"]
    for place, subject in enumerate(subjects):
        c.text(300, 112 + 62 * place, f"question on {subject}", anchor="end")
        c.text(390 + 150 * place, 42, f"passage\non {subject}")
    cosines = [[0.8, 0.1, 0.2], [0.3, 0.6, 0.1], [0.0, 0.4, 0.5]]
    c.grid(315, 80, cosines, (150, 62), GREEN, [(n, n) for n in range(3)])
    c.box(800, 95, 290, 60, "diagonal: raise these", GREEN)
    c.box(800, 185, 290, 60, "the rest: lower these", GREY)
    return c


def distillation() -> Canvas:
    c = Canvas(200)
    c.text(5, 20, "once", GREY, anchor="start")
    c.box(5, 40, 200, 54, "each token alone", GREY)
    c.arrow((208, 67), (267, 67))
    c.box(270, 40, 250, 54, "MiniLM, the teacher", BLUE)
    c.arrow((523, 67), (582, 67))
    c.box(585, 40, 250, 145, "the student:\na table with one\nrow for each token", ORANGE)
    c.text(5, 115, "for every text", GREY, anchor="start")
    c.box(5, 131, 200, 54, "its token IDs", GREY)
    c.arrow((208, 158), (582, 158))
    c.text(395, 138, "look up", GREY)
    c.arrow((838, 158), (897, 158))
    c.box(900, 131, 195, 54, "mean of the rows", GREEN)
    return c


DIAGRAMS = [batch, distillation]
