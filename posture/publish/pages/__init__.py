"""Pages: a pure function from the public view to {path: text}."""
