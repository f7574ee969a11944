# An invented service. Only the answers that the team's checklist bears on are filled in.
format: 1
id: coding-agent
name: Coding agent
summary: An AI agent that edits a repository, runs its tests and opens a pull request.
authority: operator
owner:
  name: Tools team
  contact: tools@example.org
reviewed: 2026-12-01

untrusted_code:
  what: Commands that the agent writes after reading issues, which anyone can file.
  submitters: anyone

attackers:
  agent:
    name: A steered or mistaken agent
    capability: novel-exploits
    automated: true
    intent: indifferent

environments:
  workspace:
    name: Workspace
    execution: runs
    boundaries:
      container:
        kind: container
        name: Container
      vm:
        kind: vm
        name: One VM for each task

    controls:
      agent.tool-allowlist:
        status: enforced
        how: A broker outside the VM holds the credentials, and serves four tools.
        by: elsewhere
      agent.approval:
        status: enforced
        how: The agent can open a pull request, but only a person can merge it.
        by: elsewhere
      agent.action-log:
        status: partial
        how: The broker logs tool calls. Shell commands are logged only inside the VM.
      network.dns-restricted:
        status: enforced
        how: The VM's resolver answers only for the broker and the package mirror.
        by: elsewhere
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
      agent.action-log:
        reason: Shell commands have no effect outside the VM, except through the broker.
        by: Tools team
        until: 2027-06-01
        basis: compensated
      intake.*: &not-yet-answered
        reason: The team has not worked through this layer yet.
        by: Tools team
        until: 2027-06-01
        basis: temporary
      boundary.*: *not-yet-answered
      privilege.*: *not-yet-answered
      filesystem.*: *not-yet-answered
      network.*: *not-yet-answered
      resources.*: *not-yet-answered
      data.*: *not-yet-answered
      platform.*: *not-yet-answered
      detection.*: *not-yet-answered
      assurance.*: *not-yet-answered
