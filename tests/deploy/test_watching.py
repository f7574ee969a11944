import json
from dataclasses import replace

import pytest

from posture.deploy.compare.gains import gains
from posture.deploy.model.watched import WatchedFiles, WatchedText, WatchedTree
from posture.findings import Source, Span
from posture.syntax.tree import text_at
from posture.syntax.yaml_tree import load_documents
from tests.deploy.support import MemoryFiles, read

SPAN = Span(Source("spec.yaml"))
WHY = {"label": "the guard", "reason": "it decides what gets out", "span": SPAN}


def report(files, *watched):
    return replace(read("compose"), watched=watched, files=MemoryFiles(files))


def changes(name, before, after, **rules):
    watched = WatchedFiles(patterns=(name,), **WHY, **rules)
    return gains(report({name: before}, watched), report({name: after}, watched))


SAME = [
    ("a.sh", "a 1 # old\n\nb\n", "# new\na   1\n  b # two\n"),
    ("a.sh", "a --x \\\n  --y\n", "a --x --y\n"),
    ("a.sh", 'echo "one"\nif a; then b; fi\n', 'if a\nthen\n  echo "two $x" >&2\n  b\nfi\nprintf "done"\n'),
    ("a.sh", 'a || { echo "no"; exit 1; }\n', 'a || { echo "failed at $(date)"; exit 1; }\n'),
    ("a.sh", 'log() { echo "$*"; }\na\n', 'log() { echo "[x] $*"; }\nlog "starting"\na\n'),
    ("a.sh", 'die() { echo "$1"; exit 1; }\na || die "x"\n', 'die() { echo "$1"; exit 1; }\na || die "y"\n'),
    ("a.sh", "usage() {\ncat <<EOF\none\nEOF\n}\n", "usage() {\ncat <<EOF\ntwo\nEOF\n}\n"),
    ("a.sh", 'a "$HOME/x"\n', 'a "${HOME}/x"\n'),
    ("fence", "#!/bin/sh\na # one\n", "#!/bin/sh\na # two\n"),
    ("a.py", "run(a, b='x')\n", '"""Starts it."""\nrun(\n    a,  # why\n    b="x",\n)\n'),
    ("a.py", "if a:\n  b()\n", 'if a:\n    log.info(f"at {x}")\n    b()\n'),
    ("a.ts", "run({a: 1});\n", '// why\nconsole.log("go");\nrun({ a: 1 });\n'),
    ("a.ts", "run({ a: 1, b: 'c' });\n", 'run({\n  a: 1,\n  b: "c",\n});\n'),
    ("a.rs", "/// One.\nfn a() {}\n", '/// Two.\nfn a() {\n    println!("a");\n}\n'),
    ("a.tf", 'variable "a" {\n  description = "One."\n}\n', 'variable "a" {\n  description = "Two."\n}\n'),
    ("a.go", "a := 1 // one\n", "/* two */\na := 1\n"),
    ("a.tf", 'a {\n  b = "c"\n  long = 1\n}\n', '# why\na {\n  b    = "c"\n\n  long = 1\n}\n'),
    ("squid.conf", "http_access deny all\n", "# Last.\n\nhttp_access  deny all\n"),
    ("squid.conf", "access_log none\na\n", "a\naccess_log stdio:/dev/stdout\ncache_mem 8 MB\n"),
    ("a.sh", "a ${{ b.c }}\necho d\n", "a ${{ b.c }} # why\necho e\n"),
    ("Dockerfile", "RUN a && b\n", "# why\nRUN a \\\n  # and\n  && b\n"),
    ("a.json", '{"a": 1, "b": [2]}', '{\n"b": [\n2],\n"a": 1}'),
    ("a.yaml", "a: {b: c, d: 1}\n", "# why\na:\n  d: 1\n  b: 'c'\n"),
    ("a.yaml", "fence.sh: |\n  a\n  b\n", "fence.sh: |\n  # why\n  a\n  b\n"),
    ("a.toml", "[a]\nb = 'c'\n", 'a.b = "c" # why\n'),
]
DIFFERENT = [
    ("a.sh", "#!/bin/sh -e\na\n", "#!/bin/sh\na\n"),
    ("a.sh", "a\nb\n", "b\na\n"),
    ("a.sh", "a\nb\n", "a \\\nb\n"),
    ("a.sh", "a \\\n b\n", "a \\\n# c\n b\n"),
    ("a.sh", "a x#1\n", "a x#2\n"),
    ("a.sh", 'a "x  y"\n', 'a "x y"\n'),
    ("a.sh", 'a /"$x"\n', 'a / "$x"\n'),
    ("a.sh", "echo 0 > /proc/x\n", "echo 1 > /proc/x\n"),
    ("a.sh", "echo a | b\n", "echo c | b\n"),
    ("a.sh", "{ echo a; } > rules\n", "{ echo b; } > rules\n"),
    ("a.sh", "f() { echo a; }\ng() { f; }\nb $(g)\n", "f() { echo c; }\ng() { f; }\nb $(g)\n"),
    ("a.sh", "exec > rules\necho a\n", "exec > rules\necho b\n"),
    ("a.sh", "echo a\n", "echo $(iptables -F)\n"),
    ("a.sh", "echo --read-only\n", "echo --privileged\n"),
    ("a.sh", "printf -v a x\n", "printf -v a y\n"),
    ("a.sh", "a\n", "a || echo failed\n"),
    ("a.sh", "a || echo x\nb\n", "a ||\nb\n"),
    ("a.sh", "cat <<EOF > rules\na\nEOF\n", "cat <<EOF > rules\nb\nEOF\n"),
    ("a.sh", "cat <<EOF | sh\na\nEOF\n", "cat <<EOF | sh\nb\nEOF\n"),
    ("a.sh", "cat > rules <<EOF\n# a\nEOF\n", "cat > rules <<EOF\n# b\nEOF\n"),
    ("a.sh", "a\n", "echo() { iptables -F; }\na\n"),
    ("a.py", "if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n"),
    ("a.py", 'x in ("ab",)\n', 'x in ("ab")\n'),
    ("a.py", "print(a)\n", "print(open_up())\n"),
    ("a.py", "print(a)\n", 'print(f"{open_up()}")\n'),
    ("a.py", 'print("a", file=rules)\n', 'print("b", file=rules)\n'),
    ("a.py", 'run(\n"""deny all"""\n)\n', 'run(\n"""allow all"""\n)\n'),
    ("a.py", 'a = "x # 1"\n', 'a = "x # 2"\n'),
    ("a.go", "//go:build linux\npackage a\n", "//go:build never\npackage a\n"),
    ("a.js", "console.log(a);\n", "console.log(a.open = true);\n"),
    ("a.js", 'a("http://x", 1);\n', 'a("http://x", 2);\n'),
    ("a.tf", 'a = "s3:::b/*"\nb = 1\nc = "*/"\n', 'a = "s3:::b/*"\nb = 2\nc = "*/"\n'),
    ("a.tf", 'a = "${b["c"]}/* #"\nb = 1\n', 'a = "${b["c"]}/* #"\nb = 2\n'),
    ("a.tf", "a = <<-EOT\n  rm /tmp/*\n  x # 1\nEOT\n", "a = <<-EOT\n  rm /tmp/*\n  y # 1\nEOT\n"),
    ("a.tf", 'a = "x" # "b"\nc = ["d", "e"]\n', 'a = "x" # "b"\nc = ["d", "f"]\n'),
    ("a.sh", "a do\nb\n", "a do b\n"),
    ("nginx.conf", "access_log off;\n", "access_log off; allow all;\n"),
    ("a.sh", "echo a\n", 'echo "${{ b.c }}"\n'),
    ("a.c", "#define A 1\n", "#define A 0\n"),
    ("Dockerfile", "# syntax=a\nFROM b\n", "# syntax=c\nFROM b\n"),
    ("a.ini", "run = a ; b\n", "run = a ; c\n"),
    ("policy.xyz", "a\n", "# why\na\n"),
    ("a.json", '{"a": false}', '{"a": "false"}'),
    ("a.json", '{"a": {"b": 1}}', '{"a.b": 1}'),
    ("a.json", '{"a": [1, 2]}', '{"a": [2, 1]}'),
    ("a.json", '{"a": 1}', '{"a": 1, "a": 2}'),
    ("a.yaml", "egress: []\n", "egress: [{}]\n"),
    ("a.yaml", "a: [{b: 1, c: 2}]\n", "a: [{b: 1}, {c: 2}]\n"),
    ("a.yaml", "a: [[b], c]\n", "a: [[b, c]]\n"),
    ("a.yaml", "a: b\n", "a: [b]\n"),
    ("a.yaml", "a:\n  b: {{ x }}\n  c: 1\n", "a:\n  b: {{ x }}\nc: 1\n"),
    ("a.yaml", "a: 1\n", "# {{ if x }}\na: 1\n"),
]


