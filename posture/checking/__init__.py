"""Checking a project from start to finish, and comparing it with a git revision."""
