# A sandbox limits what an agent's code can do. This layer is about what the agent may do on purpose.
format: 1
name: Checklist for agents

layers:
  agent:
    title: Agent actions
    summary: What an agent can do through the tools that it is given.

controls:
  agent.tool-allowlist:
    title: Listed tools only
    question: Can the agent call only listed tools, with the list enforced outside the sandbox?
    level: must
    applies_to: [runtime, host]
    why: Text that the agent reads can steer it, so each tool it holds is one that a stranger may get to use.
    how_to_check: From inside a run, call a tool that is not listed, and confirm that the broker refuses.
  agent.approval:
    title: Approval before lasting actions
    question: Does a person approve each action that cannot be undone, such as a merge or a payment?
    level: must
    applies_to: [runtime, host]
    why: No sandbox stops an action that the agent is allowed to take.
    how_to_check: List the tools whose effects outlast a run, and find the approval step for each.
  agent.action-log:
    title: Every action recorded
    question: Is every tool call recorded where the agent cannot change the record?
    level: should
    applies_to: [runtime, host]
    why: An agent's own account of what it did is not evidence.
    how_to_check: Pick a past run, and rebuild its actions from the log alone.

  # A built-in `should`, raised: an agent can carry data out in the names that it looks up.
  network.dns-restricted:
    level: must

dropped:
  intake.screening:
    reason: The agent writes its code during the run, so there is no submission to screen beforehand.