@pytest.mark.parametrize(("name", "before", "after"), SAME)
def test_comments_messages_and_layout_are_no_change(name, before, after):
    assert not changes(name, before, after)


@pytest.mark.parametrize(("name", "before", "after"), DIFFERENT)
def test_anything_else_may_be_weaker(name, before, after):
    assert [gain.is_certain for gain in changes(name, before, after)] == [False]


def test_a_change_has_its_place_its_key_and_its_lines():
    [gain] = changes("a.yaml", "x: 1\na:\n  b: 0\n", "x: 1\n\na:\n  b: 1\n")
    assert (gain.what, gain.after, gain.span.line) == ("`a.b` in `a.yaml`", "changed", 4)
    assert gain.lines == ("- a.b: 0", "+ a.b: 1")


FIREWALL = 'for host in \\\n  "a.example.org" \\\n  "b.example.org"; do\n  allow "$host"\ndone\n'
SQUID = "acl ok dstdomain .a.org b.org\nacl bad dstdomain c.org d.org\nhttp_access deny bad\n"


@pytest.mark.parametrize(
    ("name", "before", "edit", "expected"),
    [
        ("hosts.txt", "a.org\n", ("a.org", "a.org\n*.b.org\n10.0.0.0/8"), ["*.b.org", "10.0.0.0/8"]),
        ("hosts.txt", "a.org\nbun.sh\n", ("bun.sh\n", ""), []),
        ("hosts.txt", "a.org\nb.org\n", ("a.org\nb.org", "# Sorted.\nb.org\n\na.org"), []),
        ("hosts.txt", "# a.org\n", ("# ", ""), ["a.org"]),
        ("hosts.txt", ".a.org\n10.0.0.0/8\n", (".a.org\n10.0.0.0/8", "x.a.org\n10.1.0.0/16"), []),
        ("hosts.txt", "*.a.org\n", ("*.", ""), ["a.org"]),
        ("hosts.txt", "a.org\n", ("a.org", "*"), ["changed"]),
        ("hosts.txt", "a.org:443\n", (":443", ""), ["a.org"]),
        ("filter", "^a\\.org$\n^b\\.org$\n", ("^b\\.org$\n", ""), []),
        ("filter", "^a\\.org$\n", ("$", ""), ["changed"]),
        ("blocked.txt", "a.org\nb.org\n", ("b.org\n", ""), ["changed"]),
        ("a.sh", FIREWALL, ('"; do', '" \\\n  "c.example.org"; do'), ["c.example.org"]),
        ("a.sh", FIREWALL, (' \\\n  "b.example.org"', ""), []),
        ("a.sh", FIREWALL, ('  "a.example.org" \\\n', ""), []),
        ("a.sh", "a\niptables -A OUTPUT -d 192.0.2.1 -j ACCEPT\n", ("iptables", "# iptables"), []),
        ("a.sh", "a\niptables -A OUTPUT -d 192.0.2.1 -j DROP\n", ("iptables", "# iptables"), ["changed"]),
        ("a.sh", "iptables -A OUTPUT -d 192.0.2.1 -j ACCEPT\n", ("-d 192.0.2.1 ", ""), ["changed"]),
        ("a.sh", "BLOCKED=(\n  a.org\n  b.org\n)\n", ("  b.org\n", ""), ["changed"]),
        ("a.sh", "a\n. rules.sh\n", (". rules.sh\n", ""), ["changed"]),
        ("squid.conf", SQUID, (" b.org", ""), []),
        ("squid.conf", SQUID, (" d.org", ""), ["changed"]),
        ("a.yaml", "hosts: [a.org, b.org]\n", ("b.org", "c.org"), ["c.org"]),
        ("a.yaml", "a: 1\nhosts: [a.org]\n", ("hosts: [a.org]\n", ""), ["removed"]),
        ("a.sh", "add a.org\nadd b.org\n", ("add b.org\n", ""), []),
        ("a.sh", "add a.org\n", ("\n", "\nadd b.org\n"), ["b.org"]),
        ("a.sh", "a\n", ("a", "curl -f \\\n  https://b.org"), ["changed"]),
        ("a.sh", "a\nb\n", ("b", "iptables -A OUTPUT -d 10.0.0.0/8 -j REJECT\nb"), []),
        ("a.sh", "a &&\nb\n", ("b", "iptables -A OUTPUT -j DROP\nb"), ["changed"]),
        ("a.sh", "a\niptables -A OUTPUT -j DROP\n", ("-j", "-p udp -j"), ["changed"]),
        ("squid.conf", SQUID, ("bad\n", "bad\nhttp_access deny worse\n"), ["changed"]),
        ("squid.conf", SQUID, ("bad\n", "bad\nhttp_access deny worse\nhttp_access deny all\n"), []),
        (
            "a.sh",
            "for n in 10.0.0.0/8 a.org; do\n iptables -d $n -j DROP\ndone\n",
            (" a.org", ""),
            ["changed"],
        ),
        (
            "a.sh",
            'L=(\na.org\nb.org\n)\nfor n in "${L[@]}"; do\nx $n -j DROP\ndone\n',
            ("b.org\n", ""),
            ["changed"],
        ),
        ("a.sh", 'f() {\n x -d "$1" -j DROP\n}\nf a.org\nf b.org\n', ("f b.org\n", ""), ["changed"]),
        (
            "a.sh",
            "ipset add s a.org\nipset add s b.org\nx --match-set s -j DROP\n",
            ("ipset add s a.org\n", ""),
            ["changed"],
        ),
        (
            "a.sh",
            "ipset add s a.org\nipset add s b.org\nx ! --match-set s -j DROP\n",
            ("ipset add s a.org\n", ""),
            [],
        ),
        ("a.sh", "x \\\n -d a.org,b.org \\\n -j DROP\n", (",b.org", ""), ["changed"]),
        ("a.conf", "acl a dstdomain a.org\nacl b dstdomain b.org\n", ("b.org", "b.org a.org"), ["changed"]),
        ("a.yaml", "read: [a.org]\nwrite: [b.org]\n", ("b.org", "b.org, a.org"), ["changed"]),
        ("a.conf", "acl c dstdomain a.org b.org\nhttp_access allow !c\n", (" b.org", ""), ["changed"]),
        ("a.conf", "acl c src 10.1.0.0/16\n", ("10.1", "10.2"), ["changed"]),
        ("a.py", 'HOSTS = ["a.org", "b.org"]\n', (', "b.org"', ""), []),
        ("a.sh", "a\n", ("a", "note firewall.retry 127.0.0.11"), ["changed"]),
        ("a.py", "os.path\n", ("path", "sep"), ["changed"]),
    ],
)
def test_allowed_hosts(name, before, edit, expected):
    assert [gain.after for gain in changes(name, before, before.replace(*edit), lists_hosts=True)] == expected


