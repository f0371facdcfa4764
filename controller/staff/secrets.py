"""PINs and passwords are kept only as scrypt hashes."""

import hashlib
import hmac
import os
import unicodedata

# 16 MiB: what a Pi can spare beside the table, and quick enough for a dealer who is waiting.
_COST, _BLOCK, _LANES = 1 << 14, 8, 1
_PREFIX = f"scrypt${_COST}${_BLOCK}${_LANES}$"
HASH_PATTERN = "^" + _PREFIX.replace("$", r"\$") + r"[0-9a-f]{32}\$[0-9a-f]{64}$"
NOBODY = f"{_PREFIX}{'0' * 32}${'0' * 64}"  # no secret matches it


def hash_secret(secret: str, salt: bytes | None = None) -> str:
    salt = salt or os.urandom(16)
    typed = unicodedata.normalize("NFKC", secret).encode(errors="replace")
    digest = hashlib.scrypt(typed, salt=salt, n=_COST, r=_BLOCK, p=_LANES, dklen=32)
    return f"{_PREFIX}{salt.hex()}${digest.hex()}"


def matches(secret: str, stored: str) -> bool:
    return hmac.compare_digest(hash_secret(secret, bytes.fromhex(stored.split("$")[-2])), stored)
