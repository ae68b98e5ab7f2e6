"""Times binary and ternary fields: products against peers, and each form's part of the paper."""

import ctypes
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from libraries import ADAPTERS, BENCH, c_library
from stopwatch import Entrant, Times, summed_race

from limbsmith.errors import CheckError
from limbsmith.maths.gf.layout import GaloisField

PRODUCTS = 200  # on which all must agree
OPERATIONS = {
    "add": "repeat_add",
    "multiply": "peer_repeat",
    "square or cube": "repeat_frobenius",
    "root": "repeat_root",
}
PAIRING = "pairing"
_REPEATS = 2000  # then starting a batch from Python is under 3% of it, for a sum too
_VECTORS = BENCH.parent / "tests" / "data" / "vectors"


@dataclass(frozen=True)
class GfContestant(Entrant):
    """A library with the functions of peers/gf_calls.h."""

    library: ctypes.CDLL
    lanes: int = 1

    def product(self, a: bytes, b: bytes) -> bytes:
        out = ctypes.create_string_buffer(len(a))
        self.library.peer_product(out, a, b, ctypes.c_size_t(len(a)))
        return out.raw

    def repeated(self, symbol: str) -> Callable[[], object]:
        """Return a call that takes _REPEATS elements through the function."""
        return partial(self.library[symbol], ctypes.c_size_t(_REPEATS // self.lanes))


def _peer(name: str, source: str, link: str, field: GaloisField) -> list[GfContestant]:
    compilers = ("clang++", "g++") if source.endswith(".cpp") else ("clang", "gcc")
    built = c_library(name, ["-O2", ADAPTERS / source, link], compilers, [ADAPTERS / "gf_calls.h"])
    library, array = ctypes.CDLL(str(built)), ctypes.c_int * len(field.terms)
    columns = (array(*column) for column in zip(*field.terms, strict=True))
    library.peer_start(field.p, *columns, len(field.terms))
    library.peer_version.restype = ctypes.c_char_p
    return [GfContestant(name, library.peer_version().decode(), "", library)]


GF_PEERS = {
    "OpenSSL": partial(_peer, "OpenSSL", "openssl_gf.c", "-lcrypto"),
    "NTL": partial(_peer, "NTL", "ntl_gf.cpp", "-lntl"),
}


def check_products(field: GaloisField, contestants: Sequence[GfContestant]) -> None:
    """The last operands, which are random, stay in each library for the race."""
    random, (first, *others) = Random(field.m), contestants

    def element(choices: Sequence[int]) -> bytes:
        digits = (random.choice(choices) << field.planes * i for i in range(field.m))
        return sum(digits).to_bytes(field.bytes)

    for case in range(PRODUCTS):
        choices = [case % field.p] if case < field.p else range(field.p)
        a, b = element(choices), element(choices)
        wanted = first.product(a, b)
        if differing := [str(c) for c in others if c.product(a, b) != wanted]:
            raise CheckError(
                f"{first} and {' and '.join(differing)} differ on {a.hex()} times {b.hex()}."
            )


def _each(times: Times, counts: Mapping[Entrant, int]) -> Times:
    return replace(times, nanoseconds={c: x / counts[c] for c, x in times.nanoseconds.items()})


def _elements(c: GfContestant) -> int:
    return _REPEATS // c.lanes * c.lanes


def product_race(field: GaloisField, contestants: Sequence[GfContestant], seconds: float) -> Times:
    """The first contestant is a folder's library."""
    check_products(field, contestants)
    calls: dict[Entrant, Callable[[], object]] = {c: c.repeated("peer_repeat") for c in contestants}
    _, times = summed_race(contestants[0].library, {"product": calls}, seconds)
    return _each(times, {c: _elements(c) for c in contestants})


def _pairing(id: str, field: GaloisField, ours: GfContestant) -> Callable[[], object]:
    """Return a call that pairs once in each lane. Its results are those of the vectors."""
    case = json.loads((_VECTORS / f"{id}.json").read_text())["pairings"][0]

    def encoded(texts: Sequence[str]) -> bytes:
        return b"".join(int(x, 16 if field.p == 2 else 4).to_bytes(field.bytes) for x in texts)

    wanted, count = encoded(case["e"]) * ours.lanes, ours.lanes
    points = ((ctypes.c_char_p * count)(*[encoded(case[x])] * count) for x in "PQ")
    out = ctypes.create_string_buffer(len(wanted))
    call = partial(ours.library.x_eta_pairing_batch, out, *points, ctypes.c_size_t(count))
    call()
    if out.raw != wanted:
        raise CheckError(f"The pairing of {id} differs from its vector.")
    return call


def form_race(
    id: str, field: GaloisField, forms: Sequence[GfContestant], seconds: float
) -> dict[str, Times]:
    """Return each operation's time for one element, and the time for one pairing."""
    check_products(field, forms)
    calls: dict[str, dict[Entrant, Callable[[], object]]]
    calls = {name: {c: c.repeated(symbol) for c in forms} for name, symbol in OPERATIONS.items()}
    calls[PAIRING] = {c: _pairing(id, field, c) for c in forms}
    each, _ = summed_race(forms[0].library, calls, seconds)
    return {
        name: _each(times, {c: c.lanes if name == PAIRING else _elements(c) for c in forms})
        for name, times in each.items()
    }
