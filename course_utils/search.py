"""A search index of your own texts, by words (BM25) and by meaning, which is kept in a folder."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from course_utils import index_files, minilm, progress, runtime, tables, text
from course_utils.errors import CourseError, require_count

CHUNK = 600  # characters in a passage, about 100 words
K1, B = 1.5, 0.75  # BM25's usual settings
MEANING = 0.8  # the embeddings' share of the default score; docs/search.md says why
BATCH = 512  # passages that are encoded between two saves
_SENTENCE = re.compile(
    r".{1,200}?(?:[.!?…؟।][\"'”’)]*\s+|[。！？]+[”」]?|\n+|\Z)|.{1,200}\s|.{1,100}", re.S
)


@dataclass
class Index:
    """`passages` is a table, with a row of `vectors` for each. `model` names their encoder."""

    model: str
    passages: pd.DataFrame = field(repr=False)
    vectors: np.ndarray = field(repr=False)
    terms: dict[str, int] = field(repr=False)
    weights: sparse.csr_array = field(repr=False)  # BM25: a row for each term

    def query(self, text: str, k: int = 5, by: str = "both") -> pd.DataFrame:
        """The k best passages, best first: `passage`, `score` and the corpus's other columns.

        `by` is "words" for BM25, "meaning" for the cosine, or "both" for a weighted mean of the
        two, each standardised to a mean of 0 and a standard deviation of 1.
        """
        require_count("k", k)
        scores = self.scores(text, by)
        best = np.argsort(-scores, kind="stable")[:k]
        best = best[scores[best] > 0] if by == "words" else best
        found = self.passages.iloc[best].reset_index(drop=True)
        found.insert(1, "score", scores[best].astype(float))
        return found

    def scores(self, query: str, by: str = "both") -> np.ndarray:
        """The score of every passage."""
        if not isinstance(query, str) or not query.strip():
            raise CourseError("Type something to search for.")
        if by == "words":
            return _word_scores(query, self.terms, self.weights)
        if by == "meaning":
            return self.vectors @ _embed([query], self.model)[0]
        if by != "both":
            raise CourseError(f'by must be "words", "meaning" or "both", not {by!r}.')
        words, meaning = (self.scores(query, way) for way in ("words", "meaning"))
        return (1 - MEANING) * standardise(words) + MEANING * standardise(meaning)


def standardise(scores: np.ndarray) -> np.ndarray:
    """Each score's distance from the mean, in standard deviations."""
    return (scores - scores.mean()) / (scores.std() or 1)


def build(corpus: pd.DataFrame, folder: str | Path, model: str | Path | None = None) -> Index:
    """Index every passage of a table's `text` column, and save the index in `folder`.

    Without a `model`, `choose_model` picks one. Building again encodes only the passages that are
    new, and forgets those that are gone. Until it is complete, the last index stays as it was.
    """
    if not isinstance(corpus, pd.DataFrame) or list(corpus.columns).count("text") != 1:
        raise CourseError('Expected a table with a "text" column, as datasets.read_corpus gives.')
    if not all(isinstance(value, str) for value in corpus["text"]):
        raise CourseError(
            'Some texts are missing, or not strings. Try corpus.dropna(subset="text").'
        )
    chunked = (
        pd.Series([chunks(value) for value in corpus["text"]], dtype=object).explode().dropna()
    )
    if chunked.empty:
        raise CourseError("The corpus holds no texts.")
    passages = corpus.drop(columns="text").iloc[chunked.index].reset_index(drop=True)
    passages.columns = pd.Index(tables.unique(["passage", "score", *passages.columns])[2:])
    passages.insert(0, "passage", chunked.astype(str).array)

    with index_files.building(folder) as home:
        model = runtime.full_name(model or choose_model(passages["passage"]))
        print(
            f"Indexing {len(passages):,} passages of {len(corpus):,} texts with the {model} model."
        )
        digest = runtime.load(model).settings["digest"]
        keys = [hashlib.sha256((digest + p).encode()).hexdigest()[:32] for p in passages["passage"]]
        known = index_files.known_vectors(home)
        new = list(
            {key: p for key, p in zip(keys, passages["passage"]) if key not in known}.items()
        )
        for start in progress.track(range(0, len(new), BATCH), "Encoding"):
            names, some = zip(*new[start : start + BATCH])
            rows = _embed(some, model)
            index_files.keep_vectors(home, names, rows)
            known.update(zip(names, rows))
        vectors = np.array([known[key] for key in keys])
        del known
        terms, weights = bm25(map(text.terms, passages["passage"]))
        about = {"model": model, "digest": digest}
        index_files.save(home, about, passages, keys, vectors, terms, weights)
    return load(folder)


