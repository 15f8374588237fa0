"""The word tests give gensim's answers, and GloVe's published scores."""

import numpy as np
import pandas as pd
import pytest
from gensim.test.utils import datapath

from course_utils import evaluate, vectors
from course_utils.errors import CourseError

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def cased():
    """A small part of word2vec, shuffled, with test words in every letter case that it has."""
    kv, rng = vectors.load("word2vec"), np.random.default_rng(0)
    asked = np.unique(evaluate.analogy_questions().iloc[:, 1:])
    rated = [evaluate.rated_pairs(name).iloc[:, :2] for name in ("WordSim-353", "SimLex-999")]
    chosen = [*rng.choice(asked, 600), *rng.choice(np.unique(pd.concat(rated)), 600)]
    wanted = {word.lower() for word in chosen}
    words = rng.permutation([word for word in kv.index_to_key if word.lower() in wanted]).tolist()
    return vectors.from_matrix(words, kv[words] * rng.uniform(0.2, 5, (len(words), 1)))


def by_gensim(kv, limit, ignore_case):
    _, sections = kv.evaluate_word_analogies(
        datapath("questions-words.txt"), limit or len(kv), case_insensitive=ignore_case
    )
    return {
        part["section"]: [len(part["correct"]), len(part["correct"]) + len(part["incorrect"])]
        for part in sections[:-1]
    }


def counts(table):
    return dict(zip(table.index, table[["correct", "asked"]].to_numpy().tolist()))


@pytest.mark.parametrize("limit", [None, 900])
@pytest.mark.parametrize("ignore_case", [False, True])
def test_analogies_agree_with_gensim(cased, limit, ignore_case):
    table = evaluate.analogies(cased, limit, ignore_case)
    assert list(counts(table).items()) == list(by_gensim(cased, limit, ignore_case).items())
    assert 0 < table["correct"].sum() < table["asked"].sum()
    assert table["asked"].sum() + table["skipped"].sum() == 19_544
    assert all(dtype.kind == "i" for dtype in table.dtypes)


@pytest.mark.parametrize("ignore_case", [False, True])
def test_dismissing_hopeless_words_changes_no_answer(cased, ignore_case, monkeypatch):
    monkeypatch.setattr("course_utils.evaluate.SAMPLE", 100)
    table = evaluate.analogies(cased, ignore_case=ignore_case)
    assert counts(table) == by_gensim(cased, None, ignore_case)


@pytest.mark.parametrize(("copies", "correct"), [(4, 2), (5, 1)])
def test_other_spellings_of_the_question_use_up_the_five_tries(copies, correct):
    """Two questions are asked. The one that ends in "girl" is not crowded, and is always right."""
    spellings = ["King", "KING", "kinG", "kIng", "kiNg"][:copies]
    matrix = [[1, 0, 0], [1, 0.1, 0], [0, 0, 1], [0, 1, 1]] + [[0, 0, 1]] * copies
    kv = vectors.from_matrix(["boy", "girl", "king", "queen", *spellings], matrix)
    ours = counts(evaluate.analogies(kv, ignore_case=True))
    assert ours == by_gensim(kv, None, True)
    assert ours["family"] == [correct, 2]


@pytest.mark.parametrize("ignore_case", [False, True])
def test_word_pairs_agree_with_gensim(cased, ignore_case):
    table = evaluate.word_pairs(cased, ignore_case)
    for name, file in {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}.items():
        _, rank, unknown = cased.evaluate_word_pairs(datapath(file), case_insensitive=ignore_case)
        spearman, asked, skipped = table.loc[name]
        assert spearman == pytest.approx(rank.statistic, abs=1e-4)
        assert asked + skipped == int(name[-3:])
        assert 100 * skipped / (asked + skipped) == pytest.approx(unknown)


@pytest.mark.parametrize(("capitals", "asked"), [(0, 2), (1, 2), (2, 0)])
def test_case_must_match_when_over_one_percent_have_a_capital(capitals, asked):
    others = [f"W{i}" if i < capitals else f"w{i}" for i in range(96)]
    kv = vectors.from_matrix(["athens", "greece", "paris", "france", *others], np.eye(100))
    assert evaluate.analogies(kv).loc["capital-common-countries", "asked"] == asked


@pytest.mark.parametrize(
    ("words", "matrix", "asked"),
    [
        ([], np.empty((0, 2)), 0),
        (["zzz"], [[1, 0]], 0),
        (["old", "new", "smart", "intelligent"], [[1, 0], [1, 1], [1, 2], [1, 2]], 2),
        (["old", "new", "smart", "intelligent", "hard", "difficult"], np.zeros((6, 2)), 3),
    ],
)
def test_too_little_to_score_gives_nan_and_no_warning(words, matrix, asked):
    kv = vectors.from_matrix(words, matrix)
    table = evaluate.word_pairs(kv)
    assert table["spearman"].isna().all()
    assert table.loc["SimLex-999", "asked"] == asked
    assert evaluate.analogies(kv).sum().tolist() == [0, 0, 19_544]


def test_bad_input_is_explained(cased):
    with pytest.raises(CourseError, match="WordSim-353, SimLex-999"):
        evaluate.rated_pairs("simlex")
    with pytest.raises(CourseError, match="limit must be"):
        evaluate.analogies(cased, limit=0)
    for score in (evaluate.analogies, evaluate.word_pairs):
        with pytest.raises(CourseError, match="model.wv"):
            score(cased.vectors)


def test_glove_gets_its_published_scores():
    """The figures are those of GluonNLP's word_embedding_evaluation_results.csv for 6B 50d."""
    glove = vectors.load("glove-50")
    total = evaluate.analogies(glove).sum()
    assert total["asked"] == 19_544
    assert round(100 * total["correct"] / total["asked"], 1) == 46.2
    assert round(evaluate.word_pairs(glove).loc["SimLex-999", "spearman"], 3) == 0.265
