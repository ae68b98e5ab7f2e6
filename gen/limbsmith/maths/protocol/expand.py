"""From messages to bytes and to field elements, as section 5 of RFC 9380 has it."""

import hashlib

OVERSIZE_PREFIX = b"H2C-OVERSIZE-DST-"


def expand_message(msg: bytes, dst: bytes, n: int, hash: str = "sha256") -> bytes:
    """Return n bytes of expand_message_xmd. Raises ValueError where the RFC aborts."""

    def digest(*parts: bytes) -> bytes:
        return hashlib.new(hash, b"".join(parts)).digest()

    empty = hashlib.new(hash)
    if not dst or n > 255 * empty.digest_size:
        raise ValueError("the tag is empty, or the output is more than 255 digests")
    dst = digest(OVERSIZE_PREFIX, dst) if len(dst) > 255 else dst
    suffix = dst + bytes([len(dst)])
    first = digest(bytes(empty.block_size), msg, n.to_bytes(2), b"\0", suffix)
    out, block = b"", bytes(len(first))
    for i in range(1, -(-n // len(first)) + 1):
        block = digest(bytes(x ^ y for x, y in zip(first, block, strict=True)), bytes([i]), suffix)
        out += block
    return out[:n]


def uniform_bytes(p: int) -> int:
    """Return the RFC's L for k = 128. The runtime draws so many bytes for a random scalar too."""
    return (p.bit_length() + 128 + 7) // 8


def hash_to_field(msg: bytes, dst: bytes, count: int, p: int, degree: int = 1) -> list[int]:
    """Return the count * degree members of Fp in order: c0 and then c1 of each element of Fp2."""
    size = uniform_bytes(p)
    string = expand_message(msg, dst, count * degree * size)
    return [int.from_bytes(string[i : i + size]) % p for i in range(0, len(string), size)]


def random_scalar(drawn: bytes, r: int) -> int:
    """Return the scalar that the runtime makes of uniform_bytes(r) random bytes."""
    return int.from_bytes(drawn) % r or 1
