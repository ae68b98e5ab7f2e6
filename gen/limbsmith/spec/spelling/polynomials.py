"""Polynomials over GF(2) and GF(3), and the names of their fields, as people write them."""

import re
from collections.abc import Iterator

from limbsmith.errors import InputError
from limbsmith.spec.gf_ring import Terms
from limbsmith.spec.spelling.passage import Passage
from limbsmith.spec.spelling.typography import to_plain
from limbsmith.spec.wording import shown

LEAST_M, MOST_M = 2, 4096

_MOST_CHARACTERS = 2000
_POWER = r"(?:\^|\*\*)\s*(?:(\d+)|\(\s*(\d+)\s*\)|\{\s*(\d+)\s*\})"
_TERM = re.compile(
    rf"\s*(?P<sign>[-+])?\s*(?P<factor>\d+)?\s*(?:(?(factor)\*?)\s*(?P<letter>[^\W\d_])"
    rf"\s*(?:{_POWER})?)?\s*"
)
_GREEK = r"\\(?:alpha|beta|gamma|theta|xi|zeta|omega|tau)(?![A-Za-z])"
_NAMING = r"^\s*[^\W\d_]\w{0,15}\s*(?:\(\s*[^\W\d_]\s*\))?\s*:?="  # such as "f(x) ="
_EXPONENTS = re.compile(r"[\[({]?\s*(-?\d+(?:(?:\s*[,;]\s*|\s+)-?\d+)+)\s*,?\s*[\])}]?")
_SIZE = re.compile(rf"(\d+)\s*(?:{_POWER})?")
_EXAMPLE = "Write it as x^163 + x^7 + x^6 + x^3 + 1, or as its exponents: 163,7,6,3,0"


def polynomial_text(terms: Terms) -> str:
    def power(exponent: int) -> str:
        return {0: "1", 1: "x"}.get(exponent, f"x^{exponent}")

    return " ".join(f"{'+' if c > 0 else '-'} {power(e)}" for e, c in terms).removeprefix("+ ")


def field_text(p: int, m: int) -> str:
    return f"GF({p}^{m})"


def read_polynomial(text: str, p: int) -> Terms:
    """Return the terms that `text` spells, with coefficients of 1 or -1, the highest first."""
    passage = _plain(text).sub(_GREEK, "x").sub(_NAMING, "").sub(r"[.,;]\s*$", "").stripped()
    if not passage.text:
        raise InputError(f"the polynomial is missing.\n  {_EXAMPLE}")
    if listed := _EXPONENTS.fullmatch(passage.text):
        words = re.findall(r"-?\d+", listed[1])
        if p == 2 and words[-2:] == ["0", "-1"]:  # as OpenSSL ends its arrays
            words.pop()
        written = [(abs(int(x)), -1 if x[0] == "-" else 1) for x in words]
    elif re.fullmatch(r"0[xX][0-9a-fA-F]+|0b[01]+", passage.text) and p == 2:
        bits = int(passage.text, 0)
        written = [(i, 1) for i in range(bits.bit_length()) if bits >> i & 1]
    else:
        written = list(_written_terms(passage))
    terms: dict[int, int] = {}
    for exponent, coefficient in written:
        power = polynomial_text(((exponent, 1),))
        if exponent in terms:
            raise InputError(f"the term {shown(power)} is there twice.")
        if coefficient % p == 0:
            raise InputError(f"the coefficient of {shown(power)} is 0 in characteristic {p}.")
        terms[exponent] = 1 if coefficient % p == 1 else -1
    return tuple(sorted(terms.items(), reverse=True))


def _written_terms(passage: Passage) -> Iterator[tuple[int, int]]:
    at, variable = 0, ""
    while at < len(passage.text):
        term = _TERM.match(passage.text, at)
        assert term  # every part is optional
        if at and not term["sign"]:
            raise _misread(passage, at, "+ or -")
        if not (term["factor"] or term["letter"]):
            raise _misread(passage, term.end(), "a term")
        variable = variable or term["letter"]
        if term["letter"] not in (None, variable):
            raise _misread(passage, term.start("letter"), f"the one variable {variable}")
        exponent = next(filter(None, term.groups()[3:]), "1" if term["letter"] else "0")
        yield int(exponent), int((term["sign"] or "") + (term["factor"] or "1"))
        at = term.end()


def _misread(passage: Passage, at: int, wanted: str) -> InputError:
    rest = passage.text[at:]
    if not rest:
        return InputError(f"expected {wanted} at the end.\n  {_EXAMPLE}")
    flattened = rest[0].isdigit() and passage.text[:at].rstrip()[-1:].isalpha()
    advice = "Was a superscript lost in copying? Put ^ before each exponent." * flattened
    return InputError(
        f"expected {wanted} at {passage.position(at)}, but found '{shown(rest)}'.\n"
        f"  {advice or _EXAMPLE}"
    )


def read_field(text: str) -> tuple[int, int]:
    """Return p and m of a name such as GF(2^163), F_{3^97}, 2**8 or GF(256)."""
    plain = re.sub(r"(?i)^(?:GF|F)\s*_?\s*", "", _plain(text).text.strip())
    while plain[:1] + plain[-1:] in ("()", "{}"):
        plain = plain[1:-1].strip()
    if not (size := _SIZE.fullmatch(plain)):
        raise InputError(
            f"'{shown(text)}' is not the name of a field.\n"
            "  Write it as 'GF(2^163)', 2^163 or 3^97. A prime field needs --prime."
        )
    base, exponent = int(size[1]), int(next(filter(None, size.groups()[1:]), "1"))
    for p in (2, 3):
        rest, m = base, 0
        while rest and rest % p == 0:
            rest, m = rest // p, m + 1
        if rest == 1 and m:
            return p, m * exponent
    raise InputError(
        f"'{shown(text)}' has neither characteristic 2 nor 3.\n"
        "  Write it as 2^m or 3^m. A prime field needs --prime."
    )


def _plain(text: str) -> Passage:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"the text is too long: the limit is {_MOST_CHARACTERS:,} characters.")
    return to_plain(Passage.of(text))
