"""Files from the work tree or a git revision, and YAML trees that keep their positions."""
