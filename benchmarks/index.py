"""Building a search index, and then opening and asking it in a new process."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.race import duration
from course_utils import datasets, search, text

USE = """
import statistics, sys, time
start = time.perf_counter()
from course_utils import search
index = search.load(sys.argv[1])
index.query("a first query")
opened, times = time.perf_counter() - start, []
for query in index.passages["passage"][::997].str[:50]:
    start = time.perf_counter()
    index.query(query)
    times.append(time.perf_counter() - start)
peak = [line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line]
print(opened, statistics.median(times), *peak)
"""


def rows(scratch: Path) -> Iterator[dict[str, str]]:
    """Passages of film reviews and news. To reach 100,000, some recur with a word added."""
    texts = pd.concat(
        [datasets.load_imdb()["text"].map(text.clean), datasets.load_reuters()["text"]]
    )
    passages = texts.map(search.chunks).explode().drop_duplicates().sample(frac=1, random_state=0)
    passages = passages[passages.str.len() < search.CHUNK - 10]
    passages = pd.concat([passages, "Again: " + passages])
    for count in (10_000, 100_000):
        corpus, folder, times = passages[:count].to_frame("text"), scratch / f"index-{count}", []
        for _ in range(2):
            start = time.perf_counter()
            search.build(corpus, folder)
            times.append(time.perf_counter() - start)
        used = subprocess.check_output([sys.executable, "-c", USE, folder])
        opened, answer, kilobytes = map(float, used.split())
        yield {
            "Passages": f"{count:,}",
            "Build": duration(times[0]),
            "Build again": duration(times[1]),
            "Import, open and first answer": duration(opened),
            "Median answer": duration(answer),
            "Peak MB": f"{kilobytes / 1024:.0f}",
        }
