"""Single numbers in every base and grouping. Where two readings are possible, neither is taken."""

import re

from limbsmith.errors import InputError
from limbsmith.spec.wording import shown

MAX_BITS = 8192
# Room for a product of two numbers of full size, which a division may bring back into range.
MAX_INTERMEDIATE_BITS = 2 * MAX_BITS + 64
_MAX_DECIMAL_DIGITS = 4000  # int() refuses more than 4,300

_HEX = "[0-9A-Fa-f]"
_TYPE_SUFFIX = (
    r"(?:_?(?:[uUiI](?:8|16|32|64|128|256|size)|cppi|mpz)|[uU]?(?:ll|LL|[lL]|wb|WB)[uU]?|[uUnN])"
)
_END = rf"{_TYPE_SUFFIX}?(?![A-Za-z0-9_])"
# Groups are made atomic with (?>...): before Python 3.11.5, a possessive group can match wrongly.
_HEX_RUN = rf"{_HEX}++(?>(?:[_']{_HEX}++)*)"
# After a space the digits go on, unless the next group is raised to a power or starts with 0x.
_HEX_DIGITS = rf"{_HEX_RUN}(?>(?:(?:\s|:\s?){_HEX_RUN}(?![xX]|\s?(?:\^|\*\*)))*)"
_MARKED = (
    (16, rf"0[xX][_\s]?({_HEX_DIGITS}){_END}"),
    (2, rf"0[bB]_?([01]++(?>(?:[_'\s][01]++)*)){_END}"),
    (8, rf"0[oO]_?([0-7]++(?>(?:[_'][0-7]++)*)){_END}"),
    # Verilog, Ada and VHDL, Erlang, Smalltalk, Mathematica, Lisp, Basic.
    (16, rf"(?:\d*+'[hH]|16#|16r|16\^\^|#[xX]|&[hH])({_HEX_RUN})#?(?!\w)"),
    (16, rf"\$(?=\d*+[A-Fa-f])({_HEX_RUN})(?!\w)"),  # Pascal
    (16, rf"({_HEX_RUN})[hH](?!\w)"),  # Intel's assemblers
    (2, r"\d*+'[bB]([01]++(?>(?:_[01]++)*))(?!\w)"),
    (10, r"\d*+'[dD](\d++(?>(?:_\d++)*))(?!\w)"),
)
_PLAIN = re.compile(r"(?a)(?:0|[1-9]\d{0,999})(?=\s?(?:[-+*/^)}]|$))(?!\^\^)")
_FLOAT = r"(?a)(?:\d++[.,]\d++[eE][-+]?\d+|\d*+\.\d++(?!\.\d))"
_SCIENTIFIC = r"(?a)(\d++)[eE]\+?(-?\d++)(?!\w)"


def too_large() -> InputError:
    return InputError(f"too large: primes may have up to {MAX_BITS} bits.")


def _value(digits: str, base: int) -> int:
    digits = re.sub(r"[\s_':,.]", "", digits)
    if base == 10 and len(digits) > _MAX_DECIMAL_DIGITS:
        raise too_large()
    value = int(digits, base)
    if value.bit_length() > MAX_INTERMEDIATE_BITS:
        raise too_large()
    return value


def whole_text_number(text: str) -> int | None:
    """Read the forms that stand only alone: hex without 0x, and digits with a subscript base."""
    if based := re.fullmatch(rf"\(?({_HEX}[0-9A-Fa-f\s]*+)\)?_\{{(16|10|2)\}}", text):
        digits, base = based[1], int(based[2])
        return _value(digits, base) if int(max(digits.lower()), 16) < base else None
    if re.fullmatch(rf"{_HEX}{{1,2}}(?>(?::\s?{_HEX}{{2}}|\s{_HEX}{{2}}(?=:))+):?", text):
        return _value(text, 16)
    # A lone letter is more likely a variable, and 1e9 and 0b11 have other readings.
    if (
        re.fullmatch(rf"{_HEX}++(?>(?:[_\s]{_HEX}++)*)", text)
        and re.search("[A-Fa-f]", text)
        and not re.fullmatch(rf"{_SCIENTIFIC}|\w|0[bB][01_'\s]+", text)
    ):
        return _value(text, 16)
    return None


