"""What the harness types at the browser."""

from __future__ import annotations

from dataclasses import dataclass

from corpus import Corpus
from terminal import Browser

KEY_LIMIT = 0.016
ENTER, TAB, BACKSPACE, ESCAPE = "\r", "\t", "\x7f", "\x1b"


@dataclass(frozen=True)
class Script:
    """Keys that start and end in the unfiltered list. Those of `timed` are the work named."""

    name: str
    timed: str
    before: str = ""
    after: str = ""

    def play(self, browser: Browser) -> list[float]:
        browser.type(self.before)
        times = browser.type(self.timed)
        browser.type(self.after)
        browser.wait_until(lambda: "saving" not in browser.header(), "the marks to be saved")
        return times


def query(name: str, text: str) -> Script:
    return Script(f"Each letter of {name}", text + ENTER, "/", ESCAPE)


def everyday(corpus: Corpus) -> list[Script]:
    return [
        Script("Move in the list", "jjjkkkGg"),
        Script("The six tabs", "234561", after=TAB),
        Script("Filter by verdict and confidence", "vcvc", after=ESCAPE),
        Script("Sort", "sj" + ENTER),
        Script("Facets", "fj" + ENTER, after=ESCAPE),
        Script("Mark and undo", "+m-uuu", "g"),
        query("a word", corpus.searches["rare word"].query),
        query("a phrase", corpus.searches["phrase"].query),
        query("a filter", "novelty:>5"),
    ]


def occasional() -> list[Script]:
    return [
        Script("Step through comments", "]][[", "2", TAB),
        Script("Follow a place and return", "l" + ENTER + BACKSPACE, "2", TAB),
        Script("Help", "?q"),
        Script("Similar papers", "S", after=ESCAPE),
        Script("A row for each review", "bb"),
        Script("Keep and drop by relevance", "R+-+-uuuuR"),
        query("`cites:`", 'cites:"Table I"'),
        query("`mark:`", "mark:none"),
        Script("Mark every paper, and undo", "*+yu"),
    ]
