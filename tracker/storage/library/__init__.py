"""The shipped content, and the GM's own sheets and tables."""
