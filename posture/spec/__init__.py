"""Format 1: its models, loading a project, and resolving `inherits`."""
