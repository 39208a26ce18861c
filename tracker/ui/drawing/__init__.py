"""Styled lines, boxes and line editing. Nothing here knows of a fight."""
