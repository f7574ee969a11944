"""What one revision of a sandbox gains over another."""
