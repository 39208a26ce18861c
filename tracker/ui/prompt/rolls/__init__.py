"""A prompt's second stage, in which the rule's questions are answered."""
