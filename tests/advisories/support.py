"""Invented OSV records."""

import datetime
import json

from posture.advisories.reading import read_advisories
from posture.files.disk import DiskFiles
from tests.support import TODAY, write_files

PURL = "pkg:npm/jail"
COMMIT_A, COMMIT_B = "a1" * 20, "b2" * 20


def span(*events, type="SEMVER", **more):
    """`span("introduced 1.0.0", "fixed 2.0.0")`"""
    return {"type": type, "events": [dict([event.split(" ", 1)]) for event in events], **more}


def entry(*ranges, package=None, **more):
    return {"package": package or {"ecosystem": "npm", "name": "jail"}, "ranges": list(ranges), **more}


def record(*affected, id="TEST-1", modified="2026-01-01T00:00:00Z", **more):
    affected = affected or [entry(span("introduced 0", "fixed 2.0.0"))]
    return {"id": id, "modified": modified, "summary": "An escape.", "affected": list(affected), **more}


def read(folder, *paths, purls=(PURL,)):
    return read_advisories(DiskFiles(folder, folder), paths, purls, datetime.date.fromisoformat(TODAY))


def load(folder, *records, purl=PURL):
    write_files(folder, {"osv.json": json.dumps(records)})
    advisories = read(folder, "osv.json", purls=[purl])
    assert advisories.problems == []
    return advisories


def outcome(folder, affected, version, purl=PURL):
    matches = load(folder, record(affected), purl=purl).matches(purl, version)
    return matches[0].outcome if matches else "unaffected"
