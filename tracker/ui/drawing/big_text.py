"""Large letters made of blocks, to be read from across a table."""

import unicodedata

# Each glyph is five rows of pixels from the top down, with spaces between the rows.
_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    " ": ".. .. .. .. ..",
    "-": "... ... ### ... ...",
    "'": "# # . . .",
    "%": "#.# ..# .#. #.. #.#",
    "<": "..# .#. #.. .#. ..#",
    ">": "#.. .#. ..# .#. #..",
}
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}

SMALL_HEIGHT = 3
LARGE_HEIGHT = 5


def big_text(text: str, width: int, height: int) -> list[str]:
    """The largest drawing that fits. It is empty if none does, or if the text has a letter with no glyph."""
    letters = [letter for letter in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(letter)]
    if not letters or any(letter not in _GLYPHS for letter in letters):
        return []
    rows = [".".join(parts) for parts in zip(*(_GLYPHS[letter].split() for letter in letters), strict=True)]
    if height >= LARGE_HEIGHT and 2 * len(rows[0]) <= width:
        return [row.replace("#", "██").replace(".", "  ") for row in rows]
    if height < SMALL_HEIGHT or len(rows[0]) > width:
        return []
    # A cell holds two pixels, one above the other.
    rows.insert(0, "." * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_HALF_BLOCKS[top + low] for top, low in zip(above, below, strict=True)) for above, below in pairs]
