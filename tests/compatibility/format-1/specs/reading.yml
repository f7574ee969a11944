format: 1
id: reading
name: An outside reading
summary: Someone else's system.
authority: third-party
owner: {name: Readers, contact: readers@example.org}
reviewed: 2026-01-15
untrusted_code: {what: Themes., submitters: anyone}
attackers:
  author: {name: Author, capability: accidents}
controls:
  intake.*: unknown
  privilege.*: unknown
  filesystem.*: unknown
  resources.*: unknown
  data.*: unknown
  platform.*: unknown
  detection.*: unknown
  assurance.*: unknown
environments:
  scan: {name: Scan, execution: parsed, boundaries: unknown}
  copy: {name: Copy, inherits: reading/scan}
