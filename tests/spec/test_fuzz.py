"""Generated input: the readers give the right value, or an InputError and nothing else."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbsmith.errors import InputError
from limbsmith.spec.curves import load_curves
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.numbers import read_number, read_prime
from limbsmith.spec.targets import load_targets

quick = settings(max_examples=150, derandomize=True, database=None, deadline=None)

SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
LITERALS = ["{}", "{:#x}", "{:#X}ULL", "{:#_b}", "{:#o}", "{:,}", "{:_}", "{}n", "BigInt('{}')"]
OPERATORS = {
    int.__add__: ["+", " + ", "\uff0b"],
    int.__sub__: ["-", " \u2212 ", "\u00a0\u2013\u00a0"],
    int.__mul__: ["*", " \u00d7 ", "\u00b7", r" \cdot ", ""],
}
FRAMES = ["{}", "p = {}", "${}$", "The prime is {}.", "const P: u64 = {};", "\t{}\r\n"]
NUMBER_PIECES = (
    r"0 1 7 19 255 000 0x 0b 0o ff e E n u L h x p = : , . _ ' + - * ** / // ^ << >> | ( ) { } [ ] "
    r'$ \ \frac \cdot ² ⁻ ₁₆ _{2} _{10} # 16# ; " pow( int( ,16) ,2) ,8) is the with &amp; <sup>'
)
YAML_PIECES = (
    r"""{ } [ ] , : - ? | > ' " # & * &a *a << ! !!int --- ... % %YAML %TAG \ \x \ud800 \U \0 ~ """
    "7 1.3 u p bn prime family curves extends timing aliases isa \ufeff \x85 \u2028"
)
CURVES = "format: 1\ncurves:\n  a: &a {family: prime, p: '7'}\n  b:\n    family: bn\n    u: \"1\"\n"
TARGETS = (
    "format: 1\ntargets:\n  a: &a {extends: m0+, aliases: [c], parking: [r8]}\n"
    '  b:\n    extends: "a"\n    timing:\n      alu: 2\n'
)


def soup(pieces: str, most: int) -> st.SearchStrategy[str]:
    piece = st.sampled_from([*pieces.split(" "), " ", "\n", "\t"])
    return st.lists(piece, max_size=most).map("".join)


@st.composite
def spelled(draw: st.DrawFn, depth: int = 2) -> tuple[str, int]:
    """Draw an expression in a mixture of notations, with the value that Python gives it."""
    kind = draw(st.sampled_from(["literal", "power", "operation"])) if depth else "literal"
    if kind == "literal":
        value = draw(st.integers(0, 2**130))
        return draw(st.sampled_from(LITERALS)).format(value), value
    text, value = draw(spelled(depth - 1))
    if kind == "power":
        n = draw(st.integers(0, 10))
        raised = [f"^{n}", f" ** {n}", f"^{{{n}}}", str(n).translate(SUPERSCRIPT)]
        return f"({text}){draw(st.sampled_from(raised))}", value**n
    operation = draw(st.sampled_from(list(OPERATORS)))
    other_text, other = draw(spelled(depth - 1))
    sign = draw(st.sampled_from(OPERATORS[operation]))
    return f"({text}){sign}({other_text})", operation(value, other)


@quick
@given(spelled(), st.sampled_from(FRAMES))
def test_any_mixture_of_notations_gives_pythons_value(number: tuple[str, int], frame: str) -> None:
    text, value = number
    assert read_number(frame.format(text)) == value


@quick
@given(
    st.integers(1, 2**20), st.integers(1, 2000), st.integers(0, 300), st.integers(-(2**21), 2**21)
)
def test_a_description_is_exact(factor: int, twos: int, threes: int, offset: int) -> None:
    for near in (2**twos + offset, factor * 2**twos * 3**threes - 1, 2**twos - 2**threes + 1):
        n = abs(near) | 1
        assert read_number(describe_prime(n)) == n


@settings(quick, max_examples=300)
@given(soup(NUMBER_PIECES, 10) | st.text(max_size=20))
def test_any_text_is_an_odd_prime_or_is_refused(text: str) -> None:
    with suppress(InputError):
        p = read_prime(text)
        assert p > 2 and pow(2, p - 1, p) == 1


@pytest.fixture(scope="module")
def scratch(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("fuzz") / "own.yaml"


@pytest.mark.slow
@settings(quick, max_examples=200)
@given(
    sample=st.sampled_from([CURVES, TARGETS]),
    start=st.integers(0, len(TARGETS)),
    length=st.integers(0, 6),
    insert=soup(YAML_PIECES, 4).map(str.encode) | st.binary(max_size=3),
)
def test_a_damaged_file_is_read_or_refused_with_its_line(
    scratch: Path, sample: str, start: int, length: int, insert: bytes
) -> None:
    scratch.write_bytes(sample[:start].encode() + insert + sample[start + length :].encode())
    try:
        (load_curves if sample is CURVES else load_targets)(scratch)
    except InputError as error:
        assert str(error).removeprefix(f"{scratch}:").partition(":")[0].isdigit()
