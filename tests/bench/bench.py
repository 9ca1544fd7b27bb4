"""Measures refdesk against its targets, and prints Markdown tables.

Exits with 1 if a program fails or two answers differ. A missed target is only marked.
"""

from __future__ import annotations

import argparse
import os
import platform
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import part_browser
import part_formats
import part_growth
import part_inputs
import part_marks
import part_papers
import part_peers
import part_pictures
import part_ranking
import part_wide
import peers
from process import Broken
from workspace import Workspace

PARTS: dict[str, Callable[[Workspace], None]] = {
    "peers": part_peers.measure,
    "browser": part_browser.measure,
    "commands": part_wide.measure_commands,
    "panes": part_wide.measure_panes,
    "inputs": part_inputs.measure,
    "marks": part_marks.measure,
    "ranking": part_ranking.measure,
    "formats": part_formats.measure,
    "growth": part_growth.measure,
    "papers": part_papers.measure,
    "pictures": part_pictures.measure,
}
SMOKE = {
    "sizes": [200],
    "wide_sizes": [4],
    "files": 50,
    "marks": 100,
    "papers": 10,
    "pdfs": 2,
    "growth": 2000,
    "repeats": 1,
    "rest": 0.2,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--program", type=Path, default="refdesk", help="the refdesk to measure")
    add("--generator", type=Path, default="tests/bench/generate", help="the corpus generator")
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="what to measure")
    add("--sizes", nargs="+", type=positive, default=[20_000, 100_000], help="for peers, browser")
    add(
        "--wide-sizes",
        nargs="+",
        type=positive,
        default=[4, 1000, 100_000],
        help="for commands, panes",
    )
    add("--files", type=positive, default=20_000, help="records in each kind of input")
    add("--papers", type=positive, default=7000, help="papers with human reviews")
    add("--pdfs", type=positive, default=200, help="papers to verify reviews against")
    add("--marks", type=positive, default=50_000, help="marks, on the largest of --sizes")
    add("--growth", type=positive, default=1_000_000, help="short records")
    add("--repeats", type=positive, default=7, help="the most runs behind a median")
    add("--rest", type=float, default=3.0, help="seconds to watch the idle browser")
    add("--seed", type=int, default=1, help="of the generated records")
    add("--corpus", type=Path, help="JSON Lines whose first lines replace generated records")
    add("--paper", type=Path, help="a PDF to replace the generated one")
    add("--smoke", action="store_true", help="tiny defaults, to check that everything works")
    if parser.parse_args().smoke:
        parser.set_defaults(**SMOKE)
    options = parser.parse_args()
    options.program = options.program.resolve()
    options.generator = options.generator.resolve()
    return options


def describe(space: Workspace) -> None:
    profile = space.profile()
    profile.refdesk("--version")
    versions = [profile.output().splitlines()[0]]
    for peer in filter(peers.installed, peers.PROGRAMS):
        profile.run(peers.version_command(peer))
        versions.append(f"{peer} {re.findall(r'[0-9]+[.][0-9.]+', profile.output())[0]}")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB.")
    print(", ".join(versions) + ".\n", flush=True)


def main() -> int:
    options = parse_options()
    status = 0
    with tempfile.TemporaryDirectory(prefix="refdesk-bench-") as folder:
        space = Workspace(options, Path(folder))
        describe(space)
        for name in options.parts:
            start = time.perf_counter()
            try:
                PARTS[name](space)
                print(f"bench: {name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
            except Broken as error:
                print(f"bench: {name} FAILED: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
