"""Texts, as pandas DataFrames: the course's data sets, and your own."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from course_utils import corpus, fetch, files, imdb, storage, tables


def load_imdb(path: str | Path | None = None) -> pd.DataFrame:
    """Film reviews (Maas et al. 2011): `text`, `label` (1 for positive, 0 for negative), `split`.

    `split` is "train" or "test". Within a split and a label, the rows run film by film.

    With `path`, read the full data instead: Stanford's aclImdb folder, with its official split,
    or a folder with Kaggle's TSV files. Reviews without a rating have the split "unlabelled"
    and the label -1.

    >>> load_imdb().query("split == 'test'")["label"].value_counts().to_dict()
    {0: 2500, 1: 2500}
    """
    tables.use_in_notebook()
    return _table("imdb", "imdb") if path is None else imdb.read_full(files.existing(path))


def load_rotten_tomatoes() -> pd.DataFrame:
    """Sentences from film reviews (Pang and Lee 2005): `text`, and `label` (1 for positive).

    >>> load_rotten_tomatoes().shape
    (8530, 2)
    """
    return _table("imdb", "rotten_tomatoes")


def load_reuters() -> pd.DataFrame:
    """News stories from 1987 (Reuters-21578): `text`, `label` (the topic) and `split`.

    These are the stories with exactly one topic, in the topics that have both training and test
    stories. The first line of a text is its headline.

    >>> load_reuters()["split"].value_counts().to_dict()
    {'train': 6560, 'test': 2569}
    """
    return _table("reuters", "reuters")


def load_lee() -> tuple[list[str], pd.DataFrame, list[str]]:
    """News stories that people rated for similarity (Lee, Pincombe and Welsh 2005).

    The result is the 50 rated texts, their 1,225 pairs, and 300 unrated background texts to fit
    a method on. In a pair, `first` and `second` are places in the list of rated texts. `rating`
    is the mean of the raters' scores of 1 to 5, divided by 5, so it runs from 0.2 to 1.

    >>> texts, pairs, background = load_lee()
    >>> len(texts), len(pairs), len(background)
    (50, 1225, 300)
    >>> pairs.head(2)
       first  second  rating
    0      0       1    0.30
    1      0       2    0.24
    """

    def lines(name: str) -> list[str]:
        content = storage.in_gensim(name).read_text(encoding="latin-1")
        return [line.strip() for line in content.splitlines()]

    tables.use_in_notebook()
    texts = lines("lee.cor")
    ratings = np.loadtxt(lines("similarities0-1.txt"))  # filled in above the diagonal only
    first, second = np.triu_indices(len(texts), k=1)
    pairs = pd.DataFrame({"first": first, "second": second, "rating": ratings[first, second]})
    return texts, pairs, lines("lee_background.cor")


def load_questions() -> pd.DataFrame:
    """Questions (Li and Roth 2002): `text`, `label` (one of six types of answer) and `split`.

    A training question that occurs again, in either split, is left out.

    >>> load_questions()["split"].value_counts().to_dict()
    {'train': 5369, 'test': 500}
    """
    return _table("questions", "questions")


def load_boolq() -> pd.DataFrame:
    """Real search queries (Clark et al. 2019): `question`, its `passage`, `title` and `split`.

    The passage is from the Wikipedia article with that title, and answers the question. BoolQ's
    development set is divided by article into "validation" and "test". None of their questions
    or passages is in "train".

    >>> load_boolq()["split"].value_counts().to_dict()
    {'train': 10679, 'test': 2162, 'validation': 1108}
    """
    return _table("qa", "boolq")


def load_narrativeqa() -> pd.DataFrame:
    """Questions about 101 books and films (Kočiský et al. 2018), written and answered by people.

    A row has a `question`, two `answers`, the number of its `story`, and that story's summary
    from Wikipedia as `text`. Some of the stories are violent.

    >>> load_narrativeqa().shape
    (3000, 4)
    """
    return _table("qa", "narrativeqa")


def load_declaration() -> pd.DataFrame:
    """The Universal Declaration of Human Rights: `language` (12), `article` (1 to 30) and `text`.

    >>> load_declaration().query("language == 'English' and article == 3")["text"].item()
    'Everyone has the right to life, liberty and the security of person.'
    """
    return _table("declaration", "declaration")


def example_documents(folder: str | Path) -> Path:
    """Put 36 PDFs, Word files and notes in a folder. Their text is BoolQ's, from Wikipedia."""
    source, folder = fetch.locate("qa") / "documents", Path(folder).expanduser()
    for path in source.glob("*/*"):
        if not (copy := folder / path.relative_to(source)).exists():
            with storage.replacing(copy) as partial:
                partial.write_bytes(path.read_bytes())
    return folder


def read_corpus(
    path: str | Path,
    text: str | None = None,
    label: str | Literal[False] | None = None,
    encoding: str | None = None,
    header: int | Literal[False] | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Your own texts: `text`, `label` if there is one, the other columns, and each row's source.

    `path` is a table (CSV, TSV, xlsx, JSON or Parquet), a text file with one text on each line,
    a document (PDF, Word, HTML or Markdown), or a folder of documents with subfolders as labels.
    The source is the `line`, or the `file` and any `page`. Labels are strings.

    Where the file leaves a doubt, the error shows the call that settles it. `text` and `label`
    name columns, `header` is the header's line, counted from 1, and `sheet` names a sheet.
    `label=False` and `header=False` say that there is none. What is left out is reported.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "films.csv").write_text("Review;Sentiment\\nWarm, and funny.;pos")
    ...     read_corpus(Path(folder, "films.csv"))
                   text label  line
    0  Warm, and funny.   pos     2
    """
    tables.use_in_notebook()
    return corpus.read(files.existing(path), text, label, encoding, header, sheet)


def _table(data_set: str, name: str) -> pd.DataFrame:
    tables.use_in_notebook()  # texts are about to be shown, and a $ in them is not a formula
    folder = fetch.locate(data_set)
    try:
        return pd.read_parquet(folder / f"{name}.parquet")
    except (OSError, ValueError) as error:
        raise storage.damaged(folder) from error
