format: 1
id: team
name: Team additions
layers:
  agent: {title: Agent actions, summary: What an agent may do on someone's behalf.}
controls:
  agent.approval:
    level: should
    question: Does a person approve each irreversible action?
    title: Approval
    applies_to: [host]
    why: Some actions cannot be undone.
    how_to_check: Try one.
    nist_800_53: [AC-3]
    attack: [T1485]
    sources: [The team's own practice]
  resources.cpu: {level: must}
dropped:
  intake.screening: {reason: Running anything is the purpose.}
