"""Checks for the exercises of lesson 24."""

import re
from collections import Counter
from functools import reduce

from course_utils.exercise import Exercise


def _pack(chunks, budget, size=lambda chunk: len(chunk.split())):
    if not chunks:
        return []
    fits = size(chunks[0]) <= budget
    return chunks[:fits] + _pack(chunks[1:], budget - fits * size(chunks[0]), size)


def _f1(reply, answer):
    shared = sum(min(reply.count(token), answer.count(token)) for token in set(reply))
    precision, recall = shared / len(reply), shared / len(answer)
    return 2 * precision * recall / (precision + recall) if shared else 0.0


def _bad(reply, count, pattern=r"\[([0-9]+)\]", first=1):
    return sorted(set(map(int, re.findall(pattern, reply))) - set(range(first, first + count)))


EXERCISES = [
    Exercise(
        "pack",
        _pack,
        cases=[
            (["a b c", "d e f", "g"], 4),
            (["one two", "three"], 3),
            (["a b c"], 2),
            (["a", "b", "c", "d"], 3),
        ],
        hint="Keep the number of words that are left, and lower it each time that you "
        "keep a chunk.",
        mistakes={
            "it stops at the first chunk that does not fit": lambda c, b: [
                x for i, x in enumerate(c) if len(" ".join(c[: i + 1]).split()) <= b
            ],
            "characters are counted, and not words": lambda c, b: _pack(c, b, len),
            "a chunk that fits exactly is skipped": lambda c, b: _pack(c, b - 1),
        },
        right=[
            lambda c, b: reduce(
                lambda k, x: [*k, x] if len(" ".join([*k, x]).split()) <= b else k, c, []
            )
        ],
    ),
    Exercise(
        "token_f1",
        _f1,
        cases=[
            (r.split(), a.split())
            for r, a in [
                ("he is a newt", "newt"),
                ("no no no", "no no yes yes"),
                ("red", "blue"),
                ("a b", "b a"),
            ]
        ],
        hint="Counter(reply) & Counter(answer) keeps the smaller count of each token.",
        mistakes={
            "a repeated token counts only once": lambda r, a: (
                2 * len(set(r) & set(a)) / (len(r) + len(a))
            ),
            "a token can be counted more often than the answer has it": lambda r, a: (
                2 * sum(t in a for t in r) / (len(r) + len(a))
            ),
            "this is the recall": lambda r, a: (Counter(r) & Counter(a)).total() / len(a),
        },
        right=[lambda r, a: 2 * (Counter(r) & Counter(a)).total() / len(r + a)],
    ),
    Exercise(
        "bad_citations",
        _bad,
        cases=[
            ("He is a newt [2][7], aged 9.", 3),
            ("Yes [1], [3].", 3),
            ("[16] and [0], [9], [9] [a]", 2),
        ],
        hint=r"For re.findall, the pattern \[(\d+)\] finds a number in square brackets.",
        mistakes={
            "numbers without brackets are counted": lambda r, n: _bad(r, n, r"\d+"),
            "the sources are numbered from 0": lambda r, n: _bad(r, n, first=0),
            "only numbers of one digit are found": lambda r, n: _bad(r, n, r"\[(\d)\]"),
        },
        right=[lambda r, n: [i for i in range(99) if f"[{i}]" in r and (i == 0 or i > n)]],
    ),
]
