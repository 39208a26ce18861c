"""Telling whether two files hold the same bytes, without keeping the bytes."""

from hashlib import sha256


def fingerprint(data: bytes) -> str:
    """The first 32 hex digits of the SHA-256. Histories and library files store it, so it must never change."""
    return sha256(data).hexdigest()[:32]


def checksum(data: bytes) -> str:
    """A shorter fingerprint, for the marks and seals of a save."""
    return fingerprint(data)[:10]
