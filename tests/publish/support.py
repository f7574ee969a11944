"""Projects that use every part of the format, and ways to look at what is published from them."""

import copy
import datetime
import json
from functools import cache
from html.parser import HTMLParser

import markdown

from posture.checking import check_project
from posture.publish.brief import brief_of
from posture.publish.pages.site import MARKDOWN_EXTENSIONS, home_page, site_files
from posture.view.surfaces import public_view
from tests.support import load_yaml, run_posture, to_yaml, today_in, write_files

SPEC = "specs/snippet-runner.yaml"
FIRECRACKER = "pkg:github/firecracker-microvm/firecracker"
TROUBLESOME = (
    '</title><script>window.injected=1</script> "><img src=x onerror=window.injected=1> {: onclick="x" } '
    '[a](javascript:window.injected=1) | {{ 7*7 }} {% raw %} --8<-- "mkdocs.yml" '
    "&amp; <!-- ' {++x++} :smile:"
)


def load_spec(project, path=SPEC):
    return load_yaml(project / path)


def save_spec(project, spec, path=SPEC):
    write_files(project, {path: to_yaml(spec, sort_keys=False)})


def change_spec(project, change):
    """`change` is given the spec and its one environment."""
    spec = load_spec(project)
    change(spec, spec["environments"]["worker"])
    save_spec(project, spec)
    return project


def acceptance(reason, until="2027-06-30", by="Platform team"):
    return {"reason": reason, "by": by, "until": until, "basis": "temporary"}


def source(says="What the code does.", **keys):
    cited = {"repo": "https://github.com/example/runner", "commit": "a" * 40, "path": "src/run.py"}
    return {
        "kind": "source",
        "says": says,
        **cited,
        "lines": [3, 9],
        "contains": "x",
        "date": "2026-01-02",
    } | keys


def probe_record(verdicts, date="2026-12-01"):
    controls = {name: {"verdict": verdict, "reason": reason} for name, (verdict, reason) in verdicts.items()}
    return json.dumps({"format": 1, "date": date, "controls": controls})


def osv_record(fixed="1.15.2", kind="SEMVER", purl=FIRECRACKER, summary="A device bug."):
    versions = {"type": kind, "events": [{"introduced": "0"}, {"fixed": fixed}]}
    if kind == "GIT":
        versions["repo"] = "https://github.com/firecracker-microvm/firecracker"
    affected = [{"package": {"purl": purl}, "ranges": [versions]}]
    return json.dumps(
        {"id": "TEST-2026-1", "modified": "2026-11-01T00:00:00Z", "summary": summary, "affected": affected}
    )


def use_everything(project, text):
    """Rewrites the example so that `text` is in every public field that takes prose. It has errors."""
    spec = load_spec(project)
    worker = spec["environments"]["worker"]
    spec.update(name=text, summary=text, notice=text, out_of_scope=[text], open_questions=[text])
    spec["owner"]["name"] = spec["untrusted_code"]["what"] = text
    for named in (*spec["attackers"].values(), *spec["assets"].values(), *worker["boundaries"].values()):
        named["name"] = text
    spec["evidence"].update(
        code=source(text, path="docs/a b(c)[d]{e}.md"),
        looked={"kind": "search", "looked_in": [text], "date": "2026-02-03", "says": text},
        run={"kind": "probe", "path": "probe.json", "says": text},
    )
    worker.update(name=text, summary=text, evidence=["code", "looked", "run"])
    worker["boundaries"] = {
        "tables": {"kind": "other", "name": text, "how": text, "bypassed": text, "protects": ["guest"]},
        **worker["boundaries"],
    }
    worker["controls"]["intake.attribution"].update(how=text, evidence=["code"], disputed_by=["code"])
    del worker["controls"]["resources.cpu"]
    worker["accepted"]["intake.attribution"] = acceptance(text, by=text)
    worker["accepted"]["TEST-2026-1"] = acceptance(text)
    worker["detections"]["vmm-audit"]["signal"] = text
    worker["claims"]["no-escapes"].update(statement=text, falsified_by=text)
    bare = {"name": text, "execution": "may-run", "reaches": ["queue-credentials"]}
    spec["environments"].update(
        child={"inherits": "snippet-runner/worker", "accepted": {"single-barrier": acceptance(text)}},
        bare={**bare, "boundaries": "none", "accepted": {"no-boundary": acceptance(text)}},
        hidden={**copy.deepcopy(bare), "boundaries": "unknown", "controls": {"network.*": "unknown"}},
    )
    save_spec(project, spec)
    added = {"level": "should", "title": text, "question": text, "why": text, "how_to_check": text}
    checklist = {
        "format": 1,
        "layers": {"agent": {"title": text, "summary": text}},
        "controls": {"agent.approval": {**added, "sources": [text]}, "intake.attribution": {"level": "must"}},
        "dropped": {"platform.dedicated-hosts": {"reason": text}},
    }
    settings = {"checklists": ["team.yaml"], "advisories": ["osv.json"], "publish_advisories": True}
    verdicts = {"privilege.capabilities": ("holds", text), "privilege.non-root": ("contradicted", text)}
    return write_files(
        project,
        {
            "posture.yaml": to_yaml({"format": 1, **settings}),
            "team.yaml": to_yaml(checklist),
            "probe.json": probe_record(verdicts),
            "osv.json": osv_record(summary=text),
        },
    )


def view_of(project, draft=False):
    checked = check_project(project, datetime.date.fromisoformat(today_in(project)))
    assert draft or not checked.errors, checked.errors
    return public_view(checked.assessment, draft=draft)


def everything_published(project, draft=False):
    view = view_of(project, draft)
    return {**site_files(view), "index.md": home_page(view), "brief": brief_of(view)}


def build(project, *args):
    return run_posture("build", "--today", today_in(project), *args, cwd=project)


def tree_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Html(HTMLParser):
    """The elements of a page, and its text with the spacing evened out."""

    def __init__(self, html):
        super().__init__()
        self.elements = []
        self._pieces = []
        self.feed(html)
        self.close()
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_endtag(self, tag):
        if tag in ("p", "th", "td", "li"):
            self._pieces.append(" ")

    def handle_data(self, data):
        self._pieces.append(data)

    def values_of(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]


@cache
def _renderer(*extensions):
    return markdown.Markdown(extensions=["meta", "toc", "tables", *MARKDOWN_EXTENSIONS, *extensions])


def rendered(text, extensions=()):
    return Html(_renderer(*extensions).reset().convert(text))


def page_of(project, path="surfaces/snippet-runner.md", draft=False):
    return rendered(site_files(view_of(project, draft))[path])
