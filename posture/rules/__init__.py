"""The rules. They read the assessment and yield findings; they never print."""
