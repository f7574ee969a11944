"""What a reader describes: a sandbox, and what the code in it is given."""
