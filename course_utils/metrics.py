"""Score answers, and say whether one method really beats another."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from course_utils import text


def has_answer(passage: str, answers: Iterable[str]) -> bool:
    """Whether a text holds one of the answers, word for word, but for case and "a" or "the".

    >>> has_answer("He left for Rome.", ["In Paris", "ROME"]), has_answer("Romeo left.", ["Rome"])
    (True, False)
    """

    def words(string: str) -> str:
        tokens = (token.removesuffix("'s") for token in text.tokenize(string))
        return " ".join(token for token in tokens if token not in ("a", "an", "the"))

    padded = f" {words(passage)} "
    return any(f" {answer} " in padded for answer in map(words, answers) if answer)


def margin(values: Any) -> Any:
    """The 95% margin of error of a mean: 1.96 standard errors. A table gives one for each column.

    >>> round(margin([1, 0, 1, 1] * 25), 3)
    0.085
    """
    if isinstance(values, pd.DataFrame):
        return values.apply(margin)
    values = pd.Series(values, dtype=float)
    return float(1.96 * values.std() / values.count() ** 0.5)


def compare(scores: pd.DataFrame, baseline: str, name: str = "score") -> pd.DataFrame:
    """Each method's mean score, its gain over the baseline, and that gain's margin of error.

    `scores` has a column for each method, and a row for each test example. The gains are taken
    example by example (a paired comparison), so an example that is hard for all adds no doubt.

    >>> compare(pd.DataFrame({"old": [1, 0, 0, 1], "new": [1, 1, 0, 1]}), "old", "accuracy")
         accuracy  gain  margin of error
    old      0.50  0.00             0.00
    new      0.75  0.25             0.49
    """
    scores = scores.astype(float)
    gains = scores.sub(scores[baseline], axis=0)
    return pd.DataFrame(
        {name: scores.mean(), "gain": gains.mean(), "margin of error": margin(gains)}
    )
