"""Settings that several formats spell in the same way."""
