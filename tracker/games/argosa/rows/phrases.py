"""Putting a phrase together from parts that may be missing."""


def join_present(*parts: str | None, by: str = "; ") -> str:
    """Join the parts that are not empty."""
    return by.join(part for part in parts if part)


def with_aside(text: str, aside: str) -> str:
    """The text, followed by the aside in brackets if there is one."""
    return f"{text} ({aside})" if aside else text
