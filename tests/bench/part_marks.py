"""A store that holds very many marks."""

from __future__ import annotations

import itertools
from functools import partial

from part_wide import add_slowest_keys
from process import Contender, require
from report import Grid
from workspace import Workspace


def measure(space: Workspace) -> None:
    corpus = space.corpus(max(space.options.sizes))
    profile = space.indexed(corpus)
    profile.refdesk("list", "--fields", "arxiv_id", corpus.path)
    papers = profile.output().split()
    marked = dict.fromkeys(itertools.islice(dict.fromkeys(papers), space.options.marks))
    grid, column = Grid(), f"{len(marked):,} marks on {corpus.count:,} records"

    # One real mark, dumped, is the pattern for the rest.
    profile.refdesk("mark", corpus.first_id, "keep", "--note", "Ask for the code", "--tag", "group")
    profile.refdesk("marks", "dump")
    lines = profile.output().splitlines(keepends=True)
    pattern = "".join(line for line in lines if corpus.first_id in line)
    dump = space.folder / "marks.jsonl"
    dump.write_text("".join(pattern.replace(corpus.first_id, paper) for paper in marked))
    grid.add("`marks restore`", column, profile.refdesk("marks", "restore", dump))

    def count(query: str) -> float:
        seconds = profile.refdesk("list", "--count", "-q", query, corpus.path)
        found = int(profile.output())
        require(found == sum(paper in marked for paper in papers), f"{query} found {found}")
        return seconds

    notes = (f"Ask again, {number}" for number in itertools.count())
    contenders: dict[str, Contender] = {
        "`marks dump`": partial(profile.refdesk, "marks", "dump"),
        "`mark`": lambda: profile.refdesk("mark", corpus.first_id, "--note", next(notes)),
        "`list`, `mark:`": partial(count, "mark:keep"),
        "`list`, `tag:`": partial(count, "tag:group"),
        "`list`, `note:`": partial(count, "note:ask"),
        "`stats`": partial(profile.refdesk, "stats", corpus.path),
    }
    for work, seconds in space.race(contenders).items():
        grid.add(work, column, seconds)
    opening = space.median(partial(profile.first_screen, corpus.path, corpus.first_id))
    grid.add("First usable screen", column, opening, 0.025)
    add_slowest_keys(space, profile, corpus, grid, column)
    grid.print("Many marks")
