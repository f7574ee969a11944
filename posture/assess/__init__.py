"""Weighs each spec against its evidence, into one frozen result that rules and pages both read."""
