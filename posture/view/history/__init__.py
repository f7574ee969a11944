"""Past changes from git. One is shown only if both revisions, and all that came after, would show it."""
