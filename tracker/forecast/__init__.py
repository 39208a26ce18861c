"""Exact odds, and fights played out many times."""
