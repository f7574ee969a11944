"""Turns a YAML tree into a pydantic model, with every mistake explained and placed."""
