format: 1
id: staging
name: Staging
summary: Checked, and never published.
authority: operator
visibility: internal
owner: {name: Platform team, contact: security@example.org}
reviewed: 2026-12-01
untrusted_code: {what: Shell scripts., submitters: internal}
attackers:
  colleague: {name: Colleague, capability: accidents}
accepted:
  control-gap: {reason: Staging., by: Platform team, until: 2027-03-01, basis: unlikely}
  affected-component: {reason: Staging., by: Platform team, until: 2027-03-01, basis: low-impact}
environments:
  worker: {inherits: runner/worker, execution: may-run}
