"""A marker is put in each place of each format that can hold a secret, and is looked for in every output."""

import json
import random
import string
from functools import cache

import pytest

from posture.citations.snapshot import snapshot_of
from posture.deploy.compare.gains import gains
from posture.deploy.compare.masking import masked, shown_entry
from posture.deploy.parsing.safe_text import SafeText
from posture.findings import InputError
from tests.deploy.rendered import Rendered
from tests.deploy.support import NAMES, TARGETS, fixture, read
from tests.support import TODAY, commit_all, run_posture, write_files

MARK = "§"
VARIABLES = [
    "API_TOKEN=§",
    "API_TOKEN:§",
    "DB_PASSWORD: §",
    "API_TOKEN §",
    "HASH=$2y$10$§",
    "DB_PASSWORD=pa$§",
    "GREETING=$§",
    "API_SECRET=x{§}",
    "API_SECRET=a@§@b",
    "DATABASE=postgres://app:§@db/app",
    "DOCKER_HOST=ssh://app:§@engine.example.org",
    "HTTPS_PROXY=http://app:§@proxy.example.org:3128",
    "MIIEvQ§",
    "MIIE+v/Q§==",
]
IMAGES = [
    "bot:§@registry.example.org/box:1",
    "https://bot:§@registry.example.org/box",
    "example.org/box?key=§",
]
ADDRESSES = [
    "https://bot:§@example.org/a",
    "https://§@example.org/a",
    "https://bot:a/§@example.org/a",
    "https://example.org/a?sig=§",
    "https://example.org/a#access_token=§",
    "//bot:§@example.org/a",
]
ARGUMENTS = ["--token §", "--password=pa$§", "https://bot:§@example.org/a"]
COMPOSE_IMAGE = "example.org/worker@sha256:6f805985cd49b31819e1696162e9fb9ac876924082e7a167f29e9260eb0c1ab1"
SHARE = "type: cifs, device: '//bot:§@nas/a', o: 'username=bot,password=§'"
# A format, the fixture's text to replace, its replacement, and the values that `@@` takes in that.
TEMPLATES = [
    ("compose", "# service", "environment: ['@@']", VARIABLES),
    ("compose", "# service", "env_file: app.env", VARIABLES),
    ("compose", COMPOSE_IMAGE, "'@@'", IMAGES),
    ("compose", "# service", "build: {context: '@@'}", ADDRESSES),
    ("compose", "# service", "build: {context: ., args: ['@@']}", VARIABLES),
    ("compose", "# service", "command: run @@", ARGUMENTS),
    ("compose", "# service", "healthcheck: {test: 'curl @@'}", ARGUMENTS),
    ("compose", "# service", "labels: ['traefik.http.middlewares.a.basicauth.users=bot:$apr1$§']", [""]),
    ("compose", "# service", "logging: {driver: splunk, options: {splunk-token: §}}", [""]),
    ("compose", "# service", "new_setting: §", [""]),
    ("compose", "# top", "include: ['@@']", ADDRESSES),
    ("compose", "[/scratch]", f"['a:/a']\nvolumes: {{a: {{driver_opts: {{{SHARE}}}}}}}", [""]),
    ("command", "--rm", "-e '@@'", VARIABLES),
    ("command", "--rm", '-e "@@"', VARIABLES),
    ("command", "--rm", "--env-file app.env", VARIABLES),
    ("command", '"$IMAGE"', "'@@'", IMAGES),
    ("command", '"$@"', "@@", ARGUMENTS),
    ("command", "--rm", "--new-flag=§ --log-opt splunk-token=§", [""]),
    ("command", "--rm", "--mount 'type=volume,dst=/a,volume-opt=o=password=§'", [""]),
    ("command", "# before", "docker login @@", ARGUMENTS),
    ("command", "# before", "export '@@'", VARIABLES),
    ("command", "exec docker run", "exec bwrap --setenv API_TOKEN pa$§ --new-flag §\ntrue", [""]),
    ("command", "exec docker run", "exec nsjail -E '@@' -- /run\ntrue", VARIABLES),
    ("kubernetes", "volumeMounts:", "env: [{name: '@@'}]\n      volumeMounts:", VARIABLES),
    ("kubernetes", "volumeMounts:", "env: [{name: TOKEN, value: '@@'}]\n      volumeMounts:", VARIABLES),
    ("kubernetes", "volumeMounts:", "args: ['@@']\n      volumeMounts:", ARGUMENTS),
    ("kubernetes", COMPOSE_IMAGE, "'@@'", IMAGES),
    ("kubernetes", "labels:", "annotations: {vault.hashicorp.com/token: §}\n  labels:", [""]),
    ("kubernetes", "emptyDir: {}", "csi: {driver: a, volumeAttributes: {password: §}}", [""]),
    ("kubernetes", "emptyDir: {}", "gitRepo: {repository: '@@'}", ADDRESSES),
    (
        "kubernetes",
        "# top",
        "---\n{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: §}}",
        [""],
    ),
    ("systemd", "# service", 'Environment="@@"', VARIABLES),
    ("systemd", "# service", "Environment=@@", VARIABLES),
    ("systemd", "# service", "SetCredential=@@", ["db:§", "db:pa$§", "§"]),
    ("systemd", "# service", "UnsetEnvironment=@@", VARIABLES[:2]),
    ("systemd", "# service", "PassEnvironment=@@", VARIABLES[:2]),
    ("systemd", "# service", "Environment=KEY=-----BEGIN\nMIIE+v/Q§==", [""]),
    ("systemd", "/usr/bin/run", "/usr/bin/run @@", ARGUMENTS),
    ("nsjail", "# top", 'envar: "@@"', VARIABLES),
    ("nsjail", "# top", 'mount { dst: "/a" src_content: "§" }', [""]),
    (
        "nsjail",
        "# top",
        'mount { dst: "/a" src: "//bot:§@nas/a" fstype: "cifs" options: "password=§" }',
        [""],
    ),
    ("oci", '"args"', '"env": ["@@"], "args"', VARIABLES),
    ("oci", '["run"]', '["@@"]', ARGUMENTS),
    (
        "oci",
        '"root"',
        '"annotations": {"run.oci.key": "§"}, "hooks": {"prestart": [{"env": ["A=§"]}]}, "root"',
        [""],
    ),
    ("firecracker", '"vmlinux"', '"vmlinux", "boot_args": "token=§"', [""]),
    ("devcontainer", "/* top */", '"features": {"@@": {}}', [*ADDRESSES, *IMAGES]),
    ("devcontainer", "/* top */", '"features": {"example.org/a:1": {"token": "§"}}', [""]),
    ("devcontainer", "/* top */", '"containerEnv": {"@@": "", "API_TOKEN": "@@"}', VARIABLES),
    ("devcontainer", "/* top */", '"initializeCommand": "login @@"', ARGUMENTS),
    ("devcontainer", "/* flag */", '"-e", "@@"', VARIABLES),
    ("docker-inspect", '"Env": [', '"Env": ["@@", ', VARIABLES),
    ("github-actions", "# job", "env: {API_TOKEN: '@@'}", VARIABLES),
    ("github-actions", "# job", "container: '@@'", IMAGES),
    (
        "github-actions",
        "# job",
        "container: {image: a, credentials: {password: §}, options: '-e @@'}",
        VARIABLES,
    ),
    ("github-actions", "# steps", "- uses: 'docker://@@'", IMAGES),
    ("github-actions", "# steps", "- {uses: a/b@v1, with: {token: §}}", [""]),
    ("github-actions", "# steps", "- run: docker run -e '@@' box:1", VARIABLES),
    ("web", "/preview/", "@@", ADDRESSES),
    ("web", "https://api.example.org/v1/", "@@", [*ADDRESSES, "'nonce-§'"]),
    ("web", 'title="Preview"\n', 'allow="camera @@"\n', ADDRESSES),
]
PLACES = [
    (format, old, new.replace("@@", value), value)
    for format, old, new, values in TEMPLATES
    for value in values
]


