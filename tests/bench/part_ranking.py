"""Ranking a pile from marks, and the keys that are pressed meanwhile."""

from __future__ import annotations

import itertools
import json
from functools import partial

import keys
from report import Targets, percentile
from workspace import Workspace

MARKS = 1000


def measure(space: Workspace) -> None:
    corpus = space.corpus(max(space.options.sizes))
    profile = space.indexed(corpus)
    count = min(MARKS, corpus.count // 2)
    dump = space.folder / "ranking.jsonl"
    with dump.open("w") as file:
        for number, line in enumerate(itertools.islice(corpus.lines(), count)):
            value = "drop" if number % 10 else "keep"
            mark = {"paper": json.loads(line)["arxiv_id"], "kind": "mark", "value": value}
            print(json.dumps(mark), file=file)
    profile.refdesk("marks", "restore", dump)

    targets = Targets()
    best = ("list", "-q", "mark:none", "-s", "-relevance", "--limit", "10", corpus.path)
    seconds = space.median(partial(profile.refdesk, *best))
    targets.under(f"Rank from {count:,} marks: the whole command", corpus.count, seconds, 0.2)
    with profile.browse(corpus.path) as browser:
        browser.settle()
        browser.type("R")
        browser.wait_for("keeps ")
        times = browser.type("+j-j-k-j" * 5 * space.options.repeats)
    work = f"Key to frame while ranking: p99 of {len(times)}"
    targets.under(work, corpus.count, percentile(times, 0.99), keys.KEY_LIMIT)
    targets.print("Relevance")
