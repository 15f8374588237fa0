"""Turn the published files of the question sets and the Declaration into tables."""

import io
import re
import zlib
from collections.abc import Iterator

import numpy as np
import pandas as pd

LANGUAGES = {
    "eng": "English",
    "deu": "German",
    "spa": "Spanish",
    "tur": "Turkish",
    "swh": "Swahili",
    "yor": "Yoruba",
    "rus": "Russian",
    "arb": "Arabic",
    "hin": "Hindi",
    "amh": "Amharic",
    "tha": "Thai",
    "cmn_hans": "Chinese",
}
TYPES = {
    "ABBR": "abbreviation",
    "DESC": "description",
    "ENTY": "entity",
    "HUM": "person",
    "LOC": "location",
    "NUM": "number",
}
Tables = Iterator[tuple[str, pd.DataFrame]]


def qa(files: dict[str, bytes]) -> Tables:
    dev, combined, plots = (pd.read_json(io.BytesIO(f), lines=True) for f in files.values())
    combined[["title", "passage"]] = combined["passage"].str.split(" -- ", n=1, expand=True)
    train = combined[~combined["question"].isin(dev["question"])]
    train = train[~train["passage"].isin(dev["passage"])]
    # All the questions about one article go to one side.
    third = dev["title"].map(lambda title: zlib.crc32(title.encode()) % 3 == 0)
    parts = [train.assign(split="train"), dev.assign(split=np.where(third, "validation", "test"))]
    yield "boolq", pd.concat(parts, ignore_index=True)[["question", "passage", "title", "split"]]

    def mend(found: re.Match[str]) -> str:  # some dashes and quotes were decoded wrongly
        return found[0].encode("latin-1").decode()

    text = plots["passage"].str.replace("â\x80[\x80-\xbf]", mend, regex=True)
    plots = plots.assign(story=pd.factorize(text)[0], text=text, answers=plots["answer"])
    yield "narrativeqa", plots[["question", "answers", "story", "text"]]


def questions(files: dict[str, bytes]) -> Tables:
    rows = [
        (line.partition(" ")[2], TYPES[line.partition(":")[0]], name.removesuffix(".txt"))
        for name, content in files.items()
        for line in content.decode("latin-1").splitlines()
    ]
    table = pd.DataFrame(rows, columns=["text", "label", "split"])
    is_repeat = table["text"].str.lower().duplicated(keep="last") & (table["split"] == "train")
    yield "questions", table[~is_repeat].reset_index(drop=True)


def declaration(files: dict[str, bytes]) -> Tables:
    rows = []
    for name, content in files.items():
        blocks = [block.strip() for block in re.split(r"\n {2,3}\n", content.decode())]
        for number, block in enumerate(list(filter(None, blocks))[-30:], 1):
            words = block.partition("\n")[2].split()  # the heading would give the number away
            rows.append((LANGUAGES[name.removesuffix(".txt")], number, " ".join(words)))
    yield "declaration", pd.DataFrame(rows, columns=["language", "article", "text"])


CONVERTERS = {"qa": qa, "questions": questions, "declaration": declaration}
