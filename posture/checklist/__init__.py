"""The layered-defense checklist, and the checklists that a team lays over it."""
