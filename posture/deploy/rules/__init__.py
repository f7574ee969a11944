"""The only code that turns a description into verdicts on controls."""
