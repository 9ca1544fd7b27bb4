"""The same records as one file, as a folder of files, compressed, and from a pipe."""

from __future__ import annotations

import json
import math
import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import peers
from corpus import Corpus
from part_peers import answering
from process import Command, Contender, require
from report import Grid
from terminal import Browser
from workspace import Profile, Workspace


def new_record(corpus: Corpus, number: int) -> bytes:
    record = json.loads(next(corpus.lines())) | {"id": f"added-{number}"}
    return json.dumps(record).encode() + b"\n"


def append_line(path: Path, _number: int, line: bytes) -> None:
    with path.open("ab") as file:
        file.write(line)


def add_file(folder: Path, number: int, line: bytes) -> None:
    (folder / f"added-{number}.json").write_bytes(line)


def after_adding(
    space: Workspace,
    profile: Profile,
    corpus: Corpus,
    path: Path,
    add: Callable[[int, bytes], None],
) -> float:
    numbers = iter(range(1, space.options.repeats + 1))

    def contender() -> float:
        number = next(numbers)
        add(number, new_record(corpus, number))
        seconds = profile.refdesk("index", path)
        profile.refdesk("list", "--count", path)
        require(int(profile.output()) == corpus.count + number, f"{path}: a new record is missing")
        return seconds

    return space.median(contender)


def make_inputs(space: Workspace, corpus: Corpus) -> dict[str, Path]:
    top = space.folder / "inputs"
    inputs = {"One file": top / "reviews.jsonl", "A file each": top / "folder"}
    inputs["A file each"].mkdir(parents=True)
    shutil.copyfile(corpus.path, inputs["One file"])
    for number, line in enumerate(corpus.lines()):
        (inputs["A file each"] / f"{number:08}.json").write_bytes(line)
    if shutil.which("zstd"):
        inputs[".zst"] = top / "reviews.jsonl.zst"
        space.profile().run(["zstd", "-q", "-T0", corpus.path, "-o", inputs[".zst"]])
    os.sync()
    return inputs


def measure(space: Workspace) -> None:
    corpus = space.corpus(space.options.files)
    answer = peers.expected_list(corpus)
    grid = Grid()
    for column, path in make_inputs(space, corpus).items():
        profile = space.profile()
        listing = profile.command(*peers.LIST, path)
        opening = partial(profile.first_screen, path, corpus.first_id)
        contenders: dict[str, Contender] = {
            "Filter and sort, no cache": answering(profile, listing, answer, cold=True),
            "First usable screen, no cache": partial(profile.without_cache, opening),
            "Index from nothing": partial(profile.build_index, path),
            "Filter and sort, cached": answering(profile, listing, answer),
            "First usable screen, cached": opening,
            "`show`, cached": partial(profile.refdesk, "show", corpus.first_id, path),
        }
        for work, contender in contenders.items():
            grid.add(work, column, space.median(contender), 0.025 if "screen" in work else math.inf)
        if path.suffix != ".zst":
            add = partial(add_file if path.is_dir() else append_line, path)
            grid.add(
                "Index one more record", column, after_adding(space, profile, corpus, path, add)
            )

    profile = space.profile()
    piped: Command = ["sh", "-c", 'cat "$0" | "$@"', corpus.path, profile.program]
    listed = answering(profile, [*piped, *peers.LIST], answer, cold=True)
    grid.add("Filter and sort, no cache", "Pipe", space.median(listed))

    def open_pipe() -> float:
        with Browser(piped, profile.environment) as browser:
            return browser.wait_for(corpus.first_id) - browser.started

    grid.add("First usable screen, no cache", "Pipe", space.median(open_pipe), 0.025)
    shutil.rmtree(space.folder / "inputs")
    grid.print(f"Kinds of input, {corpus.count:,} records")
