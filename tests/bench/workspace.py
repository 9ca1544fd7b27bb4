"""The scratch folder in which everything runs, away from the user's own marks and cache."""

from __future__ import annotations

import itertools
import os
import shutil
from argparse import Namespace
from pathlib import Path

from corpus import Corpus
from process import Command, Contender, Environment, Finished, race, require, run
from terminal import Browser


class Profile:
    """One user's home folder, with refdesk's cache, marks and state in it."""

    def __init__(self, program: Path, home: Path) -> None:
        self.program = program
        self.home = home
        self.cache = home / ".cache"
        self.environment: Environment = {
            "HOME": str(home),
            "PATH": os.environ.get("PATH", os.defpath),
            "LC_ALL": "C.UTF-8",
            "TERM": "xterm-256color",
        }
        home.mkdir()

    def forget(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)

    def command(self, *arguments: str | Path) -> Command:
        return [self.program, *arguments]

    def run(self, command: Command) -> Finished:
        return run(command, self.environment, self.home / "output")

    def refdesk(self, *arguments: str | Path) -> float:
        return self.run(self.command(*arguments)).seconds

    def without_cache(self, contender: Contender) -> float:
        self.forget()
        return contender()

    def build_index(self, path: Path) -> float:
        self.forget()
        return self.refdesk("index", path)

    def output(self) -> str:
        """What the last command printed."""
        return (self.home / "output").read_text(encoding="utf-8")

    def browse(self, *arguments: str | Path) -> Browser:
        """Opens the browser at the top of the list, wherever it was left."""
        shutil.rmtree(self.home / ".local/state", ignore_errors=True)
        return Browser(self.command(*arguments), self.environment)

    def first_screen(self, path: Path, first_id: str) -> float:
        with self.browse(path) as browser:
            return browser.wait_for(first_id) - browser.started


class Workspace:
    def __init__(self, options: Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self._homes = itertools.count()
        self._corpora: dict[tuple[str, int], Corpus] = {}
        self._indexed: dict[Corpus, Profile] = {}

    def profile(self) -> Profile:
        return Profile(self.options.program, self.folder / f"home-{next(self._homes)}")

    def keep_index(self, corpus: Corpus, profile: Profile) -> None:
        self._indexed[corpus] = profile

    def indexed(self, corpus: Corpus) -> Profile:
        """A profile with no marks whose cache holds the corpus. The parts share the cache."""
        if corpus not in self._indexed:
            self._indexed[corpus] = self.profile()
            self._indexed[corpus].refdesk("index", corpus.path)
        shutil.rmtree(self._indexed[corpus].home / ".local", ignore_errors=True)
        return self._indexed[corpus]

    def corpus(self, count: int, kind: str = "full") -> Corpus:
        if (kind, count) not in self._corpora:
            path = self.folder / f"{kind}-{count}" / "reviews.jsonl"
            path.parent.mkdir()
            if self.options.corpus and kind == "full":
                with self.options.corpus.open("rb") as source, path.open("wb") as copy:
                    copied = sum(1 for line in itertools.islice(source, count) if copy.write(line))
                require(copied == count, f"{self.options.corpus} has only {copied} lines")
            else:
                command = [self.options.generator, kind, str(count), str(self.options.seed)]
                run(command, dict(os.environ), path)
            # Otherwise the kernel would write it out during some later measurement.
            with path.open("rb") as file:
                os.fsync(file.fileno())
            self._corpora[kind, count] = Corpus(path, count)
        return self._corpora[kind, count]

    def race(self, contenders: dict[str, Contender]) -> dict[str, float]:
        return race(contenders, self.options.repeats)

    def median(self, contender: Contender) -> float:
        return self.race({"": contender})[""]
