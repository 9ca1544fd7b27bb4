"""Listing, indexing and searching, against DuckDB, jq and ripgrep."""

from __future__ import annotations

from pathlib import Path

import peers
from corpus import Corpus
from process import Command, Contender, require
from report import Targets, duration, megabytes
from workspace import Profile, Workspace


def answering(profile: Profile, command: Command, answer: str, cold: bool = False) -> Contender:
    """A contender whose every run must print the answer."""

    def contender() -> float:
        if cold:
            profile.forget()
        seconds = profile.run(command).seconds
        printed = profile.output()
        require(
            printed == answer,
            f"{command} printed {printed.count(chr(10))} lines, starting {printed[:80]!r}; "
            f"expected {answer.count(chr(10))}, starting {answer[:80]!r}",
        )
        return seconds

    return contender


def list_uncached(space: Workspace, corpus: Corpus, answer: str, targets: Targets) -> None:
    profile = space.profile()
    command = profile.command(*peers.LIST, corpus.path)
    contenders = {"refdesk": answering(profile, command, answer, cold=True)}
    for peer, scan in (("DuckDB", peers.duckdb_scan), ("jq", peers.jq_scan)):
        if peers.installed(peer):
            contenders[peer] = answering(profile, scan(corpus.path), answer)
    times = space.race(contenders)
    targets.against("Filter and sort, no cache", corpus.count, times, "DuckDB", 3)
    targets.against("Filter and sort, no cache", corpus.count, times, "jq", 20)


def build_index(space: Workspace, corpus: Corpus, database: Path, targets: Targets) -> None:
    profile = space.profile()
    peaks = []

    def index() -> float:
        profile.forget()
        finished = profile.run(profile.command("index", corpus.path))
        peaks.append(finished.peak_bytes)
        return finished.seconds

    def duckdb() -> float:
        database.unlink(missing_ok=True)
        return profile.run(peers.duckdb_import(corpus.path, database)).seconds

    contenders = {"refdesk": index} | ({"DuckDB": duckdb} if peers.installed("DuckDB") else {})
    targets.against("Index from nothing", corpus.count, space.race(contenders), "DuckDB", 3)
    targets.under("Peak memory of that", corpus.count, max(peaks), 150e6, megabytes)
    size = sum(path.stat().st_size for path in profile.cache.rglob("*") if path.is_file())
    share = size / corpus.path.stat().st_size
    targets.under("Cache, as a share of the input", corpus.count, share, 0.2, "{:.1%}".format)
    space.keep_index(corpus, profile)


def list_cached(
    space: Workspace, corpus: Corpus, answer: str, database: Path, targets: Targets
) -> None:
    profile = space.indexed(corpus)
    contenders: dict[str, Contender] = {
        "refdesk": answering(profile, profile.command(*peers.LIST, corpus.path), answer)
    }
    if peers.installed("DuckDB"):
        contenders["DuckDB"] = answering(profile, peers.duckdb_query(database), answer)
    targets.against("Filter and sort, cached", corpus.count, space.race(contenders), "DuckDB", 6)


def list_path(space: Workspace, corpus: Corpus, targets: Targets) -> None:
    profile = space.indexed(corpus)
    answer = peers.expected_path(corpus)
    command = profile.command("list", "--fields", "desk_editor.reading_group", corpus.path)
    contenders = {"refdesk": answering(profile, command, answer)}
    if peers.installed("DuckDB"):
        contenders["DuckDB"] = answering(profile, peers.duckdb_path(corpus.path), answer)
    targets.against("Print a JSON path of every record", corpus.count, space.race(contenders), "DuckDB", 2)


def filter_path(space: Workspace, corpus: Corpus, database: Path, targets: Targets) -> None:
    profile = space.indexed(corpus)
    answer = f"{peers.expected_path(corpus).splitlines().count('maybe')}\n"
    query = "desk_editor.reading_group:maybe"
    ours = answering(profile, profile.command("list", "--count", "-q", query, corpus.path), answer)
    targets.note("Filter on a JSON path, first use", corpus.count, duration(ours()))
    contenders = {"refdesk": ours}
    if peers.installed("DuckDB"):
        contenders["DuckDB"] = answering(profile, peers.duckdb_path_filter(database), answer)
    work = "Filter on a JSON path, used before"
    targets.against(work, corpus.count, space.race(contenders), "DuckDB", 2)


def search(space: Workspace, corpus: Corpus, kind: str, ratio: float, targets: Targets) -> None:
    profile = space.indexed(corpus)
    wanted = corpus.searches[kind]
    lines, ids = corpus.expected(wanted)
    command = profile.command("list", "-q", wanted.query, corpus.path)
    answering(profile, [*command, "--fields", "id"], "".join(f"{id_}\n" for id_ in ids))()
    contenders = {"refdesk": answering(profile, [*command, "--count"], f"{len(ids)}\n")}
    if peers.installed("ripgrep"):
        ripgrep = peers.ripgrep_count(wanted.literal, corpus.path)
        contenders["ripgrep"] = answering(profile, ripgrep, f"{lines}\n")
    work = f"Find a {kind} ({len(ids):,} found), cached"
    targets.against(work, corpus.count, space.race(contenders), "ripgrep", ratio)


def measure(space: Workspace) -> None:
    targets = Targets()
    database = space.folder / "reviews.duckdb"
    for count in space.options.sizes:
        corpus = space.corpus(count)
        answer = peers.expected_list(corpus)
        list_uncached(space, corpus, answer, targets)
        build_index(space, corpus, database, targets)
        list_cached(space, corpus, answer, database, targets)
        filter_path(space, corpus, database, targets)
        database.unlink(missing_ok=True)
        list_path(space, corpus, targets)
        for kind in corpus.searches:
            search(space, corpus, kind, 5 if "phrase" in kind else 40, targets)
    targets.print("Commands against their peers")
