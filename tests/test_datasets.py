"""The real data is what the lessons say it is."""

import pandas as pd

from course_utils import datasets
from course_utils.imdb import block_split


def test_no_test_review_is_in_training():
    reviews = datasets.load_imdb()
    train, test = (set(reviews["text"][reviews["split"] == name]) for name in ("train", "test"))
    assert not train & test and len(train) > 19_800


def test_the_block_split_takes_the_end_of_each_label():
    texts = list("abcdejghij")
    table = block_split(pd.DataFrame({"text": texts, "label": [0] * 5 + [1] * 5}))
    assert table.groupby("split")["text"].sum().to_dict() == {"test": "ej", "train": "abcdghi"}


def test_reuters_has_the_same_52_topics_on_both_sides():
    stories = datasets.load_reuters()
    topics = stories.groupby("split")["label"].agg(set)
    assert topics["train"] == topics["test"] and len(topics["test"]) == 52
    assert not stories["text"].str.contains("&lt;").any()