def load(folder: str | Path) -> Index:
    """Open an index that `build` has saved."""
    about, *parts = index_files.read(folder)
    if runtime.load(about["model"]).settings["digest"] != about["digest"]:
        raise CourseError(f"The model {about['model']} has changed. Build the index again.")
    tables.use_in_notebook()
    return Index(about["model"], *parts)


def chunks(document: str) -> list[str]:
    """A text as passages of about equal size, cut at the ends of sentences where it has them.

    >>> [len(passage) for passage in chunks("This sentence has thirty-two letters. " * 20)]
    [379, 379]
    """
    sentences = _SENTENCE.findall(document)
    sizes = np.array([text.size(sentence) for sentence in sentences])
    if not sentences:
        return []
    # Each sentence goes to the passage in which its middle lies.
    homes = (sizes.cumsum() - sizes / 2) * np.ceil(sizes.sum() / CHUNK) // sizes.sum()
    ends = [0, *np.flatnonzero(np.diff(homes)) + 1, len(sentences)]
    return list(filter(None, ("".join(sentences[a:b]).strip() for a, b in zip(ends, ends[1:]))))


def choose_model(texts: Iterable[str]) -> str:
    """The English model if it knows most of the words, in nearly all texts. Or else the other.

    >>> choose_model(["Too expensive", "Fine"]), choose_model(["Termin beim Zahnarzt"])
    ('english', 'multilingual')
    """
    texts, whole = list(texts), set(minilm.vocabulary())
    if any(map(text.is_other_script, texts)):
        return "multilingual"
    sample = [text.tokenize(value) for value in texts[:: len(texts) // 5000 | 1]]
    known = np.array([sum(word in whole for word in words if word.isalpha()) for words in sample])
    unknown = np.array([sum(map(str.isalpha, words)) for words in sample]) - known
    # English texts have about 90% of their words in its vocabulary, and others under half.
    is_foreign = unknown > np.maximum(4, [len(words) / 2 for words in sample])
    is_english = unknown.sum() <= 0.3 * (known + unknown).sum() and is_foreign.mean() <= 0.02
    return "english" if is_english else "multilingual"


def bm25(documents: Iterable[list[str]]) -> tuple[dict[str, int], sparse.csr_array]:
    """Each term's row, and a matrix of its BM25 weight in each document (lesson 16)."""
    terms: dict[str, int] = {}
    ids = [np.array([terms.setdefault(t, len(terms)) for t in d], np.int32) for d in documents]
    lengths = np.array(list(map(len, ids)))
    places = np.concatenate(ids), np.repeat(np.arange(len(ids), dtype=np.int32), lengths)
    counts = sparse.csr_array((np.ones(lengths.sum(), np.float32), places), (len(terms), len(ids)))
    having = np.diff(counts.indptr)  # for each term, the documents that have it
    idf = np.log(1 + (len(ids) - having + 0.5) / (having + 0.5)).astype(np.float32)
    damping = (K1 * (1 - B + B * lengths / (lengths.mean() or 1))).astype(np.float32)
    counts.data *= np.repeat(idf, having) * (K1 + 1) / (counts.data + damping[counts.indices])
    return terms, counts


def bm25_scores(queries: Iterable[str], texts: Iterable[str]) -> np.ndarray:
    """The BM25 score of every text for every query, with a row for each query."""
    terms, weights = bm25(map(text.terms, texts))
    return np.array([_word_scores(query, terms, weights) for query in queries])


def fuse(*searches: np.ndarray) -> np.ndarray:
    """Reciprocal rank fusion (lesson 21) of several searches' scores for the same texts.

    >>> (1000 * fuse(np.array([9, 5, 1]), np.array([0.1, 0.3, 0.2]))).round(1)
    array([32.3, 32.5, 32. ])
    """
    ranks = [1 + np.argsort(np.argsort(-scores, kind="stable")) for scores in searches]
    return np.sum([1 / (60 + rank) for rank in ranks], axis=0)


def _word_scores(query: str, terms: dict[str, int], weights: sparse.csr_array) -> np.ndarray:
    return weights[[terms[term] for term in text.terms(query) if term in terms]].sum(axis=0)


def _embed(texts: Iterable[str], model: str) -> np.ndarray:
    token = progress.hidden.set(True)
    try:
        rows = minilm.encode(texts, model=model)
    finally:
        progress.hidden.reset(token)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)
