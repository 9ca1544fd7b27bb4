"""The same jobs, as refdesk and each of its peers is asked for them."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

from corpus import Corpus
from process import Command

PROGRAMS = {"DuckDB": "duckdb", "ripgrep": "rg", "jq": "jq", "VisiData": "vd"}

FILTER = "verdict:conditional confidence:high novelty:>5"
LIST = ["list", "-q", FILTER, "-s", "-novelty,arxiv_id", "--fields", "arxiv_id,verdict,confidence"]

SQL = """SELECT arxiv_id, verdict, confidence FROM {}
    WHERE verdict = 'CONDITIONAL' AND confidence = 'HIGH' AND novelty_score > 5
    ORDER BY novelty_score DESC, arxiv_id"""
SQL_COLUMNS = "{arxiv_id: 'TEXT', verdict: 'TEXT', confidence: 'TEXT', novelty_score: 'DOUBLE'}"
JQ = """[inputs | select(.verdict == "CONDITIONAL" and .confidence == "HIGH" and .novelty_score > 5)
    | [-.novelty_score, .arxiv_id, .verdict, .confidence]] | sort[] | .[1:] | @tsv"""


def installed(peer: str) -> bool:
    return shutil.which(PROGRAMS[peer]) is not None


def expected_list(corpus: Corpus) -> str:
    rows = sorted(
        (-record["novelty_score"], record["arxiv_id"])
        for line in corpus.lines()
        if b'"HIGH"' in line and b'"CONDITIONAL"' in line
        if (record := json.loads(line))["verdict"] == "CONDITIONAL"
        if record["confidence"] == "HIGH" and (record["novelty_score"] or 0) > 5
    )
    return "".join(f"{arxiv_id}\tCONDITIONAL\tHIGH\n" for _, arxiv_id in rows)


def _duckdb(sql: str, *database: str | Path) -> Command:
    offline = "SET autoinstall_known_extensions = false; "
    return ["duckdb", "-noheader", "-list", "-separator", "\t", *database, "-c", offline + sql]


def _read_ndjson(path: Path, options: str = "") -> str:
    return "read_ndjson('" + str(path).replace("'", "''") + f"'{options})"


def duckdb_scan(path: Path) -> Command:
    return _duckdb(SQL.format(_read_ndjson(path, f", columns = {SQL_COLUMNS}")))


def expected_path(corpus: Corpus) -> str:
    blocks = (json.loads(line).get("desk_editor") or {} for line in corpus.lines())
    return "".join(f"{block.get('reading_group') or ''}\n" for block in blocks)


def duckdb_path(path: Path) -> Command:
    # Given one column and no `records`, DuckDB first samples the file, at five times the cost.
    columns = "{desk_editor: 'STRUCT(reading_group TEXT)'}"
    source = _read_ndjson(path, f", records = true, columns = {columns}")
    return _duckdb(f"SELECT coalesce(desk_editor.reading_group, '') FROM {source}")


def duckdb_path_filter(database: Path) -> Command:
    sql = "SELECT count(*) FROM reviews WHERE desk_editor.reading_group = 'maybe'"
    return _duckdb(sql, "-readonly", database)


def duckdb_import(path: Path, database: Path) -> Command:
    return _duckdb(f"CREATE TABLE reviews AS FROM {_read_ndjson(path)}", database)


def duckdb_query(database: Path) -> Command:
    return _duckdb(SQL.format("reviews"), "-readonly", database)


def duckdb_ratings(folder: Path) -> Command:
    files = str(folder / "*.json").replace("'", "''")
    columns = "{content: 'STRUCT(rating STRUCT(value TEXT))'}"
    source = f"read_json('{files}', format = 'array', records = true, columns = {columns})"
    rating = "split_part(content.rating.value, ':', 1)::INT"
    return _duckdb(f"SELECT count(*) FROM {source} WHERE {rating} >= 8")


def jq_scan(path: Path) -> Command:
    return ["jq", "--null-input", "--raw-output", JQ, path]


def ripgrep_count(literal: str, path: Path) -> Command:
    return ["rg", "--count", "--ignore-case", "--fixed-strings", literal, path]


def visidata(*arguments: str | Path) -> Command:
    return ["vd", "--motd-url", "", "--plugins-url", "", *arguments]


def version_command(peer: str) -> Command:
    return visidata("--version") if peer == "VisiData" else [PROGRAMS[peer], "--version"]
