"""What the lessons with Keras share: token IDs (lesson 12), and training with a progress bar."""

import math
import signal
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_utils import progress, text


def vocabulary(texts: Iterable[str], size: int) -> list[str]:
    """Padding (ID 0), the out-of-vocabulary token (ID 1), and then the most common tokens.

    >>> vocabulary(["a good film", "a bad film"], 4)
    ['<padding>', '<unknown>', 'a', 'film']
    """
    counts = Counter(token for line in texts for token in text.tokenize(line))
    return ["<padding>", "<unknown>", *(token for token, _ in counts.most_common(size - 2))]


def token_ids(texts: Iterable[str], vocabulary: Sequence[str], length: int) -> np.ndarray:
    """A row of token IDs for each text, cut or padded at its end to the same length.

    >>> token_ids(["A fine film"], ["<padding>", "<unknown>", "a", "film"], 5)
    array([[2, 1, 3, 0, 0]], dtype=int32)
    """
    id_of = {token: number for number, token in enumerate(vocabulary)}
    return pad([[id_of.get(token, 1) for token in text.tokenize(line)] for line in texts], length)


def pad(rows: Sequence[Sequence[int]], length: int) -> np.ndarray:
    """Lists of token IDs as one matrix. Each is cut, or filled with zeros, at its end."""
    matrix = np.zeros((len(rows), length), np.int32)
    for row, ids in zip(matrix, rows):
        row[: len(ids)] = ids[:length]
    return matrix


def fit(model: Any, x: Any, y: Any = None, label: str = "Training", **options: Any) -> pd.DataFrame:
    """Keras's `model.fit(x, y, **options)`, with a progress bar. The result has a row per epoch.

    An interrupt takes effect when the batch ends. In mid-batch it would destroy the weights.
    """
    import keras

    interrupts = []

    def stop(*_: object) -> None:
        interrupts.append(True)
        model.stop_training = True

    class Watch(keras.callbacks.Callback):
        def on_train_begin(self, logs: object = None) -> None:
            self.steps, self.done = self.params["epochs"] * self.params["steps"], 0
            self.bar = progress.Bar(20, label)

        def on_train_batch_end(self, batch: int, logs: object = None) -> None:
            self.done += 1
            while self.bar.meter.value < math.floor(20 * self.done / self.steps):
                self.bar.advance()
            model.stop_training |= bool(interrupts)

    options["callbacks"] = [Watch(), *options.get("callbacks", [])]
    usual = signal.signal(signal.SIGINT, stop)
    try:
        history = model.fit(x, y, verbose=0, **options)
    finally:
        signal.signal(signal.SIGINT, usual)
    if interrupts:
        raise KeyboardInterrupt
    return pd.DataFrame(history.history, pd.Index(history.epoch, name="epoch") + 1)
