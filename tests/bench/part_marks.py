"""A store that holds very many marks, marking a whole pile, and a group's sync."""

from __future__ import annotations

import itertools
import json
from functools import partial

from corpus import Corpus
from keys import KEY_LIMIT
from part_wide import add_slowest_keys
from process import Contender, require
from report import Grid
from workspace import Profile, Workspace

SCREENERS = 10


def mark_everything(space: Workspace, corpus: Corpus, grid: Grid, column: str) -> None:
    """The list is moved in for as long as the header says that it is saving."""
    profile = space.indexed(corpus)
    with profile.browse(corpus.path) as browser:
        browser.settle()
        times = browser.type("*+")
        sent = browser.send("y")
        times.append(browser.wait_until(lambda: "(y/n)" not in browser.screen.text(), "y") - sent)
        keys = itertools.cycle("jk")
        while "saving" in browser.header():
            times.append(browser.press(next(keys)))
        saved = browser.wait_for(" kept") - sent
    grid.add("Mark every paper: slowest key while saving", column, max(times), KEY_LIMIT)
    grid.add("Mark every paper: until it is on disk", column, saved)


def sync_group(space: Workspace, papers: list[str], grid: Grid, column: str) -> None:
    """Each paper is decided by two of the screeners."""
    folder = space.folder / "screening"
    dump = space.folder / "screener.jsonl"

    def sync(number: int, profile: Profile) -> float:
        return profile.refdesk("marks", "sync", folder, "--as", f"screener{number}")

    profiles = [space.profile() for _ in range(SCREENERS)]
    seconds = 0.0
    for number, profile in enumerate(profiles):
        mine = papers[number::SCREENERS] + papers[(number + 1) % SCREENERS :: SCREENERS]
        lines = ({"paper": paper, "kind": "mark", "value": "keep", "changed": 1} for paper in mine)
        dump.write_text("".join(json.dumps(line) + "\n" for line in lines))
        profile.refdesk("marks", "restore", dump, "--as", f"screener{number}")
        seconds = sync(number, profile)
    grid.add(f"`marks sync`, the last of {SCREENERS} screeners joins", column, seconds)
    profile.refdesk("marks", "dump")
    found = profile.output().count("\n")
    require(found == 2 * len(papers), f"the sync left {found} marks")
    again = space.median(partial(sync, SCREENERS - 1, profile))
    grid.add("`marks sync`, nothing new", column, again)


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
    mark_everything(space, corpus, grid, column)
    sync_group(space, list(marked), grid, column)
    grid.print("Many marks")
