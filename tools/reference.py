"""Store the embeddings that sentence-transformers gives a few texts, for lesson 18 to match.

Usage: make build/peers && python -m tools.reference
"""

import json

import numpy as np

from course_utils import fetch
from tools import notebooks, peer

TEXTS = [
    "Hello!",
    "The dog bit the man.",
    "Unwatchable, but the music is superb.",
    "Why did the price of coffee rise by 12% in March 1987?",
]


def main() -> None:
    source = fetch.catalogue()["minilm"]
    rows = np.round(peer.ask(source["repository"], TEXTS, revision=source["revision"])["result"], 5)
    stored = json.dumps(dict(zip(TEXTS, rows.tolist())))
    (notebooks.ROOT / "data" / "minilm_reference.json").write_text(stored + "\n")


if __name__ == "__main__":
    main()
