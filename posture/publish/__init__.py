"""The public view, and the pages and exports that are made from it."""
