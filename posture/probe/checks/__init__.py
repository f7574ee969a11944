"""Turns what the payload reported into verdicts. Nothing here starts or touches anything."""
