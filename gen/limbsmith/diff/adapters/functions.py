"""The keys of an adapter that say how a function is called. docs/adapters.md lists them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from limbsmith.diff.adapters.encodings import ENCODING_KEYS, Encodings, Settings, count_in
from limbsmith.diff.adapters.gf_encodings import GfEncodings, field_in
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.galois.encoding import GfEncoding
from limbsmith.diff.galois.function import GF_OPS, GfFunction, ops_for
from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Aliasing, Argument, Constant, Context, Function, Operand, Table
from limbsmith.spec.curves import prime_or_id_in
from limbsmith.spec.document.nodes import Value
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.target import Target
from limbsmith.spec.wording import either, shown, spelt

# Each may be given once for many functions.
SHARED_KEYS = ("prime", "field", "poly", *ENCODING_KEYS, "inputs", "a", "b", "result", "aliasing")
FUNCTION_KEYS = ("op", "symbol", "arguments", "result_in", *SHARED_KEYS)

_SYMBOL = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,254}")
_ALIASINGS = ("ra", "rb", "ab", "rab")
_PLACES: Mapping[str, Literal["r", "a", "b", "return"]] = {
    "r": "r",
    "a": "a",
    "b": "b",
    "return": "return",
}
_MAX_ARGUMENTS = 8
_MAX_SCRATCH = 1 << 16

_Encodings = Encodings | GfEncodings

_tested_primes: dict[str, int] = {}


def symbol_in(value: Value) -> str:
    text = value.text().strip()
    if not _SYMBOL.fullmatch(text):
        raise value.error(f"'{shown(text)}' is not the name of a symbol.")
    return text


def read_function(entry: Value, given: Settings, named: Settings, target: Target) -> Function:
    """`given` has the function's own keys, its symbol, and the keys that it inherits."""
    if gf := field_in(given):
        entry.require(given, ["op"])
        return _gf_function(
            entry, given, GfEncodings(gf, target.word_bits, given, named, entry), target
        )
    entry.require(given, ["prime", "op"])
    p, op = _prime(given["prime"]), given["op"].choice("operation", OPS)
    encodings = Encodings(p, target.word_bits, given, named, entry)
    stored = {x: given.get(x, given.get("inputs")) for x in OPS[op].operands}
    stored["r"] = given.get("result")
    if OPS[op].exact and not stored["r"]:
        stored["r"] = _wide(entry)
    operands = {x: encodings.find(v) if v else encodings.usual for x, v in stored.items()}
    inputs = tuple(operands[x] for x in OPS[op].operands)
    if OPS[op].exact:
        _require_room_for_products(inputs, operands["r"], stored["r"] or entry)
    else:
        encodings.require_every_residue(operands["r"], stored["r"] or entry)
    symbol, call = symbol_in(given["symbol"]), _call(given, operands, encodings, target)
    return Function(symbol, op, p, inputs, operands["r"], *call)


def _wide(entry: Value) -> Value:
    return replace(entry, node=replace(entry.node, content="wide"))


def _gf_function(
    entry: Value, given: Settings, encodings: GfEncodings, target: Target
) -> GfFunction:
    gf = encodings.gf
    op = given["op"].choice("operation", ops_for(gf.p))
    names, exact = GF_OPS[op].operands, GF_OPS[op].exact
    wide_inputs = _wide(entry) if op in ("reduce", "add_wide", "sub_wide") else None
    stored = {x: given.get(x, given.get("inputs", wide_inputs)) for x in names}
    stored["r"] = given.get("result", _wide(entry) if exact else None)
    operands = {x: encodings.find(v) if v else encodings.usual for x, v in stored.items()}
    inputs, result = tuple(operands[x] for x in names), operands["r"]
    a, b = (x.shape.coefficients for x in (inputs[0], inputs[-1]))
    needed = max(a, b) if wide_inputs else a + b - 1
    if exact and result.shape.coefficients < needed:
        raise (stored["r"] or entry).error(f"the result must have {needed} coefficients.")
    symbol, call = symbol_in(given["symbol"]), _call(given, operands, encodings, target)
    return GfFunction(symbol, op, gf.p, inputs, result, *call, terms=gf.terms)