def files_with(place, marker):
    format, old, new, value = place
    text = fixture(format, {old: new}).replace(MARK, marker)
    return {NAMES[format]: text, "app.env": value.replace(MARK, marker) + "\n"}


plain_reading = cache(read)


def said_of(format, files):
    """All the text that a reading hands on, less the changed lines that only a terminal shows."""
    try:
        before, after = plain_reading(format), read(format, text=files[NAMES[format]], files=files)
    except InputError as error:
        return [error.message, error.help]
    changes = [
        gain._replace(span=None, lines=())
        for pair in ((before, after), (after, before))
        for gain in gains(*pair)
    ]
    return [
        *(each.value for each in after.grants),
        *(each.reason for each in after.verdicts.values()),
        *map(repr, changes),
        json.dumps(snapshot_of(after)),
    ]


@pytest.mark.parametrize("place", PLACES, ids=lambda place: f"{place[0]} {place[2][:60]} {place[3]}")
def test_no_reading_hands_a_secret_on(place):
    chance = random.Random(str(place))
    marker = "CANary" + "".join(chance.choices(string.ascii_letters + string.digits, k=chance.randint(2, 8)))
    assert [text for text in said_of(place[0], files_with(place, marker)) if "canary" in text.lower()] == []


def spec_for(formats):
    layers = "intake boundary privilege filesystem network resources data platform detection assurance"
    environments = {
        f"box-{index}": {
            "name": f"Box {index}",
            "execution": "runs",
            "boundaries": {
                "box": {
                    "kind": "browser" if format == "web" else "container",
                    "name": "Box",
                    "config": {"format": format, "files": [f"{index}/{NAMES[format]}"], "publish": True}
                    | ({"target": TARGETS[format]} if format in TARGETS else {}),
                }
            },
            "controls": {f"{layer}.*": "unknown" for layer in layers.split()},
        }
        for index, format in enumerate(formats)
    }
    return json.dumps(
        {
            "format": 1,
            "id": "run",
            "name": "Runner",
            "summary": "Runs code.",
            "authority": "operator",
            "owner": {"name": "Team", "contact": "team@example.org"},
            "reviewed": TODAY,
            "untrusted_code": {"what": "Scripts.", "submitters": "registered"},
            "attackers": {"user": {"name": "A user", "capability": "known-exploits"}},
            "environments": environments,
        },
        indent=1,
    )


