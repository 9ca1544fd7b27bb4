"""A program in a pseudo-terminal, and refdesk's browser in particular."""

from __future__ import annotations

import fcntl
import os
import re
import select
import signal
import struct
import termios
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from process import TIME_LIMIT, Broken, Command, Environment, require, spawn
from screen import COLUMNS, ROWS, Screen

FRAME_END = b"\x1b[?2026l"
PATIENCE = 30.0
Self = TypeVar("Self", bound="Terminal")


class Terminal:
    def __init__(self, command: Command, environment: Environment) -> None:
        self.screen = Screen()
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        files = [
            (os.POSIX_SPAWN_OPEN, 0, os.ttyname(slave), os.O_RDWR, 0),
            (os.POSIX_SPAWN_DUP2, 0, 1),
            (os.POSIX_SPAWN_DUP2, 0, 2),
        ]
        self.started = self.arrived = time.perf_counter()
        self._pid = spawn(command, environment, files)
        os.close(slave)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.killpg(self._pid, signal.SIGKILL)
        os.close(self._master)
        os.waitpid(self._pid, 0)

    def _read(self, seconds: float) -> bytes:
        if not select.select([self._master], [], [], max(seconds, 0))[0]:
            return b""
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            data = b""
        self.arrived = time.perf_counter()
        if not data:
            raise Broken(f"the program ended, showing:\n{self.screen.text()}")
        return data

    def update(self, seconds: float) -> bool:
        """Takes in the next output, if any comes in time."""
        data = self._read(seconds)
        self.screen.feed(data)
        return bool(data)

    def wait_until(self, wanted: Callable[[], bool], what: str, seconds: float = PATIENCE) -> float:
        """Gives the moment at which the output that satisfied `wanted` arrived."""
        deadline = time.perf_counter() + seconds
        while not wanted():
            left = deadline - time.perf_counter()
            if left < 0 or not self.update(left):
                raise Broken(f"waited in vain for {what}:\n{self.screen.text()}")
        return self.arrived

    def wait_for(self, text: str, seconds: float = PATIENCE) -> float:
        return self.wait_until(lambda: text in self.screen.text(), repr(text), seconds)

    def _total(self, pattern: str, files: str) -> int | None:
        """The sum of a figure over files in /proc, or None on a system without them."""
        texts = [path.read_text() for path in Path(f"/proc/{self._pid}").glob(files)]
        numbers = re.findall(pattern, "\n".join(texts), re.MULTILINE)
        return sum(map(int, numbers)) if numbers else None

    def private_bytes(self) -> int | None:
        kibibytes = self._total(r"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", "status")
        return None if kibibytes is None else kibibytes * 1024

    def wake_ups(self) -> int | None:
        return self._total(r"ctxt_switches:\s*(\d+)", "task/*/status")

    def cpu_ticks(self) -> int:
        fields = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])


class Browser(Terminal):
    """Its screen changes a whole frame at a time."""

    _partial = b""

    def update(self, seconds: float) -> bool:
        # Nothing is parsed until the frame is whole, so parsing is never part of a measured time.
        while FRAME_END not in self._partial:
            data = self._read(seconds)
            if not data:
                return False
            self._partial += data
        frames, _, self._partial = self._partial.rpartition(FRAME_END)
        self.screen.feed(frames)
        return True

    def header(self) -> str:
        return self.screen.lines()[0]

    def is_busy(self) -> bool:
        header = self.header()
        return not header.startswith(" refdesk") or "loading" in header or "indexing" in header

    def settle(self) -> None:
        self.wait_until(lambda: not self.is_busy(), "the index", TIME_LIMIT)

    def send(self, key: str) -> float:
        """Gives the moment at which the key was sent."""
        while self.update(0):
            pass
        sent = time.perf_counter()
        os.write(self._master, key.encode())
        return sent

    def press(self, key: str) -> float:
        """The seconds from a key to its frame.

        Background work draws frames too. So the key's frame is the first that changes more than
        the header, or the very first if no such frame follows soon.
        """
        while self.update(0):
            pass
        body = self.screen.lines()[1:]
        sent = self.send(key)
        require(self.update(PATIENCE), f"no frame followed the key {key!r}")
        first = self.arrived
        while self.screen.lines()[1:] == body:
            if not self.update(sent + 0.1 - time.perf_counter()):
                return first - sent
        return self.arrived - sent

    def type(self, keys: str) -> list[float]:
        return [self.press(key) for key in keys]
