"""The public view in plain words, shared by the pages and the brief. Nothing here is escaped yet."""
