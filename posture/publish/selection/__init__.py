"""Builds the public view by listing what may be shown. Nothing else in `publish` reads the assessment."""
