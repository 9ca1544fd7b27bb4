"""Starting programs, and timing them against one another."""

from __future__ import annotations

import os
import shlex
import signal
import statistics
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TIME_LIMIT = 600.0
# A contender that has used this many seconds is not run again.
BUDGET = 4.0

Command = Sequence["str | Path"]
Environment = dict[str, str]
Contender = Callable[[], float]


class Broken(Exception):
    """A program failed, or two answers differ."""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Broken(message)


def spawn(command: Command, environment: Environment, files: list[tuple[Any, ...]]) -> int:
    """Starts a program in a session of its own, without the cost of forking Python."""
    words = [str(word) for word in command]
    return os.posix_spawnp(
        words[0], words, environment, file_actions=files, setsid=True, setsigdef=[signal.SIGPIPE]
    )


@dataclass(frozen=True)
class Finished:
    seconds: float
    peak_bytes: int


def run(command: Command, environment: Environment, output: Path) -> Finished:
    """Runs a program that must succeed, with its standard output in a file."""
    errors = output.with_name("errors")
    with output.open("wb") as out, errors.open("wb") as err:
        start = time.perf_counter()
        pid = spawn(
            command,
            environment,
            [
                (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                (os.POSIX_SPAWN_DUP2, out.fileno(), 1),
                (os.POSIX_SPAWN_DUP2, err.fileno(), 2),
            ],
        )
        watchdog = threading.Timer(TIME_LIMIT, os.killpg, (pid, signal.SIGKILL))
        watchdog.start()
        try:
            _, status, usage = os.wait4(pid, 0)
            seconds = time.perf_counter() - start
        except KeyboardInterrupt:
            os.killpg(pid, signal.SIGKILL)
            raise
        finally:
            watchdog.cancel()
    if status != 0:
        raise Broken(
            f"{shlex.join(map(str, command))} ended with {os.waitstatus_to_exitcode(status)}: "
            + errors.read_text(errors="replace")[:1000]
        )
    return Finished(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def race(contenders: dict[str, Contender], repeats: int) -> dict[str, float]:
    """Runs the contenders in turn, round after round, and gives each one's median."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, contender in contenders.items():
            if sum(samples[name]) < BUDGET:
                samples[name].append(contender())
    return {name: statistics.median(times) for name, times in samples.items()}
