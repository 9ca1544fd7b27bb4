"""A file of records, and what the harness knows of it without asking refdesk."""

from __future__ import annotations

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

SAMPLE = 300
BOOKKEEPING = {"confidential_remarks", "model", "model_set", "fun_headline_variants_meta"}


def strings(value: Any) -> Iterator[str]:
    """The text that a search should see."""
    if isinstance(value, str):
        yield value.lower()
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)
    elif isinstance(value, dict):
        yield from strings([item for key, item in value.items() if key not in BOOKKEEPING])


@dataclass(frozen=True)
class Search:
    query: str
    literal: str  # what ripgrep looks for
    pattern: str  # what the query means


def word_search(start: str) -> Search:
    return Search(start, start, rf"(?<![^\W_]){start}")


def phrase_search(phrase: str) -> Search:
    words = phrase.replace(" ", r"[\W_]+")
    return Search(f'"{phrase}"', phrase, rf"(?<![^\W_]){words}(?![^\W_])")


@dataclass(frozen=True)
class Corpus:
    path: Path
    count: int

    def lines(self) -> Iterator[bytes]:
        with self.path.open("rb", buffering=1 << 20) as file:
            yield from file

    @cached_property
    def first_id(self) -> str:
        return str(json.loads(next(self.lines()))["arxiv_id"])

    @cached_property
    def searches(self) -> dict[str, Search]:
        """Chosen from the first records: words and pairs of words that their leads hold."""
        words: Counter[str] = Counter()
        phrases: Counter[str] = Counter()
        pairs: Counter[str] = Counter()
        for line in itertools.islice(self.lines(), SAMPLE):
            record = json.loads(line)
            words.update(set(re.findall(r"[a-z]+", " ".join(strings(record)))))
            phrases.update(re.findall(r"(?<= )[a-z]{4,} [a-z]{4,}(?= )", record.get("lead") or ""))
            pairs.update(re.findall(r"(?<= )[a-z]{2,} [a-z]{2,}(?= )", record.get("lead") or ""))
        leading = sorted({word for phrase in phrases for word in phrase.split()})
        rare = min(leading, key=lambda word: (words[word], -len(word)))
        # The commoner a phrase's words, the more records must be read to confirm it.
        ranked = sorted(phrases, key=lambda phrase: min(words[word] for word in phrase.split()))
        return {
            "rare word": word_search(rare),
            "prefix": word_search(rare[:5]),
            "phrase": phrase_search(ranked[len(ranked) // 2]),
            "phrase of common words": phrase_search(pairs.most_common(1)[0][0]),
        }

    def expected(self, search: Search) -> tuple[int, list[str]]:
        """How many lines hold the literal, and the ids of the records that the query means."""
        literal, pattern = search.literal.encode(), re.compile(search.pattern)
        loosely = re.compile(literal.replace(b" ", rb"(?:\\u....|\\.|[^a-z0-9\\])+"))
        lines, ids = 0, []
        for line in self.lines():
            lowered = line.lower()
            if loosely.search(lowered):
                lines += literal in lowered
                record = json.loads(line)
                if any(pattern.search(text) for text in strings(record)):
                    ids.append(record["id"])
        return lines, ids
