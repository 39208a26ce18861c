"""LevelDB's checksums, and the framing of its logs. chromium-reader checks neither, and would misread in silence."""

import struct
from collections.abc import Iterator

import google_crc32c

_ALL_BITS = 0xFFFFFFFF
_MASK_DELTA = 0xA282EAD8
_LOG_BLOCK_BYTES = 32768
_LOG_HEADER = struct.Struct("<IHB")
_ENDS_A_RECORD = (1, 4)  # A record is one whole piece, or else a first, some middle and a last piece.


def checksum(data: bytes) -> int:
    """CRC-32C, masked as LevelDB stores it."""
    crc: int = google_crc32c.value(data)
    return ((crc >> 15 | crc << 17) + _MASK_DELTA) & _ALL_BITS


def log_records(log: bytes) -> Iterator[bytes]:
    """The records of a log or a manifest. It raises a ValueError for one that is damaged or cut short."""
    pieces = []
    for kind, piece in _log_pieces(log):
        pieces.append(piece)
        if kind in _ENDS_A_RECORD:
            yield b"".join(pieces)
            pieces = []
    if pieces:
        raise ValueError("The last record has no end.")


def _log_pieces(log: bytes) -> Iterator[tuple[int, bytes]]:
    # A log that is open may have zeros at its end, as room for what is to come.
    end = len(log.rstrip(b"\0"))
    at = 0
    while at < end:
        left_in_block = -at % _LOG_BLOCK_BYTES
        if left_in_block < _LOG_HEADER.size:
            at += left_in_block
        stored, length, kind = _LOG_HEADER.unpack_from(log, at)
        at += _LOG_HEADER.size
        piece = log[at : at + length]
        if checksum(bytes([kind]) + piece) != stored:
            raise ValueError("A checksum is wrong.")
        yield kind, piece
        at += length
