"""Tools that readers share for taking a file apart."""
