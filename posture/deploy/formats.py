"""The one registry of config formats. It imports no reader, so that listing the formats costs nothing."""

from typing import Literal, NamedTuple


class Format(NamedTuple):
    name: str
    reader: str
    """Its `Reader` class, as `module:Class` in the readers folder. It is imported on first use."""
    boundary_kind: str | None
    """The kind of boundary that such a file shows, unless a reading of it says otherwise."""
    usual_names: tuple[str, ...] = ()
    """Glob patterns for the end of a path. `init` and `inspect` try the reader on files that match."""
    marks: tuple[str, ...] = ()
    """Regular expressions that its files all match."""
    known_by: Literal["marks", "name", "either"] = "marks"
    """What tells the format when a user leaves it out. Only its name tells a file that can quote others."""
    names_targets: bool = False
    """A file can hold several targets, so a spec should name its own."""
    encoding: str | None = "utf-8"
    """None if the format's own tool reads UTF-16 too."""
    program: str | None = None
    """What renders it. Such a format is bound by its folder."""


def yaml_key(name: str) -> str:
    """A pattern for a key at the top of a YAML file, or anywhere in JSON."""
    return rf"""(?:^["']?{name}["']?|[{{,]\s*"{name}"|^\{{(?:[^\n]{{0,200}},)? *{name})[ \t]*:"""


KUSTOMIZATION_FILES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_NSJAIL_FIELDS = (
    r"clone_new\w+|rlimit_\w+|cgroup_\w+|seccomp_\w+|time_limit|keep_caps|keep_env|exec_bin|[ug]idmap"
    r"|mount_proc|envar|is_bind"
)
_YAML = ("*.yaml", "*.yml")
FORMATS = {
    each.name: each
    for each in (
        Format(
            "compose",
            "compose:ComposeReader",
            "container",
            ("*compose*.yaml", "*compose*.yml"),
            marks=(yaml_key("services"), r"""\b(?:image|build|extends)["']?[ \t]*:"""),
            names_targets=True,
            encoding=None,
        ),
        Format(
            "kubernetes",
            "kubernetes:KubernetesReader",
            "container",
            _YAML,
            marks=(yaml_key("apiVersion"), yaml_key("kind")),
            names_targets=True,
            encoding=None,
        ),
        Format(
            "helm",
            "helm:HelmReader",
            "container",
            ("chart.yaml",),
            known_by="name",
            names_targets=True,
            program="helm",
        ),
        Format(
            "kustomize",
            "kustomize:KustomizeReader",
            "container",
            tuple(map(str.lower, KUSTOMIZATION_FILES)),
            known_by="name",
            names_targets=True,
            program="kubectl",
        ),
        Format(
            "systemd",
            "systemd:SystemdReader",
            "process",
            ("*.service",),
            marks=(r"^[ \t]*\[Service\]",),
            known_by="either",
            names_targets=True,
        ),
        # A workflow's `runs-on` label does not prove what holds the job.
        Format(
            "github-actions",
            "github_actions:WorkflowReader",
            None,
            tuple(f".github/workflows/{name}" for name in _YAML),
            marks=(yaml_key("on"), yaml_key("jobs")),
            names_targets=True,
            encoding=None,
        ),
        Format(
            "nsjail",
            "nsjail:NsjailReader",
            "process",
            ("*.cfg", "*.proto", "*.textproto"),
            marks=(rf"""(?:^|\{{)[ \t]*"?(?:{_NSJAIL_FIELDS})"?[ \t]*[:{{]|^mount:?[ \t]*[{{\[]""",),
        ),
        Format("oci", "oci:OciReader", "container", ("config.json",), marks=(r'"ociVersion"\s*:',)),
        Format(
            "firecracker",
            "firecracker:FirecrackerReader",
            "microvm",
            ("*.json",),
            marks=(r'"(?:boot-source|machine-config)"\s*:',),
        ),
        Format(
            "command",
            "command:CommandReader",
            None,
            ("*.sh", "*.bash"),
            marks=(r"\b(?:(?:docker|podman)\b[^\n]{0,200}?[ \t](?:run|create)|bwrap|nsjail)\b",),
            known_by="name",
            names_targets=True,
        ),
        Format(
            "devcontainer",
            "devcontainer:DevcontainerReader",
            "container",
            ("*devcontainer.json",),
            known_by="name",
        ),
        # PowerShell's `>` writes UTF-16.
        Format(
            "docker-inspect",
            "docker_inspect:InspectReader",
            "container",
            ("*inspect*.json",),
            marks=(r'"HostConfig"\s*:',),
            names_targets=True,
            encoding=None,
        ),
        Format(
            "web",
            "web:WebReader",
            "browser",
            ("*.html", "*.htm"),
            marks=(r"(?i)<iframe\b",),
            known_by="name",
            names_targets=True,
            encoding=None,
        ),
        Format("opaque", "opaque:OpaqueReader", None, encoding=None),
    )
}
