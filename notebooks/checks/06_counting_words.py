"""Checks for the exercises of lesson 06."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import CountVectorizer

from course_utils.exercise import Exercise


def _ngrams(tokens: list[str], n: int) -> list[str]:
    return [" ".join(run) for run in zip(*(tokens[skip:] for skip in range(n)))]


def _kept(documents: list[list[str]], low: float, share: float) -> list[str]:
    df = Counter(term for document in documents for term in set(document))
    return _between(df, low, share * len(documents))


def _between(frequencies: Counter[str], low: float, high: float) -> list[str]:
    return sorted(term for term, frequency in frequencies.items() if low <= frequency <= high)


def _negates(token: str) -> bool:
    return token in ("not", "no", "never") or token.endswith("n't")


def _mark(
    tokens: list[str], reach: int, negates: Callable[[str], bool] = _negates, spare: bool = True
) -> list[str]:
    def is_marked(place: int) -> bool:
        before = tokens[max(0, place - reach) : place]
        return any(map(negates, before)) and not (spare and negates(tokens[place]))

    return [f"NOT_{token}" if is_marked(i) else token for i, token in enumerate(tokens)]


def _numbered_groups(links: np.ndarray) -> list[int]:
    return connected_components(links, directed=False)[1].tolist()


def _groups(links: np.ndarray) -> list[int]:
    numbers = _numbered_groups(links)
    return [numbers.index(number) for number in numbers]


def _cosines(size: int, *links: tuple[int, int]) -> np.ndarray:
    """A similarity matrix with 0.5 for the linked pairs, and 0.25 for the others."""
    matrix = np.full((size, size), 0.25)
    for i, j in links:
        matrix[i, j] = matrix[j, i] = 0.5
    np.fill_diagonal(matrix, 1)
    return matrix


_DOCUMENTS = [["the", "plot"], ["the", "plot", "cast"], ["the", "end", "end"], ["the", "cast"]]


# For the course's own tests: answers written in other ways.
def library_ngrams(tokens, n, shortest=None):
    return CountVectorizer(token_pattern=r"\S+", ngram_range=(shortest or n, n)).build_analyzer()(
        " ".join(tokens)
    )


def ngrams_by_popping(tokens, n):
    runs = []
    while len(tokens) >= n:
        runs.append(" ".join(tokens[:n]))
        tokens.pop(0)  # the result is right, but the caller's list is used up
    return runs


def kept_by_columns(documents, min_df, max_df, binary=True):
    counter = CountVectorizer(analyzer=list, binary=binary)
    df = counter.fit_transform(documents).toarray().sum(axis=0)
    return counter.get_feature_names_out()[(df >= min_df) & (df / len(documents) <= max_df)]


def mark_by_position(tokens, reach, endings=("n't",)):
    places = {i for i, t in enumerate(tokens) if t in {"not", "no", "never"} or t.endswith(endings)}
    marked = {place + step for place in places for step in range(1, reach + 1)} - places
    return ["NOT_" * (i in marked) + token for i, token in enumerate(tokens)]


def groups_by_powers(cosines, threshold):
    return np.linalg.matrix_power(cosines >= threshold, len(cosines)).argmax(axis=1)


def groups_in_one_pass(cosines, threshold):
    group = list(range(len(cosines)))
    for i, j in np.argwhere(cosines >= threshold):
        group[i] = group[j] = min(group[i], group[j])
    return group


EXERCISES = [
    Exercise(
        "ngrams",
        _ngrams,
        cases=[
            (["not", "very", "good"], 2),
            (["so", "so", "so", "bad"], 2),
            (["a", "waste", "of", "time"], 3),
            (["dull", "film"], 1),
            (["dull"], 3),
            ([], 2),
        ],
        hint="tokens[start:start + n] is one run, and ' '.join makes it a string. What is the "
        "last start that still leaves n tokens?",
        mistakes={
            "the last run is missing": lambda tokens, n: _ngrams(tokens, n)[:-1],
            "the runs at the end are shorter than n": lambda tokens, n: [
                " ".join(tokens[i : i + n]) for i in range(len(tokens))
            ],
            "the runs must overlap, moving on by one token at a time": lambda tokens, n: _ngrams(
                tokens, n
            )[::n],
            "repeated runs are dropped": lambda tokens, n: list(dict.fromkeys(_ngrams(tokens, n))),
        },
        right=[library_ngrams, lambda tokens, n: ngrams_by_popping(list(tokens), n)],
        wrong=[
            ngrams_by_popping,
            lambda tokens, n: library_ngrams(tokens, n, shortest=1),
            lambda tokens, n: library_ngrams(tokens, 2),
        ],
    ),
    Exercise(
        "kept_terms",
        _kept,
        cases=[
            ([["the", "plot"], ["the", "plot"], ["the", "end", "end"]], 2, 0.9),
            (_DOCUMENTS, 1, 0.5),
            (_DOCUMENTS, 2, 1.0),
            (_DOCUMENTS, 3, 0.75),
            ([["good"], [], [], ["bad", "good"]], 1, 0.5),
        ],
        hint="First count the documents that hold each term; set(document) removes repeats. "
        "Multiply max_df by the number of documents to turn the share into a count.",
        mistakes={
            "occurrences are counted, not documents": lambda docs, low, share: _between(
                Counter(term for doc in docs for term in doc), low, share * len(docs)
            ),
            "a term in exactly min_df documents must be kept": lambda docs, low, share: _kept(
                docs, low + 1, share
            ),
            "a term in exactly the share max_df must be kept": lambda docs, low, share: _kept(
                docs, low, share - 1e-9
            ),
            "max_df is a share of the documents, not a count": lambda docs, low, share: _kept(
                docs, low, share / len(docs)
            ),
        },
        right=[kept_by_columns],
        wrong=[
            lambda documents, low, share: kept_by_columns(documents, low, share, binary=False),
            lambda documents, low, share: kept_by_columns(documents, low, 1.0),
        ],
    ),
    Exercise(
        "mark_negation",
        _mark,
        cases=[
            (["not", "very", "good", "fun"], 2),
            (["it", "isn't", "funny", "at", "all"], 1),
            (["no", "never", "see", "this", "film"], 2),
            (["nothing", "new", "and", "no", "plot"], 3),
            (["not", "bad"], 0),
            ([], 2),
        ],
        hint="Walk through the tokens with a counter of how many are still to be marked. A "
        "negation sets it to reach, and any other token lowers it by one.",
        mistakes={
            "the marking never stops": lambda tokens, reach: _mark(tokens, len(tokens)),
            "only the next token is marked, whatever the reach": lambda tokens, _: _mark(tokens, 1),
            "the marking goes one token too far": lambda tokens, reach: _mark(tokens, reach + 1),
            "tokens that end in n't are negations too": lambda tokens, reach: _mark(
                tokens, reach, lambda token: token in ("not", "no", "never")
            ),
            "a slice with a negative start counts from the end of the list": lambda tokens, reach: [
                f"NOT_{token}"
                if any(map(_negates, tokens[i - reach : i])) and not _negates(token)
                else token
                for i, token in enumerate(tokens)
            ],
            "a negation that follows another is marked": lambda tokens, reach: _mark(
                tokens, reach, spare=False
            ),
        },
        right=[mark_by_position],
        wrong=[
            lambda tokens, reach: mark_by_position(tokens, reach + 1),
            lambda tokens, reach: mark_by_position(tokens, reach, endings=()),
        ],
        harmless={
            "marked, still_to_mark = ([], -1)": "a counter of 0 or less marks nothing, and a "
            "negation sets it anew",
        },
    ),
    Exercise(
        "group_copies",
        lambda cosines, threshold: _groups(cosines >= threshold),
        cases=[
            (np.array([[1, 0.1, 0.95], [0.1, 1, 0.2], [0.95, 0.2, 1]]), 0.9),
            (_cosines(3, (0, 1)), 0.4),
            (_cosines(3, (0, 1), (1, 2)), 0.4),
            (_cosines(5, (0, 4), (1, 2), (2, 3), (3, 4)), 0.4),
            (_cosines(3, (1, 2)), 0.5),
            (_cosines(2, (0, 1)), 0.9),
        ],
        hint="Start with every document in its own group. For each linked pair, give the lower "
        "of their two group numbers to every member of the other group.",
        mistakes={
            "only direct links are followed, not chains": lambda cosines, threshold: (
                cosines >= threshold
            ).argmax(axis=1),
            "a cosine equal to the threshold is a link too": lambda cosines, threshold: _groups(
                cosines > threshold
            ),
            "the groups are numbered in turn, not by their lowest row": lambda cosines, threshold: (
                _numbered_groups(cosines >= threshold)
            ),
        },
        right=[groups_by_powers],
        wrong=[
            groups_in_one_pass,
            lambda cosines, threshold: groups_by_powers(cosines, threshold + 1e-9),
        ],
    ),
]