def number_at(text: str, start: int, *, exponent: bool) -> tuple[int, int] | None:
    """Return the value and the end of the number at `start`, if there is one.

    An `exponent` ends at the first space, so that 2^4 101^2 is a product.
    """
    if plain := _PLAIN.match(text, start):
        return int(plain[0]), plain.end()
    for base, pattern in _MARKED:
        if marked := re.compile(pattern, re.ASCII).match(text, start):
            return _value(marked[1], base), marked.end()
    if text.startswith(("0x", "0X"), start):
        # Stop at the first wrong character, so that the error points at it.
        digits = re.compile(_HEX_DIGITS).match(text, start + 2)
        return (_value(digits[0], 16), digits.end()) if digits else (0, start + 1)
    _refuse_inexact(text, start)
    gaps = r"[_',.]" if exponent else r"[_'.\s]|,\s?"
    pattern = rf"(\d++(?>(?:(?:{gaps})\d++(?![xX][0-9A-Fa-f]{{2}}))*))(?:{_TYPE_SUFFIX}(?!\w))?"
    if decimal := re.compile(pattern, re.ASCII).match(text, start):
        return _decimal(decimal[1]), decimal.end()
    return None


def _refuse_inexact(text: str, start: int) -> None:
    if (real := re.compile(_FLOAT).match(text, start)) is not None:
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", real[0]):
            raise InputError(
                f"the point in {real[0]} is ambiguous.\n"
                f"  If it separates thousands, write {real[0].replace('.', '')}."
            )
        raise InputError(
            f"{shown(real[0])} is a floating point number, which may have lost digits.\n"
            "  Write the whole integer, or an exact expression with * for products."
        )
    if power := re.compile(_SCIENTIFIC).match(text, start):
        factor = "" if power[1] == "1" else f"{power[1]}*"
        decimal = f"{text[:start]}{factor}10^{power[2]}{text[power.end() :]}"
        hexadecimal = f"{text[:start]}0x{text[start:]}"
        raise InputError(
            f"the e in {shown(power[0])} is ambiguous: it could be an exponent or a hex digit.\n"
            f"  Write {shown(decimal)} or {shown(hexadecimal)}."
        )


def _decimal(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    if not _is_decimal_grouping(text):
        raise InputError(
            f"the groups of digits in {shown(text)} are ambiguous.\n"
            "  Join them for decimal, put 0x first for hex, or add the missing operator."
        )
    if digits.startswith("0") and len(digits) > 1:
        bare = shown(digits.lstrip("0") or "0")
        octal = "" if re.search("[89]", digits) else f", 0o{bare}"
        raise InputError(
            f"the leading zero of {shown(text)} is ambiguous.\n  Write {bare}{octal} or 0x{bare}."
        )
    return _value(digits, 10)


def _is_decimal_grouping(text: str) -> bool:
    """Threes, fives, tens and wrapped lines are decimal; fours and eights may well be hex."""
    if re.fullmatch(r"[\d_']+|\d{1,2}(?:,\d\d)+,\d{3}", text):  # source code; lakhs and crores
        return True
    widths = [len(group) for group in re.findall(r"\d+", text)]
    if widths[0] <= 3 and set(widths[1:]) == {3}:
        # "3, 329" is a list of two, and in "1,234.567" the last mark is a decimal point.
        return len(set(re.findall(r"[,.]", text))) < 2 and (len(widths) > 3 or ", " not in text)
    if re.search(r"[^\d\s]", text):
        return False
    if len(widths) > 2 and set(widths[1:-1]) in ({5}, {10}):
        return max(widths) == widths[1]
    return min(widths[1:-1], default=widths[0]) >= 20
