"""Pictures in the paper pane, as sixels, which cost the most to make and to send."""

from __future__ import annotations

import json
import math
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from keys import ENTER, KEY_LIMIT
from report import Targets, megabytes
from screen import COLUMNS, Screen
from terminal import Browser
from workspace import Profile, Workspace

PAGES = 40
OVERLAY = re.compile(rb"\x1b7.*?\x1b8", re.DOTALL)


class PictureScreen(Screen):
    """Counts the pieces of pictures, which are no text."""

    pieces = 0

    def feed(self, data: bytes) -> None:
        self.pieces += data.count(b"\x1bP")
        super().feed(OVERLAY.sub(b"", data))


def page_with_plot(number: int) -> str:
    prose = "(The curve below shows how the measured rate moves while the load is raised in steps.) '\n"
    curves = "".join(
        f"{red} 0 {1 - red} RG 160 400 m\n"
        + "".join(f"{160 + x} {400 + 60 * math.sin(x * (red + 1) / (9 + number)):.1f} l\n" for x in range(290))
        + "S\n"
        for red in (0, 1)
    )
    return (
        f"BT /F 10 Tf 12 TL 130 740 Td {prose * 18} ET\n150 320 310 160 re S\n{curves}"
        f"BT /F 10 Tf 200 300 Td (Figure {number}: The rate against the load.) Tj ET\n"
        f"BT /F 10 Tf 12 TL 130 270 Td {prose * 16} ET\n"
    )


def write_paper(folder: Path, pages: list[str], size: str = "612 792") -> Path:
    """Gives the review, whose comments cite the figures in turn."""
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 {size}]>>",
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>",
    ]
    for stream in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}endstream")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    (folder / "papers").mkdir(parents=True)
    (folder / "papers/0000.00001v1.pdf").write_text(f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF\n")
    comments = [{"section": f"Figure {number}", "comment": "Unclear."} for number in (1, 9)]
    review = {"arxiv_id": "0000.00001", "paper_version": 1, "referee_report": {"major_comments": comments}}
    (folder / "review.json").write_text(json.dumps(review))
    return folder / "review.json"


class Reader:
    """Someone at the Comments tab of a paper that has been opened before."""

    def __init__(self, profile: Profile, review: Path) -> None:
        profile.refdesk("outline", review.parent / "papers/0000.00001v1.pdf")
        self.browser: Browser = profile.browse(review)
        self.screen = self.browser.screen = PictureScreen()
        self.browser.settle()
        self.browser.press("2")

    def pause(self) -> None:
        """Reads until what is made ahead has been made."""
        while self.browser.update(0.4):
            pass

    def picture_after(self, key: str) -> float:
        sent, before = self.browser.send(key), self.screen.pieces
        return self.browser.wait_until(lambda: self.screen.pieces > before, "a picture") - sent


def measure(space: Workspace) -> None:
    if not shutil.which("pdftoppm"):
        print("Pictures were not measured: pdftoppm is not installed.\n")
        return
    profile = space.profile()
    (profile.home / ".config/refdesk").mkdir(parents=True)
    (profile.home / ".config/refdesk/config").write_text("pictures = sixel\n")
    plots = write_paper(space.folder / "plots", [page_with_plot(n + 1) for n in range(PAGES)])
    huge = write_paper(space.folder / "huge", [page_with_plot(1)], "900000 900000")

    def last_of(keys: str) -> Callable[[], float]:
        def contender() -> float:
            reader = Reader(profile, plots)
            with reader.browser:
                for key in keys[:-1]:
                    reader.picture_after(key)
                    reader.pause()
                return reader.picture_after(keys[-1])

        return contender

    def refusal() -> float:
        with Reader(profile, huge).browser as browser:
            sent = browser.send("V")
            return browser.wait_for("No picture") - sent

    def by_hand() -> float:
        # The page is as wide as the pane has it, and chafa does not scale it again.
        draw = f'pdftoppm -f 2 -l 2 -scale-to-x {5 * COLUMNS} -scale-to-y -1 -png "$0"'
        show = f"chafa -f sixels -s {5 * COLUMNS // 8}x -"
        return profile.run(["sh", "-c", f"{draw} | {show}", plots.parent / "papers/0000.00001v1.pdf"]).seconds

    targets = Targets()
    targets.under("Key to picture, first time", 1, space.median(last_of(ENTER)), 0.1)
    targets.under("The next comment's picture", 1, space.median(last_of(ENTER + "]")), KEY_LIMIT)
    targets.under("A picture seen before", 1, space.median(last_of(ENTER + "][")), KEY_LIMIT)
    peers = {"pdftoppm and chafa": by_hand} if shutil.which("chafa") else {}
    for work, keys in (("Turn the page", "V>"), ("Go to a page that is not made ahead", "VG")):
        times = space.race({"refdesk": last_of(keys), **peers})
        targets.against(work, 1, times, "pdftoppm and chafa", 2)
    targets.under("Refuse a huge page", 1, space.median(refusal), 0.1)
    reader = Reader(profile, plots)
    with reader.browser as browser:
        for key in "V" + ">" * (PAGES - 1):
            reader.picture_after(key)
        if memory := browser.private_bytes():
            targets.under(f"Memory after {PAGES} pages", 1, memory, 64e6, megabytes)
    targets.print("Pictures")
