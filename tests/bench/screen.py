"""Enough of an xterm to know what text a curses program has drawn. Every character is one cell."""

from __future__ import annotations

import codecs
import re

ROWS, COLUMNS = 36, 120

TOKEN = re.compile(
    r"(?P<text>[^\x00-\x1f]+)"
    r"|\x1b\[(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])"
    r"|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
    r"|(?P<control>\x1b[()].|\x1b[^\[\]()]|[^\x1b])",
    re.DOTALL,
)


class Screen:
    def __init__(self) -> None:
        self._cells = [[" "] * COLUMNS for _ in range(ROWS)]
        self._row = self._column = self._top = 0
        self._bottom = ROWS - 1
        self._last = " "
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""

    def lines(self) -> list[str]:
        return ["".join(row).rstrip() for row in self._cells]

    def text(self) -> str:
        return "\n".join(self.lines())

    def feed(self, data: bytes) -> None:
        text = self._unfinished + self._decoder.decode(data)
        at = 0
        while token := TOKEN.match(text, at):
            at = token.end()
            if token["text"]:
                self._write(token["text"])
            elif token["control"]:
                self._control(token["control"])
            elif token["final"] and re.fullmatch(r"[\d;]*", token["parameters"]):
                numbers = [int(number or 0) for number in token["parameters"].split(";")]
                self._move(token["final"], *(numbers + [0])[:2])
                self._edit(token["final"], numbers[0])
        self._unfinished = text[at:]

    def _write(self, text: str) -> None:
        for self._last in text:
            if self._column == COLUMNS:
                self._control("\r")
                self._control("\n")
            self._cells[self._row][self._column] = self._last
            self._column += 1

    def _scroll(self, top: int, count: int) -> None:
        """Moves the lines from `top` to the bottom margin up, or down for a negative count."""
        for _ in range(abs(count)):
            del self._cells[top if count > 0 else self._bottom]
            self._cells.insert(self._bottom if count > 0 else top, [" "] * COLUMNS)

    def _control(self, control: str) -> None:
        if control == "\n" and self._row == self._bottom:
            self._scroll(self._top, 1)
        elif control == "\x1bM" and self._row == self._top:
            self._scroll(self._top, -1)
        elif control == "\t":
            self._move("C", 8 - self._column % 8, 0)
        elif final := {"\r": "G", "\n": "B", "\b": "D", "\x1bM": "A"}.get(control):
            self._move(final, 1, 0)

    def _move(self, final: str, first: int, second: int) -> None:
        count, row, column = max(first, 1), self._row, self._column
        if final == "r":
            self._top, self._bottom = count - 1, min(second or ROWS, ROWS) - 1
        target = {
            "A": (row - count, column),
            "B": (row + count, column),
            "C": (row, column + count),
            "D": (row, column - count),
            "G": (row, count - 1),
            "H": (count - 1, second - 1),
            "d": (count - 1, column),
            "r": (0, 0),
        }.get(final)
        if target:
            self._row = min(max(target[0], 0), ROWS - 1)
            self._column = min(max(target[1], 0), COLUMNS - 1)

    def _edit(self, final: str, number: int) -> None:
        count, line, column = max(number, 1), self._cells[self._row], self._column
        if final == "b":
            self._write(self._last * count)
        elif final in "KJ":
            start, end = {0: (column, COLUMNS), 1: (0, column + 1)}.get(number, (0, COLUMNS))
            line[start:end] = " " * (end - start)
            if final == "J":
                for row in range(self._row + 1 if number == 0 else 0, ROWS):
                    self._cells[row] = [" "] * COLUMNS
        elif final in "X@P":
            line[column : column + (0 if final == "@" else count)] = " " * count * (final != "P")
        elif final in "LMST":
            self._scroll(self._row if final in "LM" else self._top, count * (-1) ** (final in "LT"))
        line[:] = (line + [" "] * (COLUMNS - len(line)))[:COLUMNS]
