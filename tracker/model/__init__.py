"""The fight as one immutable value, and its form as plain data."""
