"""A very small language model that follows instructions: SmolLM2, with 135 million parameters.

It runs on this computer, in 8 bits. It always takes the most probable next token.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from course_utils import progress, runtime, threads
from course_utils.errors import CourseError, require_count

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
START, END = 1, 2  # the IDs of the markers around each turn of a chat
SYSTEM = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"  # as it was trained
MAX_TOKENS = 2048  # in a prompt; one of this length already takes seconds


def token_ids(prompt: str, start: str = "") -> list[int]:
    """The chat that the model continues: the user's prompt, and then the `start` of the answer."""
    if not isinstance(prompt, str) or not isinstance(start, str):
        raise CourseError(f"A prompt must be a string, not {prompt!r:.60}.")
    ids = runtime.load(MODEL).ids  # which never takes a text's own characters for a marker
    chat = [START, *ids(f"system\n{SYSTEM}"), END, *ids("\n")]
    chat += [START, *ids(f"user\n{prompt}"), END, *ids("\n"), START, *ids(f"assistant\n{start}")]
    if len(chat) > MAX_TOKENS:
        raise CourseError(f"The prompt has {len(chat):,} tokens, and the limit is {MAX_TOKENS:,}.")
    return chat


def next_tokens(prompt: str, start: str = "", k: int = 5) -> pd.Series:
    """The k most probable next tokens of the answer, with their probabilities."""
    logits = np.array(_network().forward_batch([token_ids(prompt, start)]))[0, -1]
    weights = np.exp(logits - logits.max())
    best = np.argsort(-weights)[:k]
    return pd.Series(weights[best] / weights.sum(), [_text([i]) for i in best.tolist()])


def generate(prompts: str | Iterable[str], max_tokens: int = 30, start: str = "") -> Any:
    """The answer to a prompt, or a list of the answers to several. Each goes on from `start`."""
    require_count("max_tokens", max_tokens)
    chats = [token_ids(p, start) for p in ([prompts] if isinstance(prompts, str) else prompts)]
    network = _network()

    def answer(chat: list[int]) -> str:  # one at a time, so that no prompt affects another
        (result,) = network.generate_batch(
            [list(map(str, chat))],
            max_length=max_tokens,
            end_token=[END],
            include_prompt_in_result=False,
        )
        return _text(result.sequences_ids[0]).strip()

    if isinstance(prompts, str):
        return answer(chats[0])
    pool = ThreadPoolExecutor(threads.count())
    try:
        return list(progress.track(pool.map(answer, chats), "Answering", len(chats)))
    finally:
        pool.shutdown(cancel_futures=True)  # an interrupted cell stops at once


def _text(ids: list[int]) -> str:
    return str(runtime.load(MODEL).tokenizer.decode(ids))


def _network() -> Any:
    return runtime.load(MODEL).network
