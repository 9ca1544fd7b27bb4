"""Human reviews: a folder with a file of OpenReview notes for each paper, and reports as text."""

from __future__ import annotations

import json
import os
import random
import re
import shutil
from functools import partial
from pathlib import Path

import keys
import peers
from part_peers import answering
from report import Targets, duration, percentile
from workspace import Workspace

REVIEWERS = 4
RATINGS = ("3: reject", "5: marginally below", "6: marginally above", "8: accept")


def note(paper: int, reviewer: int, sentences: list[str], chance: random.Random) -> dict[str, object]:
    def items(count: int) -> str:
        return "\n".join(f"{i + 1}. {chance.choice(sentences)}" for i in range(count))

    content = {
        "summary": " ".join(chance.choices(sentences, k=4)),
        "strengths": items(4),
        "weaknesses": items(8),
        "questions": items(4),
        "rating": chance.choice(RATINGS),
        "confidence": "4: confident",
    }
    return {
        "id": f"note{paper}x{reviewer}",
        "forum": f"f{paper:09}",
        "replyto": f"f{paper:09}",
        "invitations": [f"Venue.cc/2024/Conference/Submission{paper}/-/Official_Review"],
        "signatures": [f"Venue.cc/2024/Conference/Submission{paper}/Reviewer_R{reviewer}"],
        "readers": ["everyone"],
        "content": {key: {"value": value} for key, value in content.items()},
    }


def write_folders(space: Workspace, notes: Path, reports: Path) -> int:
    """Returns how many reviews have the top rating."""
    prose = b"".join(space.corpus(8).lines()).decode()
    sentences = re.findall(r"[A-Z][A-Za-z ,]{60,}\.", prose)
    chance = random.Random(space.options.seed)
    notes.mkdir(parents=True)
    reports.mkdir()
    best = 0
    for paper in range(space.options.papers):
        text = json.dumps([note(paper, each, sentences, chance) for each in range(REVIEWERS)])
        best += text.count(RATINGS[-1])
        (notes / f"{paper:06}.json").write_text(text)
        points = "".join(f"{i}. {chance.choice(sentences)}\n\n" for i in range(1, 9))
        report = f"Reviewer #1\n\nRecommendation: Major revision\n\nMajor comments\n\n{points}"
        (reports / f"{paper:06}.txt").write_text(report)
    os.sync()
    return best


def measure(space: Workspace) -> None:
    notes, reports = space.folder / "human" / "notes", space.folder / "human" / "reports"
    answer = f"{write_folders(space, notes, reports)}\n"
    count, profile, targets = space.options.papers * REVIEWERS, space.profile(), Targets()
    command = profile.command("list", "--count", "-q", "rating:>=8", notes)
    for state, cold in (("no cache", True), ("cached", False)):
        contenders = {"refdesk": answering(profile, command, answer, cold)}
        if peers.installed("DuckDB"):
            contenders["DuckDB"] = answering(profile, peers.duckdb_ratings(notes), answer)
        targets.against(f"Filter by rating, {state}", count, space.race(contenders), "DuckDB", 2)
    by_paper = partial(profile.refdesk, "list", "--by", "paper", "-s", "-spread", notes)
    targets.note("`list --by paper`, cached", count, duration(space.median(by_paper)))
    targets.note("Index from nothing", count, duration(profile.build_index(notes)))
    opening = partial(profile.first_screen, notes, "Ratings")
    targets.under("First usable screen, cached", count, space.median(opening), 0.025)
    with profile.browse(notes) as browser:
        browser.settle()
        times = browser.type("jjjkGgvvvvsgspbbJ21\t" * space.options.repeats)
    targets.under("Key to frame: p99", count, percentile(times, 0.99), keys.KEY_LIMIT)
    listing = answering(
        profile, profile.command("list", "--count", reports), f"{space.options.papers}\n", True
    )
    targets.note("Reports as text, no cache", space.options.papers, duration(space.median(listing)))
    shutil.rmtree(notes.parent)
    targets.print("Human reviews")
