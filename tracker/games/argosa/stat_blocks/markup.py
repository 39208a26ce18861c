"""Making text read the same whether it came from Markdown, a PDF or a word processor."""

import html
import re
import unicodedata

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u200b\u2060\ufeff", "")
    | {"×": "x", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
# Each pattern is replaced in this order. Links come first, since their targets hold `#`, digits and dots.
_MARKUP = (
    (r"\r\n?|[\f\v\u2028\u2029]", "\n"),
    (r"\u00ad(?= ?\n)", "-"),
    (r"\u00ad", ""),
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
    """A page's number is dropped, and a word or a range that a hyphen broke at the end of a line is whole again."""
    text = re.sub(r"\n\n\d{1,3}\n\n", " ", text)
    text = re.sub(r"(?<=[A-Za-z][a-z])-\n(?=[a-z])", "", text)
    text = re.sub(r"(?<=[A-Za-z]{2})-\n(?=[A-Z]{2}|[A-Z][a-z])", "-", text)
    text = " ".join(text.split())
    text = re.sub(r"(?<=\d) ?- ?(?=20\b)|(?<=\d)- (?=\d)", "-", text)
    return _with_plain_dice(text)


def _with_plain_dice(text: str) -> str:
    """`1D8`, `d8` and `1d8 + 2` are written as the game writes them. In `1d8 + 2 Str loss`, the 2 is no bonus."""
    text = re.sub(r"(?<=\d)D(?=\d+\b(?! ?C ?[\d-]))", "d", text)
    text = re.sub(r"(?<=[ (])d(?=\d+\b)", "1d", text)
    ends_the_figure = r"$|[),;.]| (?:\+|&|(?:and|or|Nat|Natural|damage|dmg)\b|S ?\d)"
    return re.sub(rf"(\dd\d+) ?([+-]) ?(\d+)(?={ends_the_figure})", r"\1\2\3", text)
