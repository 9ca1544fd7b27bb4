"""Ten times the records should cost about ten times the build, and no more to open."""

from __future__ import annotations

from functools import partial

import peers
from part_peers import answering
from report import Targets, duration
from workspace import Workspace


def measure(space: Workspace) -> None:
    targets = Targets()
    builds = []
    for count in (space.options.growth // 10, space.options.growth):
        corpus, profile = space.corpus(count, "short"), space.profile()
        builds.append(space.median(partial(profile.build_index, corpus.path)))
        targets.note("Index from nothing", count, duration(builds[-1]))
        command = profile.command(*peers.LIST, corpus.path)
        listing = space.median(answering(profile, command, peers.expected_list(corpus)))
        targets.note("Filter and sort, cached", count, duration(listing))
        opening = space.median(partial(profile.first_screen, corpus.path, corpus.first_id))
        targets.under("First usable screen, cached", count, opening, 0.05)
    growth = builds[1] / builds[0]
    targets.under("Growth of the build", space.options.growth, growth, 12, "{:.1f}x".format)
    targets.print("Growth, on short records")
