"""What readers see in place of the format's fixed words."""

STATUS = {
    "enforced": "enforced",
    "partial": "partial",
    "planned": "planned",
    "absent": "absent",
    "contradicted": "contradicted",
    "unknown": "unknown",
    "unanswered": "unanswered",
    "withheld": "withheld",
    "not-applicable": "not applicable",
}
STATUS_MEANING = {
    "enforced": "It is in place.",
    "partial": "Some of it is in place.",
    "planned": "It is intended, and not in place yet.",
    "absent": "It is known not to be in place.",
    "contradicted": "The authors report no gap, and a configuration file or a probe shows one. "
    "Only a draft can have one.",
    "unknown": "The authors could not find out. That does not mean absent, and it does not mean safe.",
    "unanswered": "The authors have not answered the question.",
    "withheld": "The authors chose not to publish the answer. It may hide a gap.",
    "not-applicable": "The question does not arise here, for the reason given.",
}
KIND = {
    "process": "process sandbox",
    "container": "container",
    "userspace-kernel": "user-space kernel",
    "microvm": "microVM",
    "vm": "virtual machine",
    "wasm": "WebAssembly",
    "language-isolate": "language isolate",
    "browser": "browser",
    "other": "other measure",
}
CLASS = {
    "parse": "code that is only read",
    "browser": "code in a visitor's browser",
    "runtime": "code in a language runtime",
    "host": "code on a host",
}
RUNS = {
    "runs": "The code runs here",
    "may-run": "The code may run here",
    "parsed": "The code is read here, not run",
}
SUBMITTERS = {
    "anyone": "Anyone",
    "registered": "Anyone with an account",
    "vetted": "Vetted people only",
    "internal": "The organisation's own people",
    "unknown": "Unknown",
}
CAPABILITY = {
    "accidents": "Causes accidents",
    "known-exploits": "Uses known exploits",
    "novel-exploits": "Finds new exploits",
}
ACCEPTANCE_BASIS = {
    "compensated": "as other measures compensate",
    "low-impact": "as its impact is low",
    "unlikely": "as harm is thought unlikely",
    "temporary": "as it is temporary",
}
EVIDENCE_KIND = {
    "probe": "Probe records",
    "test": "Tests",
    "file": "The project's own files",
    "link": "Web pages",
    "search": "Searches that found nothing",
}
EVIDENCE_BASIS = {
    "code": "code",
    "docs": "documentation",
    "observed": "observed",
    "inferred": "inferred",
}
CHECKED_BY = {"config": "configuration files", "probe": "a probe", "test": "the team's own tests"}
GROUP = {
    "checked": "enforced and checked",
    "stated": "enforced, not checked",
    "gap": "known gap",
    "unknown": "unknown",
    "not-asked": "not asked",
    "not-applicable": "not applicable",
}
GRANT = {
    "runtime": "Runtime",
    "user": "User",
    "privilege": "Privileges",
    "capability": "Capabilities",
    "device": "Devices",
    "syscall": "System calls",
    "mount": "Mounted files",
    "secret": "Secrets, by name",
    "egress": "Network destinations",
    "ingress": "Reachable from",
    "peer": "Other services",
    "limit": "Limits",
}
INCOMPLETE_HISTORY = {
    "shallow-clone": "The site was built from a shallow or partial clone, which lacks the earlier commits.",
    "limit": "Only the most recent commits were compared.",
    "no-repository": "The site was built without the project's git history.",
}
