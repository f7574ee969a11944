"""Follows a shell script without running it, to find the words of each command that it may start."""