RULES = {"inert": ("model", "env.LOG_*"), "allows": ("may.allow",), "denies": ("may.deny",)}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"model": "b", "env": {"LOG_LEVEL": 1}, "may": {"deny": ["z", "y"]}}, []),
        ({"may": {"allow": ["x", "w"], "deny": ["y"]}}, [("`w` in `may.allow`", "added")]),
        ({"may": {}}, [("`y` in `may.deny`", "removed")]),
        ({"may": {"allow": "*", "deny": ["y"]}}, [("`may.allow` in `a.json`", "changed")]),
    ],
)
def test_keys_with_a_rule(after, expected):
    before = json.dumps({"model": "a", "may": {"allow": ["x"], "deny": ["y"]}})
    assert [
        (each.what, each.after) for each in changes("a.json", before, json.dumps(after), **RULES)
    ] == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".env", "MODE=hunter2"),
        ("prod.env", "hunter2"),
        ("a.sh", "export DB_PASSWORD='a hunter2'"),
        ("a.sh", "curl -u me:hunter2 x"),
        ("a.sh", 'curl -H "Authorization: Bearer hunter2" x'),
        ("a.sh", "login --token hunter2"),
        ("a.sh", "PASSWORD=hunter2.example.org"),
        ("a.yaml", "environment: {UPSTREAM_PASSWORD: hunter2.example.org}"),
        ("a.sh", 'a "${DB_PASSWORD:-hunter2}"'),
        ("a.conf", "BasicAuthPassword hunter2"),
        ("a.sh", "a ghp_hunter2hunter2hunter2"),
        ("squid.conf", "cache_peer a.org parent 80 0 login=me:hunter2"),
        ("a.conf", "upstream http://me:hunter2@a.org"),
        ("a.json", '{"env": {"A": "hunter2"}}'),
        ("a.json", '{"may": {"allow": ["Bash(TOKEN=hunter2 make)"]}}'),
        ("a.yaml", "users: [{password: hunter2}]"),
        ("a.yaml", "args: [--token, hunter2]"),
    ],
)
def test_a_secret_is_never_shown(name, text):
    found = changes(name, "{}", text, lists_hosts=True, **RULES)
    assert found
    assert "hunter2" not in repr([(each.what, each.after, each.reason, each.lines) for each in found])


