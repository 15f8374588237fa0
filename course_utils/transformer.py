"""MiniLM in Keras layers, as lesson 18 builds it, so that it can be trained and saved."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from course_utils import fetch, minilm, networks, runtime, storage
from course_utils.errors import CourseError

BLOCKS, WIDTH = 6, 384
# Each Keras layer, and the published names of its parts, in the order of its weights.
PARTS = {
    "tokens": ["embeddings.word_embeddings"],
    "positions": ["embeddings.position_embeddings"],
    "norm": ["embeddings.LayerNorm"],
} | {
    f"{name}_{block}": [f"encoder.layer.{block}.{part}" for part in parts.split()]
    for block in range(BLOCKS)
    for name, parts in {
        "attention": "attention.self.query attention.self.key attention.self.value "
        "attention.output.dense",
        "first_norm": "attention.output.LayerNorm",
        "widen": "intermediate.dense",
        "narrow": "output.dense",
        "second_norm": "output.LayerNorm",
    }.items()
}
POSITIONS = "embeddings.position_embeddings.weight"
SEGMENTS = "embeddings.token_type_embeddings.weight"


def published() -> dict[str, np.ndarray]:
    """MiniLM's weights in 32 bits, by their published names.

    BERT adds a segment embedding to every token. A single text is always segment 0, so that
    embedding is added to the positional embeddings here.
    """
    weights = load_file(_folder() / "model.safetensors")
    return weights | {POSITIONS: weights[POSITIONS] + weights[SEGMENTS][0]}


def token_ids(texts: Iterable[str], length: int) -> np.ndarray:
    """A row for each text: [CLS], as many of its tokens as fit, [SEP], and then padding.

    >>> token_ids(["Hello world", "Hi"], 4)
    array([[ 101, 7592, 2088,  102],
           [ 101, 7632,  102,    0]], dtype=int32)
    """
    rows = minilm.token_ids(texts)
    return networks.pad([[*row[:-1][: length - 1], row[-1]] for row in rows], length)


def block(x: Any, mask: Any, number: int) -> Any:
    """One transformer block: attention and then a feed-forward network, each with a residual."""
    from keras import layers

    attention = layers.MultiHeadAttention(12, 32, name=f"attention_{number}")
    x = x + attention(x, x, attention_mask=mask[:, None, :])
    x = layers.LayerNormalization(epsilon=1e-12, name=f"first_norm_{number}")(x)
    wide = layers.Dense(4 * WIDTH, activation="gelu", name=f"widen_{number}")(x)
    x = x + layers.Dense(WIDTH, name=f"narrow_{number}")(wide)
    return layers.LayerNormalization(epsilon=1e-12, name=f"second_norm_{number}")(x)


def load(frozen: int = 0) -> Any:
    """A fresh MiniLM with the published weights: from token IDs to the mean of the token vectors.

    The embedding tables are frozen, and so are the lowest `frozen` of its six blocks.
    """
    import keras
    from keras import layers, ops

    if frozen not in range(BLOCKS + 1):
        raise CourseError(f"frozen must be a whole number from 0 to {BLOCKS}, not {frozen!r:.60}.")
    ids = keras.Input((None,), dtype="int32")
    mask, places = ops.not_equal(ids, 0), ops.cumsum(ops.ones_like(ids), axis=1) - 1
    x = layers.Embedding(30522, WIDTH, "zeros", name="tokens")(ids)
    x = x + layers.Embedding(512, WIDTH, "zeros", name="positions")(places)
    x = layers.LayerNormalization(epsilon=1e-12, name="norm")(x)
    for number in range(BLOCKS):
        x = block(x, mask, number)
    model = keras.Model(ids, layers.GlobalAveragePooling1D()(x, mask=mask), name="minilm")

    weights = published()
    for name, variable in _variables(model):
        stored = weights[name] if "_embeddings" in name else weights[name].T  # as (out, in)
        variable.assign(stored.reshape(variable.shape))
    for name in list(PARTS)[: 3 + 5 * frozen]:
        model.get_layer(name).trainable = False
    return model


def save(model: Any, folder: str | Path) -> None:
    """Save a model from `load` as a folder that `minilm.encode` and sentence-transformers open."""
    weights, folder = published(), Path(folder).expanduser()
    for name, variable in _variables(model):
        shape, value = weights[name].shape, variable.numpy()
        value = value if "_embeddings" in name else value.reshape(shape[::-1]).T
        weights[name] = np.ascontiguousarray(value)
    weights[POSITIONS] = weights[POSITIONS] - weights[SEGMENTS][0]
    for file in fetch.catalogue()["minilm"]["files"]:
        with storage.replacing(folder / file) as partial:
            if file == "model.safetensors":
                save_file(weights, partial, {"format": "pt"})
            else:
                shutil.copyfile(_folder() / file, partial)


def reference() -> tuple[list[str], np.ndarray]:
    """A few texts, with the embeddings that sentence-transformers gives them."""
    stored = json.loads((storage.course_folder() / "data" / "minilm_reference.json").read_bytes())
    return list(stored), np.array(list(stored.values()))


def _variables(model: Any) -> Iterable[tuple[str, Any]]:
    for layer, parts in PARTS.items():
        names = [f"{part}.{kind}" for part in parts for kind in ("weight", "bias")]
        yield from zip(names, model.get_layer(layer).weights)


def _folder() -> Path:
    return runtime.load("english").folder / "published"
