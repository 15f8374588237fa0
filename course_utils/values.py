"""Compare and describe the values that go into and come out of a learner's function."""

import numbers
from collections.abc import Mapping, Set
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors
from scipy import sparse


def plain(value: Any) -> Any:
    """The value as Python's own numbers, lists and dicts, so that its container does not matter."""
    if sparse.issparse(value):
        value = value.toarray()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return set(value)
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    return np.asarray(value).tolist() if hasattr(type(value), "__array__") else value


def same(actual: Any, expected: Any, tolerance: float = 1e-4) -> bool:
    """Whether two answers are equal, but for rounding and for the kind of container.

    >>> same(np.array([0.1 + 0.2, 1]), (0.3, 1)), same([[0.3, 1]], [0.3, 1])
    (True, False)
    """
    if isinstance(actual, pd.Series) and isinstance(expected, Mapping):
        actual = actual.to_dict()
    return _same(plain(actual), plain(expected), tolerance)


def _same(actual: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            return False
        return all(_same(actual[key], expected[key], tolerance) for key in expected)
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(actual) != len(expected):
            return False
        return all(_same(a, e, tolerance) for a, e in zip(actual, expected))
    if isinstance(expected, float) and isinstance(actual, numbers.Real):
        return bool(np.isclose(float(actual), expected, tolerance, tolerance, equal_nan=True))
    if isinstance(expected, int) and isinstance(actual, float):
        return abs(actual - expected) <= tolerance
    return bool(actual == expected)


def is_rounded(actual: Any, expected: Any) -> bool:
    """Whether the answer is the expected one, rounded to one, two or three decimal places."""

    def rounded(value: Any, places: int) -> Any:
        if isinstance(value, dict):
            return {key: rounded(item, places) for key, item in value.items()}
        if isinstance(value, list):
            return [rounded(item, places) for item in value]
        return round(value, places) if isinstance(value, float) else value

    return any(same(actual, rounded(plain(expected), places), 1e-6) for places in (1, 2, 3))


def leaves(value: Any) -> list[list[Any]]:
    """The bare numbers and strings in a value. A dict can be read with its keys, or without.

    >>> leaves({"a": np.array([[1], [2]])})
    [[1, 2], ['a', 1, 2], ['a']]
    """
    value = plain(value)
    if isinstance(value, dict):
        return [leaves(list(part))[0] for part in (value.values(), value.items(), value)]
    if isinstance(value, list | set):
        items = sorted(value) if isinstance(value, set) else value
        return [[leaf for item in items for leaf in leaves(item)[0]]]
    with suppress(ValueError, TypeError):
        return [[float(value) if isinstance(value, str) else value]]
    return [[value]]


def kind(value: Any) -> str:
    """What sort of value this is, in words.

    >>> kind(np.ones((2, 1))), kind(0.5), kind({})
    ('a list or array of shape (2, 1)', 'a number', 'a dict')
    """
    value = plain(value)
    if isinstance(value, list):
        return f"a list or array of shape {np.array(value, object).shape}"
    names = {int: "number", float: "number", str: "string"}
    return f"a {names.get(type(value), type(value).__name__)}"


def describe(value: Any) -> str:
    """A short, stable way to write the value.

    >>> describe({"a": np.array([1 / 3, 2])})
    "{'a': [0.33333, 2]}"
    >>> describe({("new", "york")})
    "{('new', 'york')}"
    """
    if isinstance(value, KeyedVectors):
        if value.vectors.size > 40:
            return f"<KeyedVectors of {len(value):,} words>"
        return f"<KeyedVectors {describe(dict(zip(value.index_to_key, value.vectors)))}>"
    if isinstance(value, pd.DataFrame):
        return f"<DataFrame {describe(value.head(8).to_dict('list'))}>"
    if isinstance(shape := getattr(value, "shape", ()), tuple) and np.prod(shape) > 60:
        return f"<array of shape {shape}>"
    if isinstance(value, tuple):
        return f"({describe(list(value))[1:].removesuffix(']')})"
    value = value if isinstance(value, list) else plain(value)
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{key!r}: {describe(item)}" for key, item in value.items()) + "}"
    elif isinstance(value, set) and value:
        members = (repr(item) if isinstance(item, tuple) else describe(item) for item in value)
        text = "{" + ", ".join(sorted(members)) + "}"
    elif isinstance(value, list):
        text = "[" + ", ".join(map(describe, value[:100])) + "]"
    elif isinstance(value, float):
        text = f"{value:.5g}"
    else:
        text = getattr(value, "__name__", None) or repr(value)
    return text if len(text) <= 400 else f"{text[:400]} ..."
