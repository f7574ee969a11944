"""The fixed words of format 1. Where order matters, the weakest or least comes first."""

from typing import Literal, TypeAlias

Authority: TypeAlias = Literal["operator", "third-party"]
Visibility: TypeAlias = Literal["public", "internal"]
Submitters: TypeAlias = Literal["anyone", "registered", "vetted", "internal", "unknown"]
Capability: TypeAlias = Literal["accidents", "known-exploits", "novel-exploits"]
Intent: TypeAlias = Literal["hostile", "indifferent", "unknown"]
Sensitivity: TypeAlias = Literal["low", "high"]
Execution: TypeAlias = Literal["runs", "may-run", "parsed"]
BoundaryKind: TypeAlias = Literal[
    "process",
    "container",
    "userspace-kernel",
    "microvm",
    "vm",
    "wasm",
    "language-isolate",
    "browser",
    "other",
]
Status: TypeAlias = Literal["enforced", "partial", "planned", "absent", "unknown", "not-applicable"]
Assurance: TypeAlias = Literal["asserted", "cited", "configured", "tested"]
BoundaryAssurance: TypeAlias = Literal["asserted", "cited", "configured"]
EvidenceKind: TypeAlias = Literal["source", "file", "link", "search", "probe", "test"]
EvidenceBasis: TypeAlias = Literal["code", "docs", "observed", "inferred"]
AcceptanceBasis: TypeAlias = Literal["compensated", "low-impact", "unlikely", "temporary"]
Sensor: TypeAlias = Literal["inside", "outside"]

GAPS = frozenset({"partial", "planned", "absent", "unknown"})
SHARES_THE_KERNEL: tuple[BoundaryKind, ...] = ("process", "container")
BRINGS_A_KERNEL: tuple[BoundaryKind, ...] = ("userspace-kernel", "microvm", "vm")
ELSEWHERE = "elsewhere"
