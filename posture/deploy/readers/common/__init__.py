"""What several readers share: settings that are spelt alike, and tests for guards, commands and secrets."""