def test_no_command_or_page_shows_a_secret(tmp_path):
    places = random.Random(1).sample(PLACES, 30)
    spec = {
        "specs/run.yaml": spec_for([place[0] for place in places]),
        "posture.yaml": "format: 1\nhistory: true\n",
    }
    write_files(tmp_path, {**spec, ".gitignore": "app.env\n"})
    for index, (format, *_) in enumerate(places):
        write_files(tmp_path / str(index), {NAMES[format]: fixture(format)})
    commit_all(tmp_path)
    for index, place in enumerate(places):
        write_files(tmp_path / str(index), files_with(place, "CANary7x"))

    def run(*commands):
        return [run_posture(*command.split(), "--today", TODAY, cwd=tmp_path).stdout for command in commands]

    outputs = run(*(f"diff HEAD --format {each}" for each in ("json", "markdown")))
    outputs += run(*(f"check --format {each}" for each in ("json", "sarif", "github")))
    commit_all(tmp_path)
    outputs += run(*(f"export {each} --draft" for each in ("json", "csv", "brief")), "build --draft")
    pages = [
        path.read_text("utf-8")
        for path in (tmp_path / "public").rglob("*")
        if path.suffix in (".html", ".json")
    ]
    assert all(outputs[:-1])
    assert any("Box 29" in page for page in pages)
    assert [
        line for text in (*outputs, *pages) for line in text.splitlines() if "canary" in line.lower()
    ] == []


@pytest.mark.parametrize(
    "text",
    [
        "registry.example.org:5000/team/box:1.2@sha256:" + "ab12" * 16,
        "docker://alpine:3.20@sha256:" + "ab12" * 16,
        "actions/checkout@v4",
        "octo-org/repo/.github/workflows/a.yml@main",
        "https://cdn.example.org/npm/lib@1.2/a.js",
        "only @system-service and @file-system",
        "code-run@.service",
        "did you mean `MemoryDenyWriteExecute`?",
        "pods with app=proxy, port 3128/tcp",
        "variable AWS_SECRET_ACCESS_KEY, from ConnectionStrings__DefaultConnection2",
        "csi nfs.csi.k8s.io #ab12cd",
        "/var/lib/task-runner-workspace/npm_config_cache_dir",
    ],
)
def test_an_ordinary_name_is_shown_whole(text):
    assert SafeText(text) == text


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("`https://bot:pw@example.org/a.tgz?token=abc`, unpinned", "`https://example.org/a.tgz`, unpinned"),
        ("bot:pw@example.org/box:1", "example.org/box:1"),
        ("/keys/ghp_" + "a1B2" * 9, "/keys/(hidden)"),
        ("https://hooks.example.org/T1/x7Kq2LmP9zRt4VbN8cWd3Yh", "https://hooks.example.org/T1/(hidden)"),
    ],
)
def test_a_login_a_query_or_a_token_is_removed(text, safe):
    assert SafeText(text) == safe


def allowing(rule):
    return "settings.json", json.dumps({"allow": [rule]})


