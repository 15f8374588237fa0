"""Find a pretrained transformer by its name, and run it on token IDs, in 8 bits on CTranslate2."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers

from course_utils import fetch, storage, threads
from course_utils.errors import CourseError

NAMES = {"english": "minilm", "multilingual": "multilingual", "reranker": "reranker"}
BATCH = 256  # tokens; more would no longer fit the processor's cache


class Model:
    """A tokenizer, a network, and the `settings` that their publisher gave."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.settings = json.loads((folder / "course.json").read_bytes())
            tokenizer = tokenizers.Tokenizer.from_file(folder / "tokenizer.json")
        except (OSError, ValueError) as error:
            raise storage.damaged(folder) from error
        tokenizer.truncation = tokenizer.padding = None  # the file would make every text 128 long
        self.tokenizer = tokenizer.compile()

    def ids(self, text: str) -> list[int]:
        """All the token IDs of a text, between the two markers."""
        # Half of a broken emoji is no valid character, and the tokenizer would refuse the text.
        valid = (text.lower() if self.settings["lower"] else text).encode(errors="ignore").decode()
        # A "[SEP]" that stands in the text is spelled out like any word, not taken for a marker.
        return self.tokenizer.encode(valid, encode_special_tokens=True).ids

    @cached_property
    def network(self) -> Any:
        if {"AVX512_SKX", "X86_V4"} & set(
            np.show_config("dicts")["SIMD Extensions"].get("found", [])
        ):
            os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")  # faster, but not its default
        import ctranslate2

        kind = ctranslate2.Generator if "generates" in self.settings else ctranslate2.Encoder
        try:
            return kind(str(self.folder), inter_threads=threads.count(), intra_threads=1)
        except (RuntimeError, ValueError) as error:
            raise storage.damaged(self.folder) from error

    def run(
        self,
        inputs: Sequence[list[int]],
        keep: Callable[[Any], np.ndarray],
        batch_size: int | None = None,
        second_from: int = 2**30,
    ) -> Iterator[tuple[int, np.ndarray]]:
        """Each input's place, and its row of `keep(output)`.

        In a pair of texts, the second starts at the position `second_from`.
        """
        # Only inputs of one length share a batch. Nothing is padded, so none affects another.
        batches = []
        order = sorted(range(len(inputs)), key=lambda place: -len(inputs[place]))
        for length, group in groupby(order, key=lambda place: len(inputs[place])):
            places, size = list(group), batch_size or max(1, BATCH // length)
            batches += [places[start : start + size] for start in range(0, len(places), size)]
        network = self.network

        def forward(places: list[int]) -> np.ndarray:
            batch = [inputs[place] for place in places]
            parts = [int(position >= second_from) for position in range(len(batch[0]))]
            return keep(network.forward_batch(batch, token_type_ids=[parts] * len(batch)))

        pool = ThreadPoolExecutor(2 * threads.count())  # so that no core waits for Python
        try:
            for places, rows in zip(batches, pool.map(forward, batches)):
                yield from zip(places, rows)
        finally:
            pool.shutdown(cancel_futures=True)  # an interrupted cell stops at once


def load(name: str | Path) -> Model:
    """One of the course's models, a model on the Hugging Face hub, or one in a folder."""
    if not isinstance(name, str | Path):
        raise CourseError(f"Expected the name or the folder of a model, not {name!r:.60}.")
    pinned = {source.get("repository"): key for key, source in fetch.catalogue().items()} | NAMES
    name = full_name(name)
    return _opened(fetch.locate(pinned.get(name, name)))


def full_name(name: str | Path) -> str:
    """A name that means the same model from any working folder."""
    path = Path(os.path.expanduser(name))
    if name not in NAMES and os.path.isdir(path):
        return str(path.resolve())
    if name in NAMES or fetch.HUB_NAME.fullmatch(str(name)):
        return str(name)
    raise CourseError(
        f'There is no model {str(name)!r}. Use "english", "multilingual", the folder of a model, '
        'or a name on huggingface.co such as "intfloat/e5-small-v2".'
    )


_opened = lru_cache(6)(Model)
