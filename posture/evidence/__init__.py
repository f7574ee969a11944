"""What the world says about a spec: configuration, citations, probe records and advisories."""
