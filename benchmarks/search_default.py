"""Choose `search.MEANING` on validation queries, then score it on others.

Usage: python -m benchmarks.search_default
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from course_utils import datasets, search

SHARES = np.arange(11) / 10


def tasks() -> Iterator[tuple[str, pd.DataFrame]]:
    """Tables of `query` and `text`. A right passage is of that text, and has any `answer`."""
    boolq = datasets.load_boolq().query("split != 'train'")
    yield "BoolQ", pd.DataFrame({"query": boolq["question"], "text": boolq["passage"]})

    plots = datasets.load_narrativeqa().rename(columns={"question": "query"})
    plots["answer"] = plots["answers"].map(lambda answers: answers[0].lower().strip(" ."))
    yield "NarrativeQA", plots[[a in t.lower() for a, t in zip(plots["answer"], plots["text"])]]

    news = datasets.load_reuters().query("split == 'test'")["text"].str.partition("\n")
    news = pd.DataFrame({"query": news[0], "text": news[2]})
    yield "Reuters headlines", news[news["text"].str.len() > 200]


def reciprocal_ranks(task: pd.DataFrame, folder: Path) -> pd.DataFrame:
    """For each of 1,000 queries and each share: 1 / the rank of the first right passage."""
    task = task.assign(number=pd.factorize(task["text"])[0])
    index = search.build(task[["text", "number"]].drop_duplicates(), folder, "english")
    passages, rows = index.passages["passage"].str.lower(), []
    for _, row in task.sample(1000, random_state=0).iterrows():
        is_right = index.passages["number"] == row["number"]
        is_right = (is_right & passages.str.contains(row.get("answer", ""), regex=False)).to_numpy()
        words, meaning = (
            search.standardise(index.scores(row["query"], by)) for by in ("words", "meaning")
        )
        mixes = np.outer(1 - SHARES, words) + np.outer(SHARES, meaning)
        best = mixes.max(axis=1, keepdims=True, where=is_right, initial=-np.inf)
        rows.append(1 / (1 + (mixes[:, ~is_right] >= best).sum(axis=1)))
    return pd.DataFrame(rows, columns=SHARES)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        ranks = {name: reciprocal_ranks(task, Path(folder, name)) for name, task in tasks()}
    validation = pd.DataFrame({name: table[:500].mean() for name, table in ranks.items()})
    chosen = validation.mean(axis=1).idxmax()
    print(f"MRR on 500 validation queries each, by the embeddings' share\n{validation.round(3)}")
    print(f"The best share is {chosen}, and the default is {search.MEANING}. On 500 other queries:")
    for name, table in ranks.items():
        test = table[500:][[0, 1, chosen]]
        print(
            name,
            *(f"{share}: {v.mean():.2f} ± {1.96 * v.sem():.2f}" for share, v in test.items()),
            sep=" | ",
        )


if __name__ == "__main__":
    main()
