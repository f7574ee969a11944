"""Driving MkDocs: its configuration, navigation, builds and preview server."""
