"""`posture init`: a first spec that says only what is known, and the files around it."""
