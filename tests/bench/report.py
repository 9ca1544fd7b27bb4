"""Results as Markdown tables."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[math.ceil(share * len(samples)) - 1]


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"### {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)


class Targets:
    """Figures beside the targets they are meant to reach."""

    def __init__(self) -> None:
        self._rows: list[list[str]] = []

    def _add(self, work: str, records: int, cells: list[str], met: bool | None) -> None:
        result = {True: "met", False: "**missed**", None: ""}[met]
        self._rows.append([work, f"{records:,}", *cells, result])

    def note(self, work: str, records: int, figure: str) -> None:
        self._add(work, records, [figure, "", "", ""], None)

    def under(
        self,
        work: str,
        records: int,
        figure: float,
        limit: float,
        show: Callable[[float], str] = duration,
    ) -> None:
        self._add(work, records, [show(figure), "", "", f"under {show(limit)}"], figure < limit)

    def none(self, work: str, records: int, count: int) -> None:
        self._add(work, records, [str(count), "", "", "0"], count == 0)

    def against(
        self,
        work: str,
        records: int,
        figures: dict[str, float],
        peer: str,
        ratio: float,
        show: Callable[[float], str] = duration,
    ) -> None:
        """The peer's figure should be at least `ratio` times refdesk's."""
        ours, theirs, target = figures["refdesk"], figures.get(peer), f"{ratio:.2g}x"
        if theirs is None:
            self._add(work, records, [show(ours), f"{peer}: not run", "", target], None)
        else:
            cells = [show(ours), f"{peer} {show(theirs)}", f"{theirs / ours:.2f}x", target]
            self._add(work, records, cells, theirs / ours >= ratio)

    def print(self, title: str) -> None:
        headings = ["Work", "Records", "refdesk", "Peer", "Ratio", "Target", "Result"]
        print_table(title, headings, self._rows)


class Grid:
    """One time for each piece of work and each input."""

    def __init__(self) -> None:
        self._cells: dict[str, dict[str, str]] = {}

    def add(self, work: str, column: str, seconds: float, limit: float = math.inf) -> None:
        missed = " **missed**" if seconds >= limit else ""
        self._cells.setdefault(work, {})[column] = duration(seconds) + missed

    def print(self, title: str) -> None:
        columns = list(dict.fromkeys(name for row in self._cells.values() for name in row))
        rows = [
            [work, *(row.get(name, "") for name in columns)] for work, row in self._cells.items()
        ]
        print_table(title, ["Work", *columns], rows)
