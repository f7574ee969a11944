"""Every key of a kustomization and every built-in plugin, with what each loads. Keys are in lower case."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

Loads: TypeAlias = Literal["file", "keyed file", "resource", "patch", "plugin"] | Mapping[str, "Loads"] | None
"""A `keyed file` may be `KEY=PATH`, a `resource` may be a folder, and the last two may be inline."""


_PATH: Loads = {"path": "file"}
_GENERATOR: Loads = {"files": "keyed file", "envs": "file", "env": "file"}
_KEYS_THAT_LOAD_NOTHING = (
    "apiversion", "kind", "metadata", "buildmetadata", "commonannotations", "commonlabels",
    "generatoroptions", "images", "imagetags", "labels", "nameprefix", "namespace", "namesuffix",
    "replicas", "sortoptions", "vars",
)  # fmt: skip
KUSTOMIZATION: Mapping[str, Loads] = {
    **dict.fromkeys(_KEYS_THAT_LOAD_NOTHING),
    **dict.fromkeys(("resources", "bases", "components"), "resource"),
    **dict.fromkeys(("crds", "configurations"), "file"),
    **dict.fromkeys(("openapi", "patches", "patchesjson6902", "replacements"), _PATH),
    **dict.fromkeys(("configmapgenerator", "secretgenerator"), _GENERATOR),
    **dict.fromkeys(("generators", "transformers", "validators"), "plugin"),
    "patchesstrategicmerge": "patch",
}

_PLUGINS_THAT_LOAD_NOTHING = (
    "AnnotationsTransformer", "HashTransformer", "IAMPolicyGenerator", "ImageTagTransformer",
    "LabelTransformer", "NamespaceTransformer", "PrefixSuffixTransformer", "PrefixTransformer",
    "ReplicaCountTransformer", "SuffixTransformer",
)  # fmt: skip
PLUGINS: Mapping[str, Loads] = {
    **dict.fromkeys(_PLUGINS_THAT_LOAD_NOTHING),
    **dict.fromkeys(("PatchTransformer", "PatchJson6902Transformer"), _PATH),
    **dict.fromkeys(("ConfigMapGenerator", "SecretGenerator"), _GENERATOR),
    "PatchStrategicMergeTransformer": {"paths": "patch"},
    "ReplacementTransformer": {"replacements": _PATH},
    "ValueAddTransformer": {"targetfilepath": "file"},
}
