"""The odds that a prompt shows. They are worked out in the background."""
