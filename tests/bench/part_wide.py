"""Every command and every pane, on few records and on many."""

from __future__ import annotations

import statistics
from functools import partial
from pathlib import Path

import keys
import peers
from corpus import Corpus
from process import require
from report import Grid
from workspace import Profile, Workspace

EXPORTS = ("markdown", "html", "jsonl", "bibtex", "ris", "response", "digest")
FORMATS = ("table", "tsv", "csv", "json", "jsonl")


def commands(corpus: Corpus) -> dict[str, list[str]]:
    """Each is followed by the corpus, and prints something."""
    one = f"arxiv_id:{corpus.first_id}"
    return {
        **{f"`list`, all as {name}": ["list", "--format", name] for name in FORMATS},
        "`list`, a JSON path": ["list", "--fields", "referee_report.summary"],
        "`list`, sorted by summary": ["list", "-s", "summary"],
        "`list`, one letter": ["list", "--count", "-q", "t"],
        "`list`, `comments:`": ["list", "--count", "-q", "comments:baseline"],
        "`list`, `cites:`": ["list", "--count", "-q", 'cites:"Table I"'],
        "`list`, `mark:`": ["list", "--count", "-q", "mark:none"],
        "`list`, `is:latest`": ["list", "--count", "-q", "is:latest"],
        "`list --by paper`": ["list", "--by", "paper"],
        "`show`": ["show", corpus.first_id],
        "`cites`": ["cites", corpus.first_id],
        "`stats`": ["stats"],
        **{
            f"`export`, a shortlist as {name}": [
                *("export", "--format", name),
                *("-q", f"({peers.FILTER}) OR {one}"),
            ]
            for name in EXPORTS
        },
    }


def printing(profile: Profile, *arguments: str | Path) -> float:
    seconds = profile.refdesk(*arguments)
    require((profile.home / "output").stat().st_size > 0, f"{arguments} printed nothing")
    return seconds


def measure_commands(space: Workspace) -> None:
    grid = Grid()
    for count in space.options.wide_sizes:
        corpus, column = space.corpus(count), f"{count:,}"
        profile = space.indexed(corpus)
        for name, arguments in commands(corpus).items():
            grid.add(
                name, column, space.median(partial(printing, profile, *arguments, corpus.path))
            )
        for name in ("index", "check"):
            grid.add(f"`{name}`", column, space.median(partial(profile.refdesk, name, corpus.path)))
    grid.print("Every command, cached, by number of records")


def add_slowest_keys(
    space: Workspace, profile: Profile, corpus: Corpus, grid: Grid, column: str
) -> None:
    for script in keys.everyday(corpus) + keys.occasional():
        with profile.browse(corpus.path) as browser:
            browser.settle()
            rounds = [max(script.play(browser)) for _ in range(space.options.repeats)]
        grid.add(script.name, column, statistics.median(rounds), keys.KEY_LIMIT)


def measure_panes(space: Workspace) -> None:
    grid = Grid()
    for count in space.options.wide_sizes:
        corpus = space.corpus(count)
        add_slowest_keys(space, space.indexed(corpus), corpus, grid, f"{count:,}")
    grid.print("Every pane: its slowest key, by number of records")
