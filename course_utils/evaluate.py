"""Score word vectors: on analogies, against people's ratings, and for bias."""

import math
import tomllib
from collections.abc import Iterable
from itertools import combinations

import numpy as np
import pandas as pd
from gensim.models import KeyedVectors

from course_utils import progress, storage, vectors
from course_utils.errors import CourseError, require_count
from course_utils.matrices import row_dots, unit
from course_utils.similarity import cosine, top_k

PAIR_FILES = {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}
FEWEST_PAIRS = 3  # any two pairs have a rank correlation of 1 or -1
LONG_WORK = 100_000  # words from which the analogies take some seconds
SAMPLE = 10_000  # words that are searched first, to learn what score a contender needs
TRIES = 5  # gensim looks no further than this for a word that is not in the question
FEWEST_WORDS = 2  # one word is not a group
TIE = 1e-12  # sums this close are equal: they were only added up in another order
BATCH = 4096  # random splits drawn at a time


def analogy_questions() -> pd.DataFrame:
    """The questions of Mikolov et al. (2013): `a` is to `b` as `c` is to `answer`.

    >>> analogy_questions().head(1)
                        section       a       b        c answer
    0  capital-common-countries  Athens  Greece  Baghdad   Iraq
    """
    questions, section = [], ""
    for line in storage.in_gensim("questions-words.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(": "):
            section = line.removeprefix(": ").strip()
        else:
            questions.append([section, *line.split()])
    return pd.DataFrame(questions, columns=["section", "a", "b", "c", "answer"])


def analogies(
    kv: KeyedVectors, limit: int | None = None, ignore_case: bool | None = None
) -> pd.DataFrame:
    """For each section of the analogy questions: how many were `correct`, `asked` and `skipped`.

    The guess is the word nearest to b - a + c on unit vectors, other than those three, as in
    gensim's `evaluate_word_analogies`. A question with an unknown word is skipped. `limit` keeps
    only the first so many words. Unless `ignore_case` says otherwise, letter case must match
    when over 1% of the vocabulary has a capital, and is ignored when not.

    >>> kv = vectors.from_matrix(["boy", "girl", "king", "queen"], [[1, 0], [2, 1], [0, 1], [1, 3]])
    >>> analogies(kv).loc[["family"]]  # doctest: +NORMALIZE_WHITESPACE
             correct  asked  skipped
    section
    family         2      2      504
    """
    if limit is not None:
        require_count("limit", limit)
    questions = analogy_questions()
    rows, first_rows = _find_rows(kv, questions[["a", "b", "c", "answer"]], limit, ignore_case)
    asked = (rows >= 0).all(axis=1)
    correct = np.zeros(len(questions), dtype=bool)
    units = unit(kv.vectors[:limit])
    sections = [section.index for _, section in questions[asked].groupby("section")]
    for section in progress.track(sections, "Analogies") if len(units) > LONG_WORK else sections:
        correct[section] = _guess(units, rows[section, :3], first_rows) == rows[section, 3]
    counts = pd.DataFrame({"correct": correct, "asked": asked, "skipped": ~asked})
    return counts.groupby(questions["section"], sort=False).sum()


def _contenders(units: np.ndarray, given: np.ndarray, k: int) -> np.ndarray:
    """The rows that could be among the k best for some question of a section.

    A section reuses a few offsets b - a and a few words c. No word can score more than its best
    product with any offset plus its best with any c, and for most words even that is too little.
    """
    if len(units) <= SAMPLE:
        return np.arange(len(units))
    a, b, c = given.T
    sample = np.union1d(np.arange(SAMPLE), given)
    _, scores = top_k(targets := units[b] - units[a] + units[c], units[sample], k)
    scores *= np.linalg.norm(targets, axis=1, keepdims=True)  # from cosines to dot products
    to_beat = pd.Series(scores[:, -1]).groupby(c).min() - 1e-4  # the margin allows for rounding
    starts, ends = np.unique(given[:, :2], axis=0).T
    offsets, others = units[ends] - units[starts], units[to_beat.index]
    needed = to_beat.to_numpy()[:, None]
    is_contender = [
        (offsets @ block.T).max(axis=0) >= (needed - others @ block.T).min(axis=0)
        for block in np.array_split(units, len(units) // SAMPLE)
    ]
    return np.flatnonzero(np.concatenate(is_contender))


def _guess(units: np.ndarray, given: np.ndarray, first_rows: np.ndarray) -> np.ndarray:
    """For each row of `given` (the rows of a, b and c), the row of the best other word, or -1."""
    a, b, c = units[given.T]
    contenders = _contenders(units, given, TRIES + 3)
    nearest = contenders[top_k(b - a + c, units[contenders], k=TRIES + 3)[0]]

    def is_given(rows: np.ndarray) -> np.ndarray:
        return (rows[:, :, None] == given[:, None, :]).any(axis=2)

    tries = (~is_given(nearest)).cumsum(axis=1)
    candidates = first_rows[nearest]
    allowed = ~is_given(candidates) & (tries <= TRIES)
    best = candidates[np.arange(len(given)), allowed.argmax(axis=1)]
    return np.where(allowed.any(axis=1), best, -1)


def rated_pairs(name: str) -> pd.DataFrame:
    """Pairs of words with people's mean rating, from 0 to 10.

    `name` is "WordSim-353" (Finkelstein et al. 2002) or "SimLex-999" (Hill et al. 2015).

    >>> rated_pairs("SimLex-999").head(2)
       first       second  rating
    0    old          new    1.58
    1  smart  intelligent    9.20
    """
    if not isinstance(name, str) or name not in PAIR_FILES:
        raise CourseError(f"There is no set {name!r:.60}. Choose from {', '.join(PAIR_FILES)}.")
    columns = ["first", "second", "rating"]
    return pd.read_csv(storage.in_gensim(PAIR_FILES[name]), sep="\t", comment="#", names=columns)


def word_pairs(kv: KeyedVectors, ignore_case: bool | None = None) -> pd.DataFrame:
    """Spearman's rank correlation of cosines with people's ratings, on both sets of pairs.

    A pair with an unknown word is skipped. With fewer than three pairs left, or with the same
    cosine for all, the correlation is NaN. Letter case is treated as in `analogies`.

    >>> word_pairs(vectors.load("word2vec"))["spearman"].round(3).to_dict()
    {'WordSim-353': 0.694, 'SimLex-999': 0.443}
    """
    pairs = pd.concat({name: rated_pairs(name) for name in PAIR_FILES})
    rows, _ = _find_rows(kv, pairs[["first", "second"]], None, ignore_case)
    pairs["asked"] = asked = (rows >= 0).all(axis=1)
    first, second = (unit(kv.vectors[column]) for column in rows[asked].T)
    pairs.loc[asked, "cosine"] = row_dots(first, second)

    def score(some: pd.DataFrame) -> dict[str, float]:
        ranks = some[["rating", "cosine"]].corr("spearman", min_periods=FEWEST_PAIRS)
        count = some["asked"].sum()
        return {"spearman": ranks.iloc[0, 1], "asked": count, "skipped": len(some) - count}

    return pd.DataFrame([score(pairs.loc[name]) for name in PAIR_FILES], index=list(PAIR_FILES))


def _find_rows(
    kv: KeyedVectors, table: pd.DataFrame, limit: int | None, ignore_case: bool | None
) -> tuple[np.ndarray, np.ndarray]:
    """The row of each word in the table, or -1; and for each row, the row that stands for it.

    When case is ignored, "Paris" and "PARIS" are one word, and the earlier stands for both.
    """
    vectors.require_keyed(kv)
    words = [str(word) for word in kv.index_to_key]
    if ignore_case is None:
        ignore_case = sum(word != word.lower() for word in words) <= len(words) / 100
    spell = str.upper if ignore_case else str
    table = table.map(spell)
    wanted, first_rows = set(table.to_numpy().flat), np.arange(len(words[:limit]))
    row_of: dict[str, int] = {}
    for row, word in enumerate(map(spell, words[:limit])):
        if word in wanted:
            first_rows[row] = row_of.setdefault(word, row)
    return table.map(lambda word: row_of.get(word, -1)).to_numpy(), first_rows


def weat_lists(lower: bool = False) -> dict[str, dict[str, list[str]]]:
    """Four tests of Caliskan et al. (2017) by name, each with its lists `x`, `y`, `a` and `b`.

    `lower` puts the words in lower case, as GloVe needs. The credits are in data/weat.toml.

    >>> weat_lists()["maths and arts"]["y"][:3]
    ['poetry', 'art', 'dance']
    """
    path = storage.course_folder() / "data" / "weat.toml"
    spell = str.lower if lower else str
    return {
        name: {part: spell(test[part]).split() for part in "xyab"}
        for name, test in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def weat(
    kv: KeyedVectors,
    x: Iterable[str],
    y: Iterable[str],
    a: Iterable[str],
    b: Iterable[str],
    permutations: int = 100_000,
    seed: int = 0,
) -> pd.Series:
    """Do the words `x`, more than the words `y`, go with the words `a` rather than `b`?

    A word's association is its mean cosine with `a` minus its mean cosine with `b`. The result:

    - `effect_size`: the mean association of x minus that of y, over the standard deviation of
      them all (dividing by n - 1, as pandas does).
    - `p_value`: the share of the splits of those words, into groups of the same sizes, whose
      difference is at least as large (one-sided). The real split always counts.
    - `exact`: whether every split was tried. If there are more than `permutations`, that many
      are drawn at random, from `seed`.
    - `x_used` and so on: how many words of each list have a vector. Letter case must match.
    - `missing`: the words that have none, and were left out.

    >>> result = weat(vectors.load("word2vec"), **weat_lists()["career and family"])
    >>> round(result["effect_size"], 2), round(1 / result["p_value"]), result["missing"]
    (1.9, 6435, ['Kevin'])
    """
    vectors.require_keyed(kv)
    require_count("permutations", permutations)
    require_count("seed", seed, least=0)
    known, missing = {}, []
    for name, words in {"x": x, "y": y, "a": a, "b": b}.items():
        known[name], unknown = _sort_out(kv, name, words)
        missing += unknown
    if shared := [word for word in known["x"] if word in known["y"]]:
        raise CourseError(f"{shared[0]!r:.60} is in both x and y. Keep it in one of them.")

    targets = kv[known["x"] + known["y"]].astype(float)
    to_a, to_b = (cosine(targets, kv[known[name]].astype(float)) for name in "ab")
    scores, size = to_a.mean(axis=1) - to_b.mean(axis=1), len(known["x"])
    if scores.std() < TIE:
        raise CourseError("Every word of x and y has the same association. Do a and b differ?")
    p_value, exact = _p_value(scores, size, permutations, seed)
    effect_size = float((scores[:size].mean() - scores[size:].mean()) / scores.std(ddof=1))
    result = {"effect_size": effect_size, "p_value": p_value, "exact": exact}
    used = {f"{name}_used": len(words) for name, words in known.items()}
    return pd.Series({**result, **used, "missing": list(dict.fromkeys(missing))})


def _sort_out(kv: KeyedVectors, name: str, words: Iterable[str]) -> tuple[list[str], list[str]]:
    """The known and the unknown words of a list, each once."""
    listed = list(words) if isinstance(words, Iterable) else [words]
    if isinstance(words, str) or not all(isinstance(word, str) for word in listed):
        raise CourseError(f"{name} must be a list of words, not {words!r:.60}.")
    known = [word for word in dict.fromkeys(listed) if word in kv.key_to_index]
    unknown = [word for word in dict.fromkeys(listed) if word not in kv.key_to_index]
    if len(known) < FEWEST_WORDS:
        advice = f"Check the spelling and letter case of {unknown!r:.200}." if unknown else ""
        raise CourseError(
            f"{name} needs at least {FEWEST_WORDS} different words that have vectors, "
            f"and has {len(known)}. {advice or 'Add more words.'}"
        )
    return known, unknown


def _p_value(scores: np.ndarray, size: int, permutations: int, seed: int) -> tuple[float, bool]:
    """How often `size` of the scores add up to as much as the first `size`; and if that is exact.

    The total is fixed, so the first group's sum puts the splits in the same order as the
    difference of the means does.
    """
    if size > len(scores) / 2:  # the same question about the smaller group is less work
        scores, size = -scores[::-1], len(scores) - size
    to_reach = scores[:size].sum() - TIE
    if math.comb(len(scores), size) <= permutations:
        sums = np.fromiter(map(sum, combinations(scores.tolist(), size)), float)
        return float(np.mean(sums >= to_reach)), True
    rng, reached = np.random.default_rng(seed), 0
    for done in range(0, permutations, BATCH):
        sums = _random_sums(scores, size, min(BATCH, permutations - done), rng)
        reached += int(np.sum(sums >= to_reach))
    return (reached + 1) / (permutations + 1), False


def _random_sums(scores: np.ndarray, size: int, count: int, rng: np.random.Generator) -> np.ndarray:
    """The sums of `count` random groups of `size` scores, all drawn at once and with no shuffle.

    Each score joins a group with the chance (places left in it) / (scores left), which makes
    every group equally likely.
    """
    sums, places = np.zeros(count), np.full(count, float(size))
    for left, score in zip(range(len(scores), 0, -1), scores):
        joins = rng.random(count) * left < places
        sums += joins * score
        places -= joins
    return sums
