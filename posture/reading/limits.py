"""How much input is read before it is refused. Each limit is far above real use."""

MIB = 1024 * 1024

SPEC_BYTES = 1 * MIB
CONFIG_BYTES = 4 * MIB
EVIDENCE_BYTES = 32 * MIB
NESTING = 64
NODES = 300_000
ALIAS_NODES = 100_000
ALIAS_CHARACTERS = 8 * MIB
INHERITS_CHAIN = 32
PROBLEMS_PER_FILE = 200
