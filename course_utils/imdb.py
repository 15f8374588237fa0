"""The IMDB reviews: the course's split, and the full data as Stanford and Kaggle publish it."""

from pathlib import Path

import numpy as np
import pandas as pd

from course_utils import corpus
from course_utils.errors import CourseError

STANFORD = {"train/neg": 0, "train/pos": 1, "test/neg": 0, "test/pos": 1, "train/unsup": -1}


def block_split(reviews: pd.DataFrame) -> pd.DataFrame:
    """Mark the last fifth of each label as `test`, and drop its duplicates from `train`.

    Within a label the rows run film by film, so a block keeps a film's like-minded reviews on
    one side, where a random split would scatter them over both.
    """
    by_label = reviews.groupby("label")
    is_test = by_label.cumcount(ascending=False) < by_label["label"].transform("size") // 5
    return without_leaks(reviews.assign(split=np.where(is_test, "test", "train")))


def without_leaks(reviews: pd.DataFrame) -> pd.DataFrame:
    """Drop the reviews that are not in `test` but have the same text as one that is."""
    is_test = reviews["split"] == "test"
    leaked = ~is_test & reviews["text"].isin(set(reviews["text"][is_test]))
    return reviews[~leaked].reset_index(drop=True)


def read_full(path: Path) -> pd.DataFrame:
    """Stanford's aclImdb folder, or Kaggle's TSV files, in the form of `load_imdb()`."""
    folder = path if path.is_dir() else path.parent
    for root in (folder, folder / "aclImdb"):
        if (root / "train" / "pos").is_dir() and (root / "test" / "pos").is_dir():
            return _stanford(root)
    if labelled := next(folder.glob("labeledTrainData.tsv*"), None):
        return _kaggle(labelled, next(folder.glob("unlabeledTrainData.tsv*"), None))
    raise CourseError(
        f"{folder} holds neither Stanford's aclImdb (unpacked, with train/pos and test/pos) nor "
        "Kaggle's labeledTrainData.tsv. For other texts, use datasets.read_corpus."
    )


def _stanford(root: Path) -> pd.DataFrame:
    parts = []
    for part, label in STANFORD.items():
        if (root / part).is_dir():
            texts = corpus.read(root / part, "text", False, "utf-8")[["text"]]
            split = "unlabelled" if label < 0 else part.partition("/")[0]
            parts.append(texts.assign(label=label, split=split))
    return without_leaks(pd.concat(parts, ignore_index=True))


def _kaggle(labelled: Path, unlabelled: Path | None) -> pd.DataFrame:
    reviews = corpus.read(labelled, "review", "sentiment", "utf-8")
    ids = reviews.get("id", pd.Series("", reviews.index)).str.extract(r"^(\d+)_", expand=False)
    if ids.isna().any() or not reviews["label"].isin(["0", "1"]).all():
        raise CourseError(
            f"{labelled} is not Kaggle's: it needs ids like 5814_8, and labels 0 or 1."
        )
    # Kaggle shuffled the rows, but the ids still count them in Stanford's film-by-film order.
    reviews = reviews.assign(label=reviews["label"].astype(int), id=ids.astype(int))
    parts = [block_split(reviews.sort_values(["label", "id"])[["text", "label"]])]
    if unlabelled:
        texts = corpus.read(unlabelled, "review", False, "utf-8")[["text"]]
        parts.append(texts.assign(label=-1, split="unlabelled"))
    return without_leaks(pd.concat(parts, ignore_index=True))
