"""The hand-written functions against Python's integers, at each digit width and residue class."""

import ctypes
import random

import pytest

from runtime.host_library import HostLibrary

SHORT_PRODUCTS = {"SHORT_PRODUCTS 0": "SHORT_PRODUCTS 1"}  # the Cortex-M0+ path, run on the host

FIELDS = {
    "3": (3, "c32", "fast", "montgomery", SHORT_PRODUCTS),
    "fermat": (257, "c64", "small", "sparse", None),
    "tiny": (97, "c32", "fast", "barrett", None),
    "full_limb": ("goldilocks", "x86-64-base", "fast", "montgomery", None),
    "one_bit_over": ("secp160r1_n", "c32", "fast", "montgomery", SHORT_PRODUCTS),
    "one_bit_over_plain": ("secp160r1_n", "c32", "fast", "barrett", SHORT_PRODUCTS),
    "adicity_96": ("p224", "c32", "small", "sparse", None),
    "adicity_192": ("stark252", "x86-64-base", "fast", "montgomery", None),
    "5_mod_8": ("p25519", "c32", "fast", "montgomery", None),
    "full_limbs_plain": ("brainpoolP256r1", "x86-64-base", "fast", "barrett", None),
    "3_mod_4": ("p521", "x86-64-base", "small", "sparse", None),
    "adicity_534": (3 * 2**534 + 1, "x86-64-base", "fast", "montgomery", None),
}


@pytest.fixture(scope="module", params=FIELDS.values(), ids=FIELDS)
def library(request, folder, require, tmp_path_factory) -> HostLibrary:
    require("gcc")
    prime, target, profile, reduction, edits = request.param
    generated = folder(prime, target, profile=profile, reduction=reduction, prove=False)
    return HostLibrary(generated, tmp_path_factory.mktemp("so"), edits)


def samples(library: HostLibrary, count: int = 24) -> list[int]:
    """Every element of a tiny field; otherwise edges, of the value and of the limbs, and noise."""
    p, rng = library.p, random.Random(1)
    if p < 300:
        return list(range(p))
    edges = [0, 1, 2, p - 1, p - 2, p // 2, 1 << p.bit_length() - 1, (1 << p.bit_length() - 1) - 1]
    as_limbs = [x * pow(library.field.factor, -1, p) % p for x in edges]
    return [*edges, *as_limbs, *(rng.randrange(p) for _ in range(count))]


def test_the_self_test_passes(library: HostLibrary) -> None:
    assert library.call("selftest")


def test_bytes_round_trip(library: HostLibrary) -> None:
    length = library.field.bytes
    for a in samples(library):
        r, out = library.junk(), ctypes.create_string_buffer(b"\xaa" * (length + 1), length + 1)
        assert library.call("fp_from_bytes", r, a.to_bytes(length))
        library.call("fp_to_bytes", out, r)
        assert (library.values(r), out.raw) == ([a], a.to_bytes(length) + b"\xaa")
        assert library.call("fp_is_odd", r) == (a % 2 == 1)


def test_bytes_from_p_upwards_are_refused_and_give_zero(library: HostLibrary) -> None:
    length = library.field.bytes
    for a in (library.p, library.p + 1, 256**length - 1):
        r = library.junk()
        assert not library.call("fp_from_bytes", r, a.to_bytes(length))
        assert not any(r.raw)


def test_byte_strings_of_every_length_are_reduced(library: HostLibrary) -> None:
    rng = random.Random(2)
    for length in (*range(3 * library.size + 2), 1000):
        for data in (b"\xff" * length, rng.randbytes(length)):
            r = library.junk()
            library.call("fp_reduce_bytes", r, data or None, length)
            assert library.values(r) == [int.from_bytes(data) % library.p]


def test_small_integers(library: HostLibrary) -> None:
    calls = [("fp_zero", (), 0), ("fp_one", (), 1)]
    calls += [("fp_from_u32", (v,), v) for v in (0, 3, 3329, 2**31, 2**32 - 1)]
    for function, arguments, expected in calls:
        r = library.junk()
        library.call(function, r, *arguments)
        assert library.values(r) == [expected % library.p]


def test_inverse(library: HostLibrary) -> None:
    for a in samples(library, 100):
        assert library.unary("fp_inv", a)[1] == (pow(a, -1, library.p) if a else 0)


@pytest.mark.parametrize("in_place", [False, True])
def test_batch_inverse_gives_zero_for_zero_at_any_length(library: HostLibrary, in_place) -> None:
    p, rng = library.p, random.Random(3)
    library.call("fp_inv_batch", None, None, 0)
    for count in (1, 2, 4, 5, 32, 33, 70):
        values = [rng.choice((0, 1, rng.randrange(p), rng.randrange(p))) for _ in range(count)]
        a = library.elements(*values, 1)
        r = a if in_place else library.elements(*[2] * count, 1)
        library.call("fp_inv_batch", r, a, count)
        assert library.values(r) == [pow(x, -1, p) if x else 0 for x in values] + [1]


def test_square_root_is_even_or_refused(library: HostLibrary) -> None:
    p = library.p
    # Powers of a non-square reach each order 2^k, and so each round's last correction.
    non_square = next(a for a in range(2, p) if pow(a, p // 2, p) == p - 1)
    adicity = ((p - 1) & (1 - p)).bit_length() - 1
    orders = {0, 1, 2, adicity // 2, adicity - 1}
    for a in (*samples(library, 8), *(pow(non_square, (p - 1) >> k, p) for k in orders)):
        square = pow(a, p // 2, p) != p - 1
        accepted, root = library.unary("fp_sqrt", a)
        assert accepted == square == library.call("fp_is_square", library.elements(a))
        assert root % 2 == 0 and root * root % p == (a if square else 0)


@pytest.mark.parametrize("function", ["fp_pow", "fp_pow_vartime"])
def test_powers(library: HostLibrary, function: str) -> None:
    p, rng = library.p, random.Random(4)
    exponents = [b"", b"\0\0", b"\0\0\1", b"\x80\0", b"\1\x80", b"\xff" * 5, rng.randbytes(70)]
    cases = [(a, k) for a in (0, 1, p - 1, rng.randrange(p)) for k in exponents]
    cases += [(p // 3, bytes([k])) for k in range(256)]
    for a, k in cases:
        assert library.unary(function, a, k, len(k))[1] == pow(a, int.from_bytes(k), p)
