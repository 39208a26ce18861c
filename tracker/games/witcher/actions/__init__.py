"""All that a fighter can do besides attacking, and what each turn brings."""
