"""Checks for the exercises of lesson 08."""

import math
from collections.abc import Collection

from gensim.models import Word2Vec

from course_utils.exercise import Exercise

Example = tuple[list[str], str]
Phrases = Collection[tuple[str, str]]


def _uncapped(share: float, sample: float) -> float:
    return math.sqrt(sample / share) + sample / share


def _examples(tokens: list[str], window: int) -> list[Example]:
    return [
        ([word for j, word in enumerate(tokens) if 0 < abs(i - j) <= window], centre)
        for i, centre in enumerate(tokens)
    ]


def _cbow(tokens: list[str], known: Collection[str], window: int) -> list[Example]:
    return [e for e in _examples([t for t in tokens if t in known], window) if e[0]]


def _cbow_with_gaps(tokens: list[str], known: Collection[str], window: int) -> list[Example]:
    examples = [([t for t in around if t in known], c) for around, c in _examples(tokens, window)]
    return [(around, centre) for around, centre in examples if around and centre in known]


def _cbow_by_slices(tokens: list[str], known: Collection[str], window: int) -> list[Example]:
    kept = [t for t in tokens if t in known]
    found = [(kept[i - window : i] + kept[i + 1 : i + 1 + window], c) for i, c in enumerate(kept)]
    return [example for example in found if example[0]]


def _join(tokens: list[str], phrases: Phrases, step: int = 2, shortest: int = 1) -> list[str]:
    if len(tokens) < shortest:
        return []
    if tuple(tokens[:2]) in phrases:
        return ["_".join(tokens[:2]), *_join(tokens[step:], phrases, step, shortest)]
    return [tokens[0], *_join(tokens[1:], phrases, step, shortest)]


def _pair_count(length: int, window: int) -> int:
    return sum(len(around) for around, _ in _examples([""] * length, window))


def _mean_pair_count(length: int, sizes: range) -> float:
    return sum(_pair_count(length, size) for size in sizes) / len(sizes)


# For the course's own tests: answers written in other ways.
def chance_from_gensim(count, total, sample):
    model = Word2Vec(min_count=1, sample=sample, vector_size=2)
    model.build_vocab_from_freq({"word": count, "others": total - count})
    return model.wv.get_vecattr("word", "sample_int") / 2**32


def examples_by_padding(tokens, known, window):
    padded = [None] * window + [t for t in tokens if t in known] + [None] * window
    for start in range(len(padded) - 2 * window):
        seen = padded[start : start + 2 * window + 1]
        centre = seen.pop(window)
        if any(seen):
            yield [tuple(filter(None, seen)), centre]


def examples_without_own_word(tokens, known, window):
    return [
        ([word for word in around if word != centre], centre)
        for around, centre in examples_by_padding(tokens, known, window)
    ]


def join_by_looking_back(tokens, phrases):
    joined = []
    for token in tokens:
        if joined and (joined[-1], token) in phrases:
            joined[-1] += "_" + token
        else:
            joined.append(token)
    return joined


def join_by_replacing(tokens, phrases, times=-1):
    line = " ".join(tokens)
    for phrase in sorted(phrases):
        line = line.replace(" ".join(phrase), "_".join(phrase), times)
    return line.split()


