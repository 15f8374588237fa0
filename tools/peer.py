"""Run sentence-transformers in its own environment, build/peers, which has none of the course."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

PYTHON = Path(__file__).parent.parent / "build" / "peers" / "bin" / "python"


def ask(model: str, texts: list[str], query: str | None = None, **options: Any) -> dict[str, Any]:
    """The library's `result` and its `seconds`: vectors, or scores if there is a query.

    `revision` pins the model, and `save` names a folder to save it in.
    """
    request = json.dumps({"model": model, "texts": texts, "query": query} | options)
    reply = subprocess.run([PYTHON, "-I", __file__], input=request, capture_output=True, text=True)
    if reply.returncode:
        raise RuntimeError(reply.stderr)
    return dict(json.loads(reply.stdout))


def answer(
    model: str,
    texts: list[str],
    query: str | None,
    revision: str | None = None,
    save: str | None = None,
) -> dict[str, Any]:
    from sentence_transformers import CrossEncoder, SentenceTransformer

    loaded = (CrossEncoder if query else SentenceTransformer)(model, revision=revision)
    times = []
    for _ in range(2):
        start = time.perf_counter()
        result = (
            loaded.predict([(query, text) for text in texts]) if query else loaded.encode(texts)
        )
        times.append(time.perf_counter() - start)
    if save:
        loaded.save(save)
    return {"result": result.tolist(), "seconds": min(times)}


if __name__ == "__main__":
    print(json.dumps(answer(**json.load(sys.stdin))))