def _call(
    given: Settings, operands: Mapping[str, Encoding], encodings: _Encodings, target: Target
) -> tuple[tuple[Argument, ...], Literal["r", "a", "b", "return"], tuple[Aliasing, ...]]:
    result_in = _result_place(given.get("result_in"), operands)
    passed = [x for x in "rab" if x in operands and (x != "r" or result_in == "r")]
    arguments: tuple[Argument, ...] = tuple(map(Operand, passed))
    if listed := given.get("arguments"):
        arguments = tuple(_argument(x, encodings, target) for x in listed.items())
        _check_arguments(listed, arguments, {x: operands[x] for x in passed}, result_in)
    pointers = [x for x in operands if Operand(x) in arguments]
    aliasings = _aliasings(given.get("aliasing"), {x: operands[x] for x in pointers})
    return arguments, result_in, aliasings


def _prime(value: Value) -> int:
    """Many functions share a prime, and testing a large one takes most of a second."""
    if value.text() not in _tested_primes:
        _tested_primes[value.text()] = prime_or_id_in(value)
    return _tested_primes[value.text()]


def _require_room_for_products(
    inputs: tuple[Encoding, ...], result: Encoding, place: Value
) -> None:
    ends = [(x.numbers[0], x.numbers[-1]) for x in inputs]
    products = [a * b for a in ends[0] for b in ends[-1] if len(ends) > 1 or a == b]
    if outside := [x for x in products if x not in result.numbers]:
        raise place.error(f"the result cannot hold the product {shown(spelt(outside[-1]))}.")


def _register_bits(target: Target) -> int:
    return target.word_bits if target.emulator else 64


def _result_place(
    value: Value | None, operands: Mapping[str, Encoding]
) -> Literal["r", "a", "b", "return"]:
    if value is None:
        return "r"
    place = _PLACES[value.choice("place", [*sorted(operands), "return"])]
    if place == "return":
        _require_one_limb(value, "the result", operands["r"])
    return place


def _require_one_limb(place: Value, what: str, encoding: Encoding) -> None:
    if (limbs := len(encoding.positions)) > 1:
        raise place.error(
            f"only one limb can be passed by value, and {what} has {limbs}.\n"
            "  For a uint64_t on a 32-bit core, write `word_bits: 64`."
        )


def _argument(value: Value, encodings: _Encodings, target: Target) -> Argument:
    if isinstance(value.node.content, str):
        word = value.text().strip()
        if word in ("r", "a", "b"):
            return Operand(word)
        if word in ("p", "f") and word in encodings.variables:
            return _table(value, encodings.usual, encodings)
        return _constant(value, encodings, target)
    kinds = ["value", "table", "scratch", "address", "call"]
    given = value.fields([*kinds, "as"])
    encoding = given.pop("as", None) if "table" in given else None
    if len(given) != 1 or "as" in given:
        raise value.error(f"expected one of {either(kinds)}; `as` goes with a table.")
    ((kind, inner),) = given.items()
    if kind == "table":
        return _table(inner, encodings.find(encoding) if encoding else encodings.usual, encodings)
    if kind == "scratch" and inner.text().strip() in ("a", "b"):
        return Operand(inner.text().strip(), writable=True)
    if kind == "scratch":
        return Table(bytes(count_in(inner, encodings.variables, _MAX_SCRATCH)), writable=True)
    if kind != "value":
        return Context(symbol_in(inner), called=kind == "call")
    if inner.text().strip() in ("a", "b"):
        return Operand(inner.text().strip(), by_value=True)
    return _constant(inner, encodings, target)