EXERCISES = [
    Exercise(
        "keep_chance",
        lambda count, total, sample: min(1.0, _uncapped(count / total, sample)) if sample else 1.0,
        cases=[(100, 1000, 0.001), (40, 1000, 0.01), (1, 1000, 0.001), (500, 1000, 0)],
        hint="First work out the share f, and then the ratio t / f. min(1, value) caps a value. "
        "Deal with sample=0 before anything else.",
        mistakes={
            "the count is used in place of the word's share of all tokens": lambda n, total, t: (
                min(1, _uncapped(n, t)) if t else 1
            ),
            "the second term, t / f, is missing": lambda n, total, t: (
                min(1, math.sqrt(t * total / n)) if t else 1
            ),
            "max(1, value) is never below 1; to cap a value, use min": lambda n, total, t: max(
                1, _uncapped(n / total, t)
            ),
            "a probability cannot be more than 1": lambda n, total, t: (
                _uncapped(n / total, t) if t else 1
            ),
            "sample=0 means no subsampling, so every word is kept": lambda n, total, t: min(
                1, _uncapped(n / total, t)
            ),
        },
        right=[chance_from_gensim],
        wrong=[
            lambda n, total, t: 1 - chance_from_gensim(n, total, t),
            lambda n, total, t: min(1, t * total / n) if t else 1,
        ],
        harmless={"if sample <= 0:": "sample is never negative"},
    ),
    Exercise(
        "cbow_examples",
        _cbow,
        cases=[
            (["a", "good", "film"], {"a", "good", "film"}, 1),
            (["a", "zany", "film"], {"a", "film"}, 1),
            (["so", "so", "very", "dull"], {"so", "very", "dull"}, 2),
            (["zany", "film"], {"film"}, 2),
            ([], {"film"}, 1),
        ],
        hint="Make the list of known tokens first, and slide the window along that. A slice that "
        "starts below 0 counts from the end of the list, so use max(0, position - window).",
        mistakes={
            "OOV words must be removed before the window is applied, and not afterwards": (
                _cbow_with_gaps
            ),
            "OOV words are not removed": lambda tokens, known, w: _examples(tokens, w),
            "a slice starts below 0, so the first words lose their left context": _cbow_by_slices,
            "a centre with no context should give no example": lambda tokens, known, w: _examples(
                [t for t in tokens if t in known], w
            ),
        },
        right=[examples_by_padding],
        wrong=[
            examples_without_own_word,
            lambda tokens, known, w: examples_by_padding(tokens, tokens, w),
        ],
    ),
    Exercise(
        "join_phrases",
        _join,
        cases=[
            (["in", "new", "york", "today"], {("new", "york")}),
            (["sci", "fi", "or", "sci", "fi"], {("sci", "fi")}),
            (["new", "york", "times"], {("new", "york"), ("york", "times")}),
            (["york", "new"], {("new", "york")}),
            ([], {("new", "york")}),
        ],
        hint="A while loop lets you move on by two tokens after a phrase, and by one otherwise. "
        "tuple(tokens[i:i + 2]) is safe even at the last token.",
        mistakes={
            "the second word of a phrase is used again": lambda t, p: _join(t, p, step=1),
            "the last token is lost": lambda t, p: _join(t, p, shortest=2),
        },
        right=[join_by_looking_back],
        wrong=[join_by_replacing, lambda t, p: join_by_replacing(t, p, times=1)],
    ),
    Exercise(
        "expected_pairs",
        lambda length, window: _mean_pair_count(length, range(1, window + 1)),
        cases=[(3, 2), (5, 1), (8, 3), (4, 10), (1, 5), (0, 2)],
        hint="Take one distance d at a time. How many (centre, context) pairs of the sentence "
        "are d apart? For how many of the sizes 1, 2, ..., window is such a pair used?",
        mistakes={
            "every window has its full width here, but it should shrink": _pair_count,
            "the size runs from 1 to window, and is never 0": lambda n, w: _mean_pair_count(
                n, range(w + 1)
            ),
            "range(window) runs from 0 to window - 1, but the size runs from 1 to window": (
                lambda n, w: _mean_pair_count(n, range(w))
            ),
            "the pairs are added up over the sizes, and not averaged": lambda n, w: (
                w * _mean_pair_count(n, range(1, w + 1))
            ),
            "words near the ends of the sentence should have fewer contexts": lambda n, w: (
                n * (w + 1)
            ),
            "two words give two pairs, since each of them is the centre once": lambda n, w: (
                _mean_pair_count(n, range(1, w + 1)) / 2
            ),
        },
        right=[
            lambda n, w: (
                sum(
                    min(i, size) + min(n - 1 - i, size)
                    for i in range(n)
                    for size in range(1, w + 1)
                )
                / w
            )
        ],
        wrong=[
            lambda n, w: 2 * n * w,
            lambda n, w: sum(2 * (n - d) * (w - d + 1) / w for d in range(1, w + 1)),
        ],
        harmless={
            "probability = (abs(window - distance) + 1) / window": "no distance exceeds window",
            "for distance in range(1, window + 2):": "the added distance has the probability 0",
        },
    ),
]
