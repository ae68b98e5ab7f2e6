"""Checks what a folder's C files say about the field: the layout, and the constants tied to p."""

import re
from collections.abc import Callable, Iterator, Mapping

from limbsmith.maths.field import Field

_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_INTEGER = r"0x[0-9a-fA-F]{1,16}|0|[1-9][0-9]{0,18}"


def constant_files(name: str) -> tuple[str, str, str]:
    return f"{name}.h", f"{name}_fp_constants.h", f"{name}_fp_constants.c"


def stated_form(files: Mapping[str, str], name: str) -> bool:
    """Return whether the header promises Montgomery form. The kernels are held to that promise."""
    return _macro(files[f"{name}.h"], f"{name.upper()}_FP_MONTGOMERY")[0] != 0


def wrong_constants(
    files: Mapping[str, str], name: str, field: Field
) -> Iterator[tuple[str, str, int, str]]:
    """Yield the symbol, the file, the line and the reason for each."""
    header, private, source = constant_files(name)
    p, word = field.p, 1 << field.word_bits
    for file, macro, wanted in (
        (header, "FP_BITS", p.bit_length()),
        (header, "FP_BYTES", field.bytes),
        (header, "LIMB_BITS", field.word_bits),
        (header, "FP_LIMBS", field.limbs),
        (header, "FP_MONTGOMERY", field.montgomery),
        (header, "FP_FACTOR_BITS", field.factor.bit_length() - 1),
        (header, "FP_LAZY_BOUND", 1 + field.lazy),
        (private, "FP_NEGATED_INVERSE", -pow(p, -1, word) % word),
    ):
        symbol = f"{name.upper()}_{macro}"
        value, line = _macro(files[file], symbol)
        if value != wanted:
            yield symbol, file, line, f"for this prime it must be defined once, as {wanted:d}"

    half_order, unstored = ((p - 1) & (1 - p)) // 2, pow(field.factor, -1, p)
    elements: dict[str, tuple[str, Callable[[int], bool]]] = {
        "modulus": ("p", lambda x: x == p),
        "stored_one": ("the factor modulo p", lambda x: x == field.stored(1)),
        "factor_squared": (
            "the factor's square modulo p",
            lambda x: x == field.stored(field.factor),
        ),
        "root_of_unity": (
            "an element whose order is the power of two in p - 1",
            lambda x: x < p and pow(x * unstored, half_order, p) == p - 1,
        ),
    }
    for element, (meaning, is_right) in elements.items():
        symbol = f"{name}_fp_{element}"
        value, line = _element(files[source], symbol, field)
        if value is None or not is_right(value):
            yield symbol, source, line, f"it must be {meaning}"


def _only_match(text: str, pattern: str) -> tuple[str | None, int]:
    code = _COMMENT.sub(lambda match: " " + "\n" * match[0].count("\n"), text)
    matches = list(re.finditer(pattern, code))
    line = code.count("\n", 0, matches[-1].start()) + 1 if matches else 1
    return matches[0][1] if len(matches) == 1 else None, line


def _macro(text: str, symbol: str) -> tuple[int | None, int]:
    body, line = _only_match(text, rf"#[ \t]*define[ \t]+{symbol}\b(.*)")
    match = re.fullmatch(rf"({_INTEGER})|UINT(?:32|64)_C\(({_INTEGER})\)", (body or "").strip())
    return int(match[1] or match[2], 0) if match else None, line


def _element(text: str, symbol: str, field: Field) -> tuple[int | None, int]:
    body, line = _only_match(text, rf"\b{symbol}\s*=\s*\{{\s*\{{([^}}]*)\}}")
    limbs = "".join((body or "").split()).removesuffix(",").split(",")
    if len(limbs) != field.limbs or not all(re.fullmatch(_INTEGER, limb) for limb in limbs):
        return None, line
    if any(int(limb, 0) >> field.word_bits for limb in limbs):
        return None, line
    return sum(int(limb, 0) << field.word_bits * i for i, limb in enumerate(limbs)), line