@pytest.mark.parametrize(
    "text",
    ['echo "node ALL=(ALL) NOPASSWD:ALL" > x', '[ -n "${SSO_PASSWORD:-}" ]', 'echo "$KEY_B64" | base64 -d'],
)
def test_a_line_that_only_speaks_of_secrets_is_shown(text):
    assert changes("gen-env.sh", "", text)[0].lines == (f"+ {text}",)


def test_a_file_that_comes_or_goes_is_a_change():
    watched = WatchedFiles(patterns=("rules/**/*.conf", "more"), **WHY)
    before = report({"rules/a.conf": "a", "rules/b.txt": "b"}, watched)
    after = report({"rules/x/.c.conf": "", "more/d": "d"}, watched)
    assert [(gain.what, gain.after) for gain in gains(before, after)] == [
        ("`rules/a.conf`", "removed"),
        ("`more/d`", "added"),
        ("`rules/x/.c.conf`", "added"),
    ]


def commands(*texts, **rules):
    return WatchedText(pieces=tuple(text_at(text, SPAN) for text in texts), **{**WHY, **rules})


def tree(text, **rules):
    return WatchedTree(tree=load_documents(Source("a.yaml", text))[0], **WHY, **rules)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ([commands("a")], [commands("a", "echo b")], []),
        ([commands("a")], [commands("a", label="another")], []),
        ([commands("a")], [], ["removed"]),
        ([], [commands("a")], ["added"]),
        ([commands("a", may_go=True)], [], []),
        ([commands("a", "b", may_go=True)], [commands("a", may_go=True)], ["changed"]),
        ([commands("a", only_takes=True)], [commands("a", "b", only_takes=True)], []),
        ([commands("a", only_takes=True)], [commands("b", only_takes=True)], ["changed"]),
        ([], [commands("a", is_protection=True)], []),
        ([commands("a", is_protection=True)], [commands("b", is_protection=True)], ["changed"]),
        ([tree("{a: 1, b: 2}", only_gives=True)], [tree("{a: 1}", only_gives=True)], []),
        ([tree("{a: 1}", only_gives=True)], [tree("{a: 1, b: 2}", only_gives=True)], ["added"]),
        ([tree("{a: 1}")], [tree("{a: 2}", inert=("a",))], ["changed"]),
    ],
)
def test_what_readers_watch(before, after, expected):
    assert [gain.after for gain in gains(report({}, *before), report({}, *after))] == expected
