"""go-ethereum's cases for its precompiled contracts, read in place from LIMBSMITH_PUBLIC_DATA.

The framing of a call is checked here. Whether a coordinate or a point is valid is left to the C.
"""

import ctypes
import json
from collections.abc import Callable
from dataclasses import dataclass

import pytest

from known_answers import public_file
from runtime.group_library import CurveLibrary, Group, library_of
from runtime.host_library import Buffer

SCALAR_BYTES = 32


class FramingError(Exception):
    """A wrong length or padding."""


class DecodingError(Exception):
    """The library refused a point."""


@dataclass(frozen=True)
class Wire:
    """How a contract writes the points of one group."""

    group: Group
    padded: int  # the bytes of an element of Fp
    imaginary_first: bool

    @property
    def size(self) -> int:
        return 2 * self.group.degree * self.padded

    def reordered(self, data: bytes, width: int) -> list[bytes]:
        values = [data[i : i + width] for i in range(0, len(data), width)]
        swap = self.imaginary_first and self.group.degree == 2
        return [values[i ^ swap] for i in range(len(values))]

    def read(self, data: bytes, decoder: str = "from_bytes") -> Buffer:
        group, values = self.group, self.reordered(data, self.padded)
        if any(any(x[: -group.width]) for x in values):
            raise FramingError
        plain = b"".join(x[-group.width :] for x in values)
        point = group.library.decoded(f"{group.name}_{decoder}", 3 * group.degree, plain)
        if point is None:
            raise DecodingError
        return point

    def result(self, function: str, *arguments: Buffer | bytes | int) -> bytes:
        group, r = self.group, self.group.struct(None)
        group.library.call(f"{group.name}_{function}", r, *arguments)
        plain = group.library.written(f"{group.name}_to_bytes", 2 * group.degree * group.width, r)
        return b"".join(x.rjust(self.padded, b"\0") for x in self.reordered(plain, group.width))


def records(data: bytes, size: int, count: int | None = None) -> list[bytes]:
    if not data or len(data) % size or count not in (None, len(data) // size):
        raise FramingError
    return [data[i : i + size] for i in range(0, len(data), size)]


def add(wire: Wire, data: bytes) -> bytes:
    points = (wire.read(x, "from_bytes_on_curve") for x in records(data, wire.size, 2))
    return wire.result("add", *points)


def mul(wire: Wire, data: bytes) -> bytes:
    records(data, wire.size + SCALAR_BYTES, 1)
    return wire.result("mul", wire.read(data[: wire.size]), data[wire.size :], SCALAR_BYTES)


def multi_exp(wire: Wire, data: bytes) -> bytes:
    terms = records(data, wire.size + SCALAR_BYTES)
    points = array([wire.read(x[: wire.size]) for x in terms])
    arguments = points, b"".join(x[wire.size :] for x in terms), SCALAR_BYTES, len(terms)
    total = wire.result("msm", *arguments)
    assert wire.result("msm_vartime", *arguments) == total
    return total


def pairing(g1: Wire, g2: Wire, data: bytes) -> bytes:
    library = g1.group.library
    may_be_empty = library.curve.family == "bn"
    pairs = [] if may_be_empty and not data else records(data, g1.size + g2.size)
    p = array([g1.read(x[: g1.size]) for x in pairs])
    q = array([g2.read(x[g1.size :]) for x in pairs])
    product = library.host.junk(12)
    library.call("pairing_product", product, p, q, len(pairs))
    return int(library.call("gt_is_one", product)).to_bytes(32)


def array(points: list[Buffer]) -> Buffer:
    data = b"".join(x.raw for x in points)
    return ctypes.create_string_buffer(data, len(data))


def fitted(data: bytes, length: int) -> bytes:
    return data[:length].ljust(length, b"\0")


def contracts(library: CurveLibrary) -> dict[str, Callable[[bytes], bytes]]:
    if library.curve.family == "bn":  # EIP-196 and EIP-197
        g1, g2 = Wire(library.g1, 32, True), Wire(library.g2, 32, True)
        return {
            "bn256Add": lambda data: add(g1, fitted(data, 2 * g1.size)),
            "bn256ScalarMul": lambda data: mul(g1, fitted(data, g1.size + SCALAR_BYTES)),
            "bn256Pairing": lambda data: pairing(g1, g2, data),
        }
    g1, g2 = Wire(library.g1, 64, False), Wire(library.g2, 64, False)  # EIP-2537
    return {
        "blsG1Add": lambda data: add(g1, data),
        "blsG2Add": lambda data: add(g2, data),
        "blsG1Mul": lambda data: mul(g1, data),
        "blsG2Mul": lambda data: mul(g2, data),
        "blsG1MultiExp": lambda data: multi_exp(g1, data),
        "blsG2MultiExp": lambda data: multi_exp(g2, data),
        "blsPairing": lambda data: pairing(g1, g2, data),
    }


BLS = [*(f"blsG{n}{job}" for n in (1, 2) for job in ("Add", "Mul", "MultiExp")), "blsPairing"]


def cases(file: str) -> list[dict[str, str]]:
    found = json.loads(public_file(f"geth/{file}.json").read_text())
    assert found
    return found


@pytest.mark.parametrize("name", ["bn256Add", "bn256ScalarMul", "bn256Pairing", *BLS])
def test_each_call_gives_what_geth_expects(request, name: str) -> None:
    listed = cases(name)
    contract = contracts(library_of("bls12_381" if name in BLS else "alt_bn128", request))[name]
    for case in listed:
        assert contract(bytes.fromhex(case["Input"])).hex() == case["Expected"], case["Name"]


@pytest.mark.parametrize("name", BLS)
def test_each_bad_call_is_refused_for_its_reason(request, name: str) -> None:
    listed = cases(f"fail-{name}")
    contract = contracts(library_of("bls12_381", request))[name]
    for case in listed:
        framing = any(x in case["ExpectedError"] for x in ("length", "top bytes"))
        with pytest.raises(FramingError if framing else DecodingError):
            contract(bytes.fromhex(case["Input"]))
