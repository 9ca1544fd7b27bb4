"""Opening a PDF, against a bare pdftotext."""

from __future__ import annotations

import json
import os
import re
import shutil
import textwrap
from functools import partial

from corpus import Corpus
from report import Targets, duration
from workspace import Workspace

PAGES, COLUMN_LINES = 10, 60


def make_pdf(corpus: Corpus) -> bytes:
    """Ten pages of two columns, each column a numbered section of the corpus's prose."""
    prose = " ".join(re.findall(r"[A-Za-z ,.]{60,}", b"".join(corpus.lines()).decode()))
    lines = textwrap.wrap(prose, 56)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
    ]
    for page in range(PAGES):
        stream = ""
        for column in (2 * page, 2 * page + 1):
            body = lines[column * COLUMN_LINES : (column + 1) * COLUMN_LINES]
            stream += f"BT {54 + 260 * (column % 2)} 730 Td 11 TL /F 12 Tf"
            stream += f" ({column + 1} Measurements) Tj T* /F 10 Tf\n"
            stream += "".join(f"({line}) '\n" for line in body) + "ET\n"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}endstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{5 + 2 * page} 0 R" for page in range(PAGES))
    objects[1] = f"<</Type/Pages/Count {PAGES}/Kids[{kids}]>>"
    pdf, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(pdf):010} 00000 n \n"
        pdf += f"{number} 0 obj\n{text}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(pdf)}\n%%EOF\n"
    return (pdf + table + trailer).encode()


def verify(space: Workspace, pdf: bytes, targets: Targets) -> None:
    count, profile = space.options.pdfs, space.profile()
    corpus = space.corpus(count)
    papers = space.folder / "verified"
    papers.mkdir()
    for line in corpus.lines():
        name = json.loads(line)["arxiv_id"].replace("/", "_")
        # The cache goes by content, so each copy ends in a comment of its own.
        (papers / f"{name}.pdf").write_bytes(pdf + f"%{name}\n".encode())
    checking = partial(profile.refdesk, "verify", "--papers", papers, corpus.path)
    each = 'find "$0" -name "*.pdf" -print0 | xargs -0 -n 1 -P "$1" sh -c \'pdftotext "$0" -\''
    times = space.race(
        {
            "refdesk": partial(profile.without_cache, checking),
            "pdftotext": lambda: profile.run(["sh", "-c", each, papers, str(os.cpu_count())]).seconds,
        }
    )
    targets.against("`verify`, first time", count, times, "pdftotext", 1 / 1.5)
    targets.note("`verify`, again", count, duration(space.median(checking)))


def measure(space: Workspace) -> None:
    if not shutil.which("pdftotext"):
        print("Papers were not measured: pdftotext is not installed.\n")
        return
    folder, profile = space.folder / "paper", space.profile()
    records, paper = folder / "review.json", folder / "papers" / "0000.00001v1.pdf"
    paper.parent.mkdir(parents=True)
    review = {"id": "1", "arxiv_id": "0000.00001", "paper_version": 1, "verdict": "ACCEPT"}
    records.write_text(json.dumps(review))
    given = space.options.paper
    paper.write_bytes(given.read_bytes() if given else make_pdf(space.corpus(8)))

    def pdftotext() -> float:
        return profile.run(["pdftotext", paper, "-"]).seconds

    pdftotext()
    early_words = re.findall(r"[A-Za-z]{8,}", profile.output()[:600])

    def open_pane() -> float:
        with profile.browse(records) as browser:
            browser.settle()
            unseen = [word for word in early_words if word not in browser.screen.text()]
            sent = browser.send("p")
            shown = browser.wait_until(
                lambda: any(word in browser.screen.text() for word in unseen), "the paper"
            )
            return shown - sent

    targets = Targets()
    for work, contender in (
        ("Key to paper on screen", open_pane),
        ("`outline`", partial(profile.refdesk, "outline", paper)),
    ):
        times = space.race(
            {"refdesk": partial(profile.without_cache, contender), "pdftotext": pdftotext}
        )
        targets.against(f"{work}, first time", 1, times, "pdftotext", 1 / 1.5)
        profile.refdesk("outline", paper)
        targets.under(f"{work}, opened before", 1, space.median(contender), 0.02)
    verify(space, paper.read_bytes(), targets)
    targets.print(f"A PDF: {given.name}" if given else f"A PDF of {PAGES} pages")
