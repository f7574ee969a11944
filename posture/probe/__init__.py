"""Tests a live sandbox with a harmless script. The only code that starts a user's command."""