WATCHED = [
    ("squid.conf", "request_header_add X-Api-Key § all"),
    ("squid.conf", "acl staff proxy_auth bot §.io"),
    ("tinyproxy.conf", "BasicAuth bot §"),
    ("nginx.conf", 'proxy_set_header Authorization "token §";'),
    ("haproxy.cfg", "user bot insecure-password §"),
    ("firewall.sh", "docker login -p § registry.example.org"),
    ("firewall.sh", "mysql -p§7"),
    ("firewall.sh", "DB_PWD=§"),
    ("main.tf", 'variable "db" { default = "§7" }'),
    ("main.tf", 'connection = "Server=db;Pwd=§;"'),
    ("proxy.yaml", "tokens: {§7: admin}"),
    (".mcp.json", '{"mcpServers": {"a": {"args": ["-e", "GH_PAT=§"], "env": {"A": "§7"}}}}'),
    ("config.toml", '[mcp_servers.a]\nhttp_headers = {X = "§7"}'),
    allowing("Bash(mysql -p§:*)"),
    allowing("Bash(curl -u 'bot:§' example.org)"),
    allowing("Bash(echo § | sudo -S make)"),
    allowing("Bash(gh secret set A --body §)"),
    allowing("Bash(export A=§)"),
]


def test_nothing_watched_shows_a_secret(tmp_path):
    files = {f"{index}/{name}": text for index, (name, text) in enumerate(WATCHED)}
    spec = json.loads(spec_for(["compose"]))
    spec["environments"]["box-0"]["boundaries"]["box"]["watch"] = [
        {"files": [name], "hosts": "allowed", "allows": ["allow"]} for name in files
    ]
    project = {"specs/run.yaml": json.dumps(spec), f"0/{NAMES['compose']}": fixture("compose")}
    write_files(tmp_path, project | {name: "{}" if name.endswith(".json") else "" for name in files})
    commit_all(tmp_path)
    write_files(tmp_path, {name: text.replace(MARK, "canary") for name, text in files.items()})
    for command in ("diff HEAD", "diff HEAD --format json", "export json --draft"):
        output = run_posture(*command.split(), "--today", TODAY, cwd=tmp_path).stdout
        assert all(name in output for name in files)
        assert "canary" not in output


@pytest.mark.parametrize(
    "rule", ["Bash(npm run test:*)", "Bash(git push --force *)", "Bash(rm -rf ./build)", "Edit(/lib/**)"]
)
def test_an_ordinary_rule_is_shown_whole(rule):
    assert shown_entry(rule) == rule


@pytest.mark.parametrize("line", ["${{ secrets.GITHUB_TOKEN }}", "${{ secrets.API_KEY || github.token }}"])
def test_an_expression_that_names_a_secret_is_shown_whole(line):
    assert masked(line) == line


def chart_with(template, value):
    chart = {"Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "values.yaml": f"pw: {value}"}
    return "helm", chart | {"templates/a.yaml": template}


@pytest.mark.parametrize(
    ("format", "files"),
    [
        chart_with("a: 1", "*§"),
        chart_with("a: {{ .Values.pw }}", '"{{§}}"'),
        chart_with("{{ range .Values.pw }}{{ end }}", "§"),
        chart_with("{{ tpl .Values.pw . }}", '"§ {{ .a.b }}"'),
        ("kustomize", {"kustomization.yaml": "secretGenerator: [{name: a, literals: [A=§, 'B:§']}]"}),
        ("kustomize", {"kustomization.yaml": "patches: [{patch: 'stringData: {a: §}'}]"}),
        ("kustomize", {"kustomization.yaml": "commonAnnotations: {a: *§}"}),
        ("kustomize", {"kustomization.yaml": "commonAnnotations: {a: !§ }"}),
    ],
)
def test_no_error_quotes_a_value(format, files):
    files = {f"a/{name}": text.replace(MARK, "canary") for name, text in files.items()}
    error = Rendered(format, "a", files).error()
    assert "canary" not in error.message + error.help


@pytest.mark.parametrize(
    "setting",
    [
        "environment: {DB_PASSWORD: §}",
        "environment: ['DB=postgres://app:§@db']",
        "environment: [API_TOKEN=§]",
    ],
)
def test_an_excerpt_of_a_config_hides_its_secret(tmp_path, setting):
    spec = json.loads(spec_for(["compose"]))
    spec["environments"]["box-0"]["controls"]["data.no-ambient-secrets"] = {
        "status": "enforced",
        "how": "So.",
    }
    config = fixture("compose", {"# service": setting.replace(MARK, "canary")})
    write_files(tmp_path, {"specs/run.yaml": json.dumps(spec, indent=1), f"0/{NAMES['compose']}": config})
    output = run_posture("check", "--today", TODAY, cwd=tmp_path).stdout
    assert "| " in output.partition(f"--> 0/{NAMES['compose']}")[2]
    assert "canary" not in output
