format: 1
checklists: [agents.yaml]
