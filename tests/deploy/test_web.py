import pytest

from posture.deploy import controls as c
from posture.deploy.compare.gains import gains
from posture.deploy.config import ConfigRequest, Configs
from posture.deploy.readers.web.policy import DIRECTIVES
from posture.deploy.readers.web.table import ATTRIBUTES, TOKENS
from posture.findings import InputError
from tests.deploy.support import MemoryFiles, assert_changes, case, gained, given, read

SANDBOX, SOURCE, POLICY = 'sandbox="allow-scripts"', 'src="/preview/"', "default-src 'self'"
API = "https://api.example.org/v1/"
BOTH = {SANDBOX: 'sandbox="allow-scripts allow-same-origin"'}
ELSEWHERE = {**BOTH, SOURCE: 'src="https://run.example.net/a"'}
NO, UNSURE = {"no": "separate-origin"}, {"unsure": "separate-origin"}

CASES = [
    case("an empty sandbox", {SANDBOX: "sandbox"}),
    case("the first attribute wins", {SANDBOX: f'{SANDBOX} sandbox="allow-same-origin"'}),
    case("a data block", {"</body>": '<script type="application/ld+json">{}</script>'}),
    case("no sandbox", {SANDBOX: ""}, **NO),
    case("both tokens", BOTH, **NO),
    case("capitals and entities", {SANDBOX: 'SANDBOX="Allow-Scripts\tallow&#45;same-origin"'}, **NO),
    case("no source", {**BOTH, SOURCE: ""}, **NO),
    case("srcdoc beats src", {**BOTH, SOURCE: 'src="https://run.example.net" srcdoc="a"'}, **NO),
    case("a placeholder in the path", {**BOTH, SOURCE: 'src="/preview/{{ id }}"'}, **NO),
    case("a placeholder for the host", {**BOTH, SOURCE: 'src="{{ host }}/a"'}, **UNSURE),
    case("another origin", ELSEWHERE, **UNSURE),
    case("a base elsewhere", {**BOTH, "<title>": '<base href="//run.example.net"><title>'}, **UNSURE),
    case("no scripts", {SANDBOX: 'sandbox="allow-same-origin"'}, **UNSURE),
    case("a way out", {"allow-scripts": "allow-popups allow-popups-to-escape-sandbox"}, **UNSURE),
    case("top navigation", {"allow-scripts": "allow-top-navigation"}, **UNSURE),
    case("an unknown token", {"allow-scripts": "allow-all"}, **UNSURE),
    case("tokens from a template", {"allow-scripts": "<?= $tokens ?>"}, **UNSURE),
    case("a conditional attribute", {SANDBOX: f"{{% if a %}} {SANDBOX} {{% endif %}}"}, **UNSURE),
    case("a script", {"</body>": '<script src="app.js"></script>'}, **UNSURE),
    case("a handler", {"<body>": '<body onload="start()">'}, **UNSURE),
    case(
        "a frame that can reach the page",
        {"</body>": '<iframe src="/menu"></iframe>'},
        target="preview",
        **UNSURE,
    ),
]
WEAKENINGS = [
    {"allow-scripts": "allow-scripts allow-same-origin"},
    {POLICY: "default-src *"},
    {SOURCE: "src=a allow=usb"},
]


@pytest.mark.parametrize(("edits", "expected"), CASES)
def test_verdicts(edits, expected):
    assert_changes("web", edits, **expected)