def _number(value: Value, encodings: _Encodings) -> int:
    if isinstance(encodings, Encodings) and value.text().strip() == "n0":
        positions = encodings.usual.positions
        radix = 1 << positions[1] if positions[1:] else encodings.variables["R"]
        return -pow(encodings.p, -1, radix) % radix
    if isinstance(encodings, Encodings) and value.text().strip() == "R2":
        return pow(encodings.usual.factor, 2, encodings.p)
    if value.text().strip().isidentifier() and value.text().strip() not in encodings.variables:
        raise value.error(
            f"unknown argument '{shown(value.text())}'.\n"
            "  Expected r, a, b, p, n, n0 or a number. For a symbol, write {address: NAME}."
        )
    return number_in(value, variables=encodings.variables)


def _constant(value: Value, encodings: _Encodings, target: Target) -> Constant:
    number, bits = _number(value, encodings), _register_bits(target)
    if not -(1 << bits - 1) <= number < 1 << bits:
        raise value.error(f"{shown(spelt(number))} does not fit a register of {bits} bits.")
    return Constant(number % (1 << bits))


def _table(value: Value, encoding: Encoding, encodings: _Encodings) -> Table:
    content = b""
    for item in value.items():
        number = _number(item, encodings)
        if encoding.number(encoding.store(number)) != number:
            raise item.error(f"the limbs cannot hold {shown(spelt(number))}.")
        content += encoding.store(number)
        if len(content) > _MAX_SCRATCH:
            raise value.error(f"the table is too large: the limit is {_MAX_SCRATCH} bytes.")
    if not content:
        raise value.error("the table is empty.")
    return Table(content)


def _check_arguments(
    place: Value, arguments: tuple[Argument, ...], wanted: Mapping[str, Encoding], result_in: str
) -> None:
    if len(arguments) > _MAX_ARGUMENTS:
        raise place.error(f"too many arguments: the limit is {_MAX_ARGUMENTS}.")
    operands = [x for x in arguments if isinstance(x, Operand)]
    names = [x.name for x in operands]
    if sorted(names) != sorted(wanted):
        advice = "\n  Without r, say where the result is: `result_in: a` or `result_in: return`."
        raise place.error(
            f"expected {', '.join(wanted)}, each once, but found {', '.join(names) or 'none'}."
            + advice * ("r" in wanted and "r" not in names)
        )
    for operand in (x for x in operands if x.by_value):
        _require_one_limb(place, operand.name, wanted[operand.name])
        if operand.name == result_in:
            raise place.error(f"{result_in} is passed by value, so it cannot take the result.")


def _layout(encoding: Encoding) -> object:
    if isinstance(encoding, GfEncoding):
        return replace(encoding.shape, coefficients=0, shift=0)
    return encoding.word_bytes, encoding.positions, encoding.highest_first


def _aliasings(value: Value | None, pointers: Mapping[str, Encoding]) -> tuple[Aliasing, ...]:
    """Those that name an operand which this function lacks are left out, so lists can be shared."""
    items = value.items() if value else []
    words = ["".join(x.text().lower().split()) for x in items]
    possible = [x for x in _ALIASINGS if set(x) <= set(pointers)]
    if value is None or words == ["any"]:
        return tuple(x for x in possible if len({_layout(pointers[y]) for y in x}) == 1)
    chosen = set()
    for item, word in zip(items, words, strict=True) if words != ["none"] else ():
        aliasing = "".join(sorted(word.split("="), key="rab".find))
        if aliasing not in _ALIASINGS:
            known = either(["any", "none", f"a list of {', '.join(map('='.join, _ALIASINGS))}"])
            raise item.error(f"unknown aliasing '{shown(item.text())}'.\n  Expected {known}.")
        if aliasing not in possible:
            continue
        # A result may share the start of a longer or shorter input, but two inputs are one number.
        if "ab" in aliasing and _layout(pointers["a"]) != _layout(pointers["b"]):
            raise item.error(f"{word} cannot hold: a and b have different limbs.")
        chosen.add(aliasing)
    return tuple(x for x in possible if x in chosen)
