format: 1
id: runner
name: Runner
summary: Runs submitted jobs.
notice: An invented system.
checklist: layered-defense@1
authority: operator
visibility: public
x-ticket: 12
owner: {name: Platform team, contact: "https://example.org/security"}
reviewed: 2026-12-01
untrusted_code: {what: Shell scripts., submitters: registered}
attackers:
  customer: {name: Customer, capability: known-exploits, intent: hostile}
  agent: {name: AI agent, capability: novel-exploits, automated: true, intent: indifferent, since: 2025-06-01}
assets:
  scratch: {name: Scratch space, sensitivity: low}
  token: {name: Job token, sensitivity: high}
  host: {name: The host, sensitivity: high}
out_of_scope: [The web site.]
open_questions: ["Who patches the guest kernel?"]
evidence:
  code:
    kind: source
    repo: https://example.org/team/runner
    commit: c02711760236615e03e1f5d67c486ab0f2bd53e4
    path: runner.toml
    lines: [1, 3]
    contains: refuse_without_sandbox
    date: 2026-11-01
    basis: code
    says: A job without a sandbox is refused.
  docs: {kind: link, url: "https://example.org/docs", date: 2026-05-01, basis: docs, says: Jobs fall back.}
  runbook: {kind: file, path: runbook.md, contains: Stop all runs, says: What to do.}
  looked: {kind: search, looked_in: [The wiki], date: 2026-11-02, says: Nothing on patching.}
  probe: {kind: probe, path: evidence/probe.json, basis: observed, says: A run of the probe.}
controls:
  assurance.containment-plan: {status: enforced, how: Rehearsed., evidence: [runbook]}
  platform.patching: {status: unknown, evidence: [looked]}
  intake.*: unknown
  boundary.*: unknown
  privilege.*: unknown
  filesystem.*: unknown
  network.*: unknown
  resources.*: unknown
  data.*: unknown
  platform.*: unknown
  detection.*: unknown
  assurance.*: unknown
accepted:
  control-gap: {reason: Being worked through., by: Platform team, until: 2027-03-01, basis: temporary}
environments:
  worker:
    name: Worker
    summary: A container in a microVM.
    execution: runs
    reaches: [scratch, token]
    evidence: [probe]
    boundaries:
      limits: {kind: other, name: Shell limits, bypassed: They only prevent accidents.}
      container:
        kind: container
        name: Container
        how: One per job.
        config:
          format: compose
          files: [deploy/compose.yaml]
          target: worker
          variables: {MEMORY: 256m}
          overridden: [resources.cpu]
      vm:
        kind: microvm
        name: MicroVM
        evidence: [docs]
        component: {purl: "pkg:cargo/example-vmm", version: 1.10.0}
      jail: {kind: process, name: Jail, rests_on: vm, protects: [host]}
    controls:
      boundary.fail-closed: {status: partial, how: Mostly., evidence: [code], disputed_by: [docs]}
      privilege.non-root: {status: enforced, how: Uid 10001., by: container}
      privilege.no-escalation: {status: enforced, how: Set.}
      resources.memory: {status: enforced, how: 256 MiB., internal: Raise it soon.}
      resources.cpu: {status: enforced, how: One core.}
      resources.deadline: {status: enforced, how: Ten seconds., by: elsewhere}
      resources.storage: {status: planned, how: Quotas are coming.}
      data.scoped-credentials: {status: absent, how: The token is long-lived.}
      filesystem.cache-separation: {status: not-applicable, how: No cache.}
      detection.tripwires: {status: enforced, how: A decoy., withheld: true}
    accepted:
      resources.*: {reason: Small jobs., by: Platform team, until: 2027-01-10, basis: low-impact}
      OTHER-2026-9: {reason: That device is off., by: Platform team, until: 2027-03-01, basis: compensated}
    detections:
      audit:
        signal: The VMM starts a program.
        watches: [vm, jail]
        sensor: outside
        since: 2024-06-01
        until: 2027-06-01
        evidence: [docs]
        drills: [{date: 2026-03-01, staged: 4, caught: 3}]
    claims:
      quiet:
        statement: One incident in five years.
        since: 2021-12-01
        until: 2026-12-01
        incidents: 1
        falsified_by: Code on a host.
        detected_by: [audit]
