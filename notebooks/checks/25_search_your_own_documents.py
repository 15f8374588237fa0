"""Checks for the exercises of lesson 25."""

import pandas as pd

from course_utils.exercise import Exercise


def _strip(pages, share, count=lambda line, page: line in page):
    def is_common(line):
        return sum(count(line, page) for page in pages) / len(pages) > share

    return [[line for line in page if not is_common(line)] for page in pages]


def _files(files, scores, k, how="max"):
    return list(pd.Series(scores).groupby(files).agg(how).nlargest(k).index)


def _plan(stored, wanted, tidy=lambda chunks: sorted(set(chunks))):
    return tidy([c for c in wanted if c not in stored]), tidy(
        [c for c in stored if c not in wanted]
    )


EXERCISES = [
    Exercise(
        "strip_repeats",
        _strip,
        cases=[
            ([["Report", "a"], ["Report", "b"]], 0.5),
            ([["x", "x", "b"], ["c"]], 0.5),
            ([["a", "b"], ["b"], ["a", "b"], ["c"]], 0.6),
            ([["a"], ["a"], ["b"], ["c"]], 0.25),
        ],
        hint="First count, for each line, the pages that have it. set(page) holds each line once.",
        mistakes={
            "a line is counted twice if it stands twice on a page": lambda p, s: _strip(
                p, s, lambda line, page: page.count(line)
            ),
            "a line on exactly `share` of the pages is removed": lambda p, s: _strip(p, s - 1e-9),
            "only lines that are on every page are removed": lambda p, s: _strip(p, 0.999),
        },
        right=[
            lambda ps, s: [[x for x in p if sum(x in q for q in ps) <= s * len(ps)] for p in ps]
        ],
    ),
    Exercise(
        "best_files",
        _files,
        cases=[
            (list("abac"), [0.2, 0.5, 0.9, 0.1], 2),
            (list("aabc"), [0.6, 0.5, 0.7, 0.58], 2),
            (list("aab"), [-1, -2, -3], 5),
            (list("aab"), [0.9, 0.4, 0.5], 1),
        ],
        hint="Sort the chunks by their scores. Then keep only the first chunk of each file.",
        mistakes={
            "a file's scores are added": lambda f, s, k: _files(f, s, k, "sum"),
            "a file's scores are averaged": lambda f, s, k: _files(f, s, k, "mean"),
            "a file's last chunk is used, and not its best": lambda f, s, k: _files(
                f, s, k, "last"
            ),
            "a file can appear twice": lambda f, s, k: [
                f[i] for i in pd.Series(s).nlargest(k).index
            ],
        },
        right=[
            lambda f, s, k: sorted(set(f), key=lambda n: -max(x for m, x in zip(f, s) if m == n))[
                :k
            ]
        ],
    ),
    Exercise(
        "plan",
        _plan,
        cases=[(["a", "b"], ["c", "b", "c"]), ([], list("fcadbe")), (list("zzuyxwv"), ["x"])],
        hint="For two sets, a - b holds what is in a and not in b.",
        mistakes={
            "the two lists are swapped": lambda stored, wanted: _plan(wanted, stored),
            "repeats are kept": lambda stored, wanted: _plan(stored, wanted, sorted),
            "nothing is ever forgotten": lambda stored, wanted: (_plan(stored, wanted)[0], []),
        },
        right=[lambda s, w: [sorted({*w}.difference(s)), sorted({*s}.difference(w))]],
    ),
]
