"""The encoders against sentence-transformers, on equal tokens, and their cold start."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.race import duration, timed
from course_utils import datasets, fetch, minilm, runtime, similarity
from tools import peer

QUERY = "what happened to oil prices"


def rows(scratch: Path) -> Iterator[dict[str, str]]:
    corpora = {
        "1,000 sentences": list(datasets.load_rotten_tomatoes()["text"][-1000:]),
        "200 news stories": list(datasets.load_reuters()["text"][-200:].str[:1000]),
    }
    for name, key in runtime.NAMES.items():
        source, query = fetch.catalogue()[key], QUERY if name == "reranker" else None
        length = runtime.load(name).settings["length"]
        ours = (
            partial(minilm.rerank, QUERY)
            if query
            else partial(minilm.encode, max_pieces=length, model=name)
        )
        call = "rerank('a', 'b')" if query else f"encode('a', model={name!r})"
        cold = [sys.executable, "-c", f"from course_utils import minilm; minilm.{call}"]
        for what, texts in corpora.items():
            reply = peer.ask(source["repository"], texts, query, revision=source["revision"])
            seconds, result = timed(partial(ours, texts))
            if query:
                agreement = np.corrcoef(result, reply["result"])[0, 1]
            else:
                agreement = similarity.cosine(result, reply["result"]).diagonal().mean()
            if not agreement >= 0.99:
                raise SystemExit(f"The answers differ: {name}, {what}, {agreement:.3f}.")
            yield {
                "Model": name,
                "Texts": what,
                "Ours": duration(seconds),
                "Theirs": duration(reply["seconds"]),
                "Ratio": f"{reply['seconds'] / seconds:.1f}x",
                "Agreement": f"{agreement:.3f}",
                "Cold start": duration(timed(partial(subprocess.check_call, cold))[0]),
            }