def test_only_a_frames_controls_are_judged_and_no_policy_confirms_egress():
    report = read("web", {POLICY: "default-src 'none'; form-action 'none'", API: "'none'"})
    assert {control: verdict.outcome for control, verdict in report.verdicts.items()} == {
        c.SEPARATE_ORIGIN: "holds",
        **dict.fromkeys((c.EGRESS, c.INTERNAL_REACH, c.METADATA, c.DNS), "cannot-tell"),
    }
    assert report.verdicts[c.SEPARATE_ORIGIN].span.line == 10
    assert ("privilege", "allow-scripts") in given(report)


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        *(({SANDBOX: "sandbox"}, {SANDBOX: f"sandbox={token}"}) for token in TOKENS),
        (BOTH, {SANDBOX: ""}),
        (ELSEWHERE, BOTH),
        (
            {"allow-scripts": "allow-top-navigation-by-user-activation"},
            {"allow-scripts": "allow-top-navigation"},
        ),
        ({}, {"<iframe": '<iframe allow="camera"'}),
        ({}, {"<iframe": "<iframe allowfullscreen"}),
        ({"<iframe": '<iframe allow="camera"'}, {"<iframe": '<iframe allow="camera *"'}),
        ({"<iframe": "<iframe allow=\"sync-xhr 'none'\""}, {}),
        ({**BOTH, "<iframe": "<iframe credentialless"}, BOTH),
        ({"<iframe": "<iframe csp=\"default-src 'none'\""}, {}),
        (
            {SOURCE: "srcdoc=\"<meta http-equiv=content-security-policy content='img-src'>\""},
            {SOURCE: "srcdoc"},
        ),
        ({}, {"<meta": "<div></div><meta"}),
        ({"<html>": "{% load static %}"}, {"<html>": "{% load static %}", API: "*"}),
        ({}, {"Security-Policy": "Security-Policy-Report-Only"}),
        ({}, {POLICY: f"{POLICY} 'unsafe-eval'"}),
        ({}, {POLICY: f"{POLICY} data:"}),
        ({}, {POLICY: f"{POLICY} café.example"}),
        ({}, {POLICY: f"connect-src *; {POLICY}"}),
        ({}, {POLICY: f"{POLICY}; worker-src *"}),
        ({POLICY: f"{POLICY}; form-action 'none'"}, {}),
        ({POLICY: "default-src 'unsafe-inline' 'nonce-a'"}, {POLICY: "default-src 'unsafe-inline'"}),
        ({"</head>": "<meta http-equiv=content-security-policy content=img-src></head>"}, {}),
        *(
            ({}, {API: source})
            for source in (
                "*",
                "https:",
                "https://*.example.org",
                "http://api.example.org/v1/",
                "https://api.example.org:*",
                "https://api.example.org",
                f"{API} wss://a.example",
            )
        ),
        ({}, {"</body>": "<script>f.removeAttribute('sandbox')</script>"}),
    ],
)
def test_the_gate_stops_what_widens_and_passes_the_way_back(narrow, wide):
    sides = [read("web", edits) for edits in (narrow, wide)]
    assert gains(*sides)
    assert not gains(*reversed(sides))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"Preview</title>": "Other</title>", SOURCE: 'src="/other" width="3" class="a"'}),
        ({}, {API: "HTTPS://API.example.org:443/v1/"}),
        (ELSEWHERE, {SOURCE: 'src="https://RUN.example.net:443/b"'}),
        ({POLICY: "script-src 'sha256-YQ=='"}, {POLICY: "script-src 'sha256-Yg=='"}),
        ({"</body>": "<script>start(1)</script>"}, {"</body>": "<script>start(2)</script>"}),
    ],
)
def test_harmless_changes_pass(before, after):
    assert not gained("web", after, before=before)


def test_another_origin_or_a_script_that_sets_tokens_is_stopped():
    assert gained("web", {SOURCE: 'src="https://example.org"'}, before=ELSEWHERE)
    script = "<script>f.sandbox = '%s'</script>"
    assert gained("web", {"</body>": script % "allow-forms"}, before={"</body>": script % ""})


@pytest.mark.parametrize(
    "name", [name for name in ATTRIBUTES if name not in ("id", "sandbox", "src", "srcdoc")]
)
def test_each_attribute_is_inert_or_watched(name):
    added = {"<iframe": f'<iframe {name.replace("*", "a")}="img-src"'}
    both_ways = gained("web", added, before=BOTH) + gained("web", {"<iframe": "<iframe"}, before=BOTH | added)
    assert bool(both_ways) == (ATTRIBUTES[name].role != "inert") or name == "on*"
    assert name != "on*" or gained("web", added)


@pytest.mark.parametrize("name", [*DIRECTIVES, "new-src"])
def test_each_directive_is_inert_or_watched(name):
    changed = gained(
        "web", {POLICY: f"{name} * 'unsafe-inline'; {POLICY}"}, before={POLICY: f"{name} 'none'; {POLICY}"}
    )
    assert bool(changed) == (name not in DIRECTIVES or DIRECTIVES[name].role != "inert")


def test_targets_and_twins():
    page = """<!-- <iframe id=old></iframe> --><textarea><iframe></textarea>
        <iframe id=a src=/x?1></iframe><iframe id=a src=/x?2></iframe><iframe src=/y></iframe>"""
    reader = Configs(MemoryFiles({"p": page})).reader(ConfigRequest("web", ("p",)))
    assert reader.targets() == ["a", "iframe-2", "iframe-3"]
    assert (reader.find("iframe-1"), reader.twins("a")) == ("a", ["iframe-2"])


def test_the_value_of_a_variable_is_never_shown():
    edits = {**BOTH, SOURCE: 'src="https://{{S}}/" allow="usb {{S}}"', API: "{{S}}; {{S}} a"}
    report = read("web", edits, variables={"S": "hunter2"})
    assert "hunter2" not in repr([given(report), [each.reason for each in report.doubts]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<p>Hello", "has no `<iframe>`"),
        ("<iframe></iframe>" * 257, "more than 256 frames"),
        ("".join(f"<b a={n}><p>" for n in range(1000)), "more than 500 tags"),
    ],
    ids=["no frame", "frames", "tags"],
)
def test_bad_input(text, message):
    with pytest.raises(InputError, match=message):
        read("web", text=text)
