"""Making text read the same whether it came from Markdown, a PDF or a word processor."""

import html
import re
import unicodedata

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
# Each pattern is replaced in this order. Links come first, since their targets hold `#`, digits and dots.
_MARKUP = (
    (r"\r\n?|[\f\v\u2028\u2029]", "\n"),
    (r"\x1b\[[\d;]{0,40}m", ""),
    (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]", r"\1"),
    (r"\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)", r"\1"),
    (r"(?i)</?(?:b|i|em|strong|u)>", ""),
    (r"(?i)</?(?:br|p) ?/?>|\|", " "),
    (r"[*_`\\]", ""),
    (r"[^\S\n]+", " "),
    (r"(?m)^ ?(?:> ?)*(?:[-•] |\d{1,3}\. (?=[A-Z]{2}))?| $", ""),
    # A heading is a paragraph of its own. The form feed marks its end, and is no line of the file.
    (r"(?m)^#{1,6} (?!\d{1,3}(?:d\d| AC))(.*)", "\\1\f"),
)


def without_markup(text: str) -> str:
    """The words alone, each still on its own line."""
    text = unicodedata.normalize("NFC", html.unescape(text)).translate(_PLAIN_SIGNS)
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text)
    return text


def on_one_line(text: str) -> str:
    """A word or a range that a hyphen broke at the end of a line is whole again."""
    text = re.sub(r"(?<=[a-z]{2})-\n(?=[a-z])", "", text)
    text = " ".join(text.split())
    text = re.sub(r"(?<=\d) ?- ?(?=20\b)|(?<=\d)- (?=\d)", "-", text)
    return re.sub(r"(?<=\d)D(?=\d+\b(?! ?C ?[\d-]))", "d", text)
