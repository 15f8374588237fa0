"""Checks for the exercises of lesson 17."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GroupKFold

from course_utils import text, vectors
from course_utils.exercise import Exercise


def _clashes(
    texts: Sequence[str], labels: Sequence[str | None], key: Callable[[str], Any] = text.tokenize
) -> list[int]:
    rows = [row for row, label in enumerate(labels) if label is not None]
    return [
        a
        for a in rows
        if any(key(texts[a]) == key(texts[b]) and labels[a] != labels[b] for b in rows)
    ]


def _runs(document: str, size: int = 3, split: Callable = text.tokenize) -> list[str]:
    words = split(document)
    return [" ".join(words[i : i + size]) for i in range(len(words) - size + 1)]


def _share(wanted: Any, present: Any) -> float:
    return sum(item in present for item in wanted) / max(len(wanted), 1)


def _on_a_circle(**degrees: int) -> KeyedVectors:
    angles = np.radians(list(degrees.values()))
    return vectors.from_matrix(degrees, np.column_stack([np.cos(angles), np.sin(angles)]))


def _neighbours(kv: KeyedVectors, word: str, k: int) -> list[str]:
    return [other for other, _ in kv.most_similar(word, topn=k)]


def _agreement(first: KeyedVectors, second: KeyedVectors, words: list[str], k: int) -> float:
    shares = [_share(_neighbours(first, w, k), _neighbours(second, w, k)) for w in words]
    return float(np.mean(shares))


def _deal(families: list[int], n_folds: int) -> list[int]:
    folds = np.empty(len(families), dtype=int)
    for fold, (_, rows) in enumerate(GroupKFold(n_folds).split(families, groups=families)):
        folds[rows] = fold
    return folds.tolist()


def _is_fair_deal(actual: Any, _expected: Any, families: list[int], n_folds: int) -> bool:
    sizes = Counter(actual)
    return (
        len(actual) == len(families)
        and set(sizes) == set(range(n_folds))
        and len(set(zip(families, actual))) == len(set(families))
        and max(sizes.values()) - min(sizes.values()) <= max(Counter(families).values())
    )


_FIRST = _on_a_circle(cat=0, dog=10, fox=25, van=80, bus=100)
_SECOND = _on_a_circle(van=60, cat=90, fox=100, dog=170, bus=20)

# For the course's own tests: answers written in other ways.
shingles = CountVectorizer(ngram_range=(3, 3), token_pattern=r"\w+").build_analyzer()


def clashes_by_groupby(texts, labels, least=2):
    keys = [" ".join(text.tokenize(document)) for document in texts]
    table = pd.DataFrame({"key": keys, "label": labels}).dropna()
    return table.index[table.groupby("key")["label"].transform("nunique") >= least].tolist()


def containment_by_difference(part, whole):
    wanted = set(shingles(part))
    return 1 - len(wanted - set(shingles(whole))) / len(wanted) if wanted else 0


def jaccard(part, whole):
    a, b = set(shingles(part)), set(shingles(whole))
    return len(a & b) / max(len(a | b), 1)


def agreement_by_sorting(first, second, words, k, start=1):
    def nearest(kv, word):
        return set(sorted(kv.index_to_key, key=lambda w: kv.distance(word, w))[start : start + k])

    return sum(len(nearest(first, w) & nearest(second, w)) for w in words) / (k * len(words))


def deal_as_they_come(families, n_folds):
    families, folds = np.array(families), np.full(len(families), -1)
    for family in np.unique(families):
        folds[families == family] = min(range(n_folds), key=lambda fold: sum(folds == fold))
    return n_folds - 1 - folds


EXERCISES = [
    Exercise(
        "contradictions",
        _clashes,
        cases=[
            (["Fine!", "Dull.", "fine"], ["good", "bad", "bad"]),
            (["Dull.", "Dull.", "Fine"], ["bad", "bad", "good"]),
            (
                ["so so", "Dull", "so so", "dull", "So-so", "So so."],
                ["NA", "bad", "bad", None, "NA", None],
            ),
            (["man bites dog", "dog bites man"], ["news", "dull"]),
            (["Odd", "odd", "ODD"], ["good", "bad", "mixed"]),
            (["Dull.", "dull"], ["bad", "bad"]),
            (["Fine", "Fine"], ["good", "bad"]),
        ],
        hint="Make a dictionary from tuple(text.tokenize(document)) to the set of its labels. "
        "Then keep the labelled rows whose set has more than one member.",
        mistakes={
            "the raw strings are compared, not their tokens": lambda t, y: _clashes(t, y, str),
            "copies with the same label are listed too": lambda t, y: _clashes(
                t, [label and str(row) for row, label in enumerate(y)]
            ),
            "None is counted as a label": lambda t, y: _clashes(t, list(map(str, y))),
            "a row with no label is listed, because its copies' labels differ": lambda t, y: [
                row
                for row, document in enumerate(t)
                if any(text.tokenize(document) == text.tokenize(t[i]) for i in _clashes(t, y))
            ],
            "the order of the words is ignored": lambda t, y: _clashes(
                t, y, lambda document: set(text.tokenize(document))
            ),
        },
        right=[clashes_by_groupby],
        wrong=[
            lambda texts, labels: clashes_by_groupby(texts, labels)[1:],
            lambda texts, labels: clashes_by_groupby(texts, labels, least=1),
        ],
    ),
    Exercise(
        "containment",
        lambda part, whole: _share(set(_runs(part)), _runs(whole)),
        cases=[
            ("the box was badly torn", "You wrote: the box was badly packed"),
            ("It came late.", "Sorry to hear that it came LATE, and torn"),
            ("no no no no thank you", "no no no"),
            ("late came it", "it came late"),
            ("thank you", "thank you"),
            ("the box came", "the van came"),
            ("the box came", "a box came"),
            ("the box came", "the box broke"),
        ],
        hint="zip(words, words[1:], words[2:]) gives the runs of three. Put each text's runs in "
        "a set; a & b is what two sets share.",
        mistakes={
            "the share is taken of the whole's shingles, not the part's": lambda part, whole: (
                _share(set(_runs(whole)), _runs(part))
            ),
            "single words are compared, not runs of three": lambda part, whole: _share(
                set(_runs(part, 1)), _runs(whole, 1)
            ),
            "the texts are split at spaces, not with text.tokenize": lambda part, whole: _share(
                set(_runs(part, split=str.split)), _runs(whole, split=str.split)
            ),
            "a shingle that occurs twice is counted twice": lambda part, whole: _share(
                _runs(part), _runs(whole)
            ),
        },
        right=[containment_by_difference],
        wrong=[jaccard, lambda part, whole: float(part.lower() in whole.lower())],
    ),
    Exercise(
        "agreement",
        _agreement,
        cases=[
            (_FIRST, _SECOND, ["cat"], 2),
            (_FIRST, _FIRST, ["cat", "bus"], 1),
            (_FIRST, _SECOND, ["cat", "dog", "van"], 1),
            (_FIRST, _SECOND, ["dog", "bus", "cat"], 2),
        ],
        hint='similarity.nearest_words(first, word, k)["word"] holds the neighbours, without the '
        "word itself. Turn both lists into sets, as their order does not matter.",
        mistakes={
            "the shared neighbours are counted, but not divided by k": lambda a, b, words, k: (
                k * _agreement(a, b, words, k)
            ),
            "the shares are added up, not averaged": lambda a, b, words, k: (
                len(words) * _agreement(a, b, words, k)
            ),
            "pairs of word and cosine are compared, not the words alone": lambda a, b, words, k: (
                np.mean(
                    [_share(a.most_similar(w, topn=k), b.most_similar(w, topn=k)) for w in words]
                )
            ),
            "a neighbour counts only if it has the same rank in both": lambda a, b, words, k: (
                np.mean([np.array(_neighbours(a, w, k)) == _neighbours(b, w, k) for w in words])
            ),
        },
        right=[agreement_by_sorting],
        wrong=[
            lambda *arguments: agreement_by_sorting(*arguments, start=0),
            lambda first, second, words, k: agreement_by_sorting(first, second, words[:1], k),
        ],
    ),
    Exercise(
        "deal_families",
        _deal,
        cases=[
            ([7, 7, 3, 5], 2),
            ([4, 9, 2], 3),
            ([0, 1, 2, 3, 4, 5], 2),
            ([0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5], 2),
            ([1, 2, 1, 3, 1, 4, 5, 1, 6, 2], 3),
        ],
        hint="Count each group's texts with Counter, and keep a list of the folds' sizes. Which "
        "fold should get the next group?",
        mistakes={
            "texts go to the folds one by one, which splits groups": lambda families, n: [
                row % n for row in range(len(families))
            ],
            "a group's number chooses its fold, which can leave folds uneven or empty": (
                lambda families, n: [family % n for family in families]
            ),
            "groups go to the folds in turn, whatever their sizes": lambda families, n: [
                list(dict.fromkeys(families)).index(family) % n for family in families
            ],
        },
        accept=_is_fair_deal,
        harmless={
            f"sizes, fold_of = ([{start}] * n_folds, {{}})": "The sizes are only compared with "
            "each other, so any equal start gives the same folds."
            for start in (1, -1)
        },
        right=[deal_as_they_come],
        wrong=[
            lambda families, n: sorted(row % n for row in range(len(families))),
            lambda families, n: np.minimum(pd.factorize(np.array(families))[0], n - 1),
        ],
    ),
]
