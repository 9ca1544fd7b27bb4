"""The browser's first screen, keys, memory and rest, against VisiData."""

from __future__ import annotations

import itertools
import statistics
import time

import keys
import peers
from corpus import Corpus
from process import TIME_LIMIT, Contender, require
from report import Targets, duration, megabytes, percentile
from terminal import Browser, Terminal
from workspace import Workspace

# VisiData needs about twice the input's size in memory.
VISIDATA_LOADS_UP_TO = 20_000


def first_screens(space: Workspace, corpus: Corpus, targets: Targets) -> None:
    warm, cold = space.indexed(corpus), space.profile()

    def uncached() -> float:
        cold.forget()
        return cold.first_screen(corpus.path, corpus.first_id)

    def visidata() -> float:
        with Terminal(peers.visidata(corpus.path), cold.environment) as terminal:
            return terminal.wait_for(corpus.first_id) - terminal.started

    contenders: dict[str, Contender] = {
        "no cache": uncached,
        "cached": lambda: warm.first_screen(corpus.path, corpus.first_id),
    }
    times = space.race(contenders | ({"VisiData": visidata} if peers.installed("VisiData") else {}))
    for state in contenders:
        work = f"First usable screen, {state}"
        targets.against(work, corpus.count, times | {"refdesk": times[state]}, "VisiData", 20)
        targets.under(work, corpus.count, times[state], 0.025)


def report_keys(work: str, corpus: Corpus, times: list[float], targets: Targets) -> None:
    if not times:
        targets.note(work, corpus.count, "over before the first key")
        return
    work = f"{work}: p99 of {len(times):,}, median {duration(statistics.median(times))}"
    targets.under(work, corpus.count, percentile(times, 0.99), keys.KEY_LIMIT)


def report_memory(space: Workspace, corpus: Corpus, ours: int, targets: Targets) -> None:
    targets.under("Private memory after those keys", corpus.count, ours, 40e6, megabytes)
    if corpus.count > VISIDATA_LOADS_UP_TO:
        return
    sizes: dict[str, float] = {"refdesk": ours}
    if peers.installed("VisiData"):
        with Terminal(peers.visidata(corpus.path), space.profile().environment) as terminal:
            terminal.wait_for(f" {corpus.count} rows", TIME_LIMIT)
            sizes["VisiData"] = terminal.private_bytes() or 0
    targets.against("Private memory", corpus.count, sizes, "VisiData", 20, megabytes)


def report_rest(browser: Browser, corpus: Corpus, seconds: float, targets: Targets) -> None:
    while browser.update(seconds / 4):
        pass
    wake_ups, ticks = browser.wake_ups() or 0, browser.cpu_ticks()
    time.sleep(seconds)
    work = f"in {seconds:g} s at rest"
    targets.none(f"Wake-ups {work}", corpus.count, (browser.wake_ups() or 0) - wake_ups)
    targets.none(f"CPU ticks {work}", corpus.count, browser.cpu_ticks() - ticks)


def keys_when_cached(space: Workspace, corpus: Corpus, targets: Targets) -> None:
    scripts = keys.everyday(corpus) * space.options.repeats
    with space.indexed(corpus).browse(corpus.path) as browser:
        browser.settle()
        times = [seconds for script in scripts for seconds in script.play(browser)]
        header = browser.header()
        require(f"of {corpus.count}" in header.replace(",", ""), f"a wrong count: {header}")
        report_keys("Key to frame", corpus, times, targets)
        memory = browser.private_bytes()
        if memory is not None:
            report_rest(browser, corpus, space.options.rest, targets)
    if memory is not None:
        report_memory(space, corpus, memory, targets)


def keys_while_indexing(space: Workspace, corpus: Corpus, targets: Targets) -> None:
    scripts = itertools.cycle(keys.everyday(corpus))
    times: list[float] = []
    with space.profile().browse(corpus.path) as browser:
        deadline = browser.wait_for(corpus.first_id) + TIME_LIMIT
        while browser.is_busy():
            require(time.perf_counter() < deadline, "the index was never finished")
            times += next(scripts).play(browser)
        report_keys("Key to frame while indexing", corpus, times, targets)
        if memory := browser.private_bytes():
            targets.under("Private memory once indexed", corpus.count, memory, 40e6, megabytes)


def measure(space: Workspace) -> None:
    targets = Targets()
    for count in space.options.sizes:
        corpus = space.corpus(count)
        first_screens(space, corpus, targets)
        keys_when_cached(space, corpus, targets)
        keys_while_indexing(space, corpus, targets)
    targets.print("The browser")
