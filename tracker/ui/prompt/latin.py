"""Reading keys that were pressed on a Cyrillic layout as the Latin ones in the same places."""

_SAME_KEYS = str.maketrans("йцукенгшщзфывапролдячсмитьіЮ", "qwertyuiopasdfghjklzxcvbnms>")


def as_latin(text: str) -> str:
    return text.translate(_SAME_KEYS)
