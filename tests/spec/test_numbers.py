"""Spellings beyond the table's, and what is refused. Python's integers give the answers."""

import re
import time
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.spec.spelling import numbers
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.numbers import MAX_CHARACTERS, read_number, read_prime

P25519 = 2**255 - 19
M61 = 2**61 - 1
M127 = 2**127 - 1
GOLDILOCKS = 2**64 - 2**32 + 1
SIKE = 2**216 * 3**137 - 1
K256 = 2**256 - 2**32 - 977
U = -(2**62 + 2**55 + 1)
BN254 = 36 * U**4 + 36 * U**3 + 24 * U**2 + 6 * U + 1

LATEX = [
    (r"\(2^{255} - 19\)", P25519),
    (r"\[ p = 2^{255} - 19. \]", P25519),
    (r"$$2^{255}\,-\,19$$", P25519),
    (r"$p~=~2^{255}{-}19$,", P25519),
    (r"\begin{equation} p &= 2^{255} - 19 \label{eq:p} \end{equation}", P25519),
    (r"$\mathbb{F}_{2^{255}-19}$", P25519),
    (r"\mathrm{GF}(2^{255}-19)", P25519),
    (r"2\textsuperscript{255} - 19", P25519),
    (r"p_{434} \coloneqq 2^{216}\times3^{137}-1", SIKE),
    (r"$p_{\mathrm{434}} = 2^{216}\,3^{137} - 1$", SIKE),
    (r"2^{32}\left(2^{32}-1\right)+1", GOLDILOCKS),
    (r"2^{32}\bigl[2^{32}-1\bigr]+1", GOLDILOCKS),
    (r"\frac{2^{127}+1}{3}", (2**127 + 1) // 3),
    (r"\tfrac{1}{3}(2^{127}+1)", (2**127 + 1) // 3),
    (r"2^{2^{4}}+1", 65537),
    (r"\mathtt{0xFFFFFFFF00000001}", GOLDILOCKS),
    (r"\texttt{FFFFFFFF\ 00000001}", GOLDILOCKS),
    (r"\texttt{0xffffffff\_00000001}", GOLDILOCKS),
    (r"$2\,147\,483\,647$", 2**31 - 1),
    (r"$2\ 147\ 483\ 647$", 2**31 - 1),
    (r"65{,}537", 65537),
    (r"$\ell = 2^{61}-1$", M61),
]
UNICODE = [
    ("2²¹⁶3¹³⁷ \u2212 1", SIKE),
    ("2²¹⁶\u22c53¹³⁷\u2009\u2014\u20091", SIKE),
    ("2²¹⁶ \u2217 3¹³⁷ \u2011 1", SIKE),
    ("2³²(2³² - 1) + 1", GOLDILOCKS),
    ("2²\u200b⁵⁵ - 19", P25519),
    ("2²⁵⁶⁻¹ - 19", P25519),
    ("\uff12\uff3e\uff12\uff15\uff15\uff0d\uff11\uff19", P25519),
    ("\U0001d45d = \U0001d7d0^255 - 19", P25519),
    ("\ufeff\u202a2\u02c6255 - 19\u202c", P25519),
    ("p₂₅₅₁₉ \u2254 2↑255 - 19", P25519),
    ("\U0001d53d_{2²⁵⁵ - 19}", P25519),
    ("(2¹²⁷ + 1) ÷ 3", (2**127 + 1) // 3),
    ("\u0663\u0663\u0662\u0669", 3329),
    ("0x7\ufb00\ufb00\ufb00f", 2**31 - 1),
    ("7FFFFFFF₁₆", 2**31 - 1),
    ("2\u202f147\u202f483\u202f647", 2**31 - 1),
    ("2\u2019147\u2019483\u2019647", 2**31 - 1),
    ("21474\u00ad83647", 2**31 - 1),
    ("“2^255 - 19”", P25519),
    ("2<sup>255</sup>&nbsp;&minus; 19", P25519),
]
PROGRAMS = [
    ("0xFFFFFFFF00000001ULL", GOLDILOCKS),
    ("0xFFFF'FFFF'0000'0001ull", GOLDILOCKS),
    ("0x_ffff_ffff_0000_0001_u64", GOLDILOCKS),
    ("const P: u64 = 0xFFFF_FFFF_0000_0001u64; // 2^64 - 2^32 + 1", GOLDILOCKS),
    ("static const uint64_t p = UINT64_C(0xffffffff00000001); /* Goldilocks */", GOLDILOCKS),
    ("#define P ((1ULL << 61) - 1)", M61),
    ("((unsigned __int128)1 << 127) - 1", M127),
    ("(1u128 << 127) - 1", M127),
    ("2u128.pow(61) - 1", M61),
    ("P = pow(2, 255) - 19  # Curve25519", P25519),
    ("p := 2^255 - 19;", P25519),
    ("(2**127 + 1) // 3", (2**127 + 1) // 3),
    ("const p = (1n << 255n) - 19n;", P25519),
    ("BigInt('0x1fffffffffffffff')", M61),
    ('new BigInteger("1FFFFFFFFFFFFFFF", 16)', M61),
    ('new BigInteger("1FFFFFFF" +\n    "FFFFFFFF", 16);', M61),
    ('int("101", 16)', 257),
    ('p, _ := new(big.Int).SetString("2305843009213693951", 10)', M61),
    ('U64::from_be_hex("1fffffffffffffff")', M61),
    ("F = GF(2^255 - 19)", P25519),
    ("big(2)^255 - 19", P25519),
    ('"p": "0x1fffffffffffffff",', M61),
    ("1 << 16 | 1", 65537),
    ("0b1111_1011", 251),
    ("0b11", 3),
    ("0o177", 127),
    ("64'hFFFF_FFFF_0000_0001", GOLDILOCKS),
    ("12'd3329", 3329),
    ("16#7FFF_FFFF#", 2**31 - 1),
    ("16^^7fffffff", 2**31 - 1),
    ("0FFFFFFFBh", 2**32 - 5),
    ("&H7FFFFFFF", 2**31 - 1),
    ("$7FFFFFFF", 2**31 - 1),
    ("#x7fffffff", 2**31 - 1),
    ("2_147_483_647", 2**31 - 1),
]
SENTENCES = [
    ("The prime is 2^255 - 19.", P25519),
    ("the 255-bit prime 2^255 - 19", P25519),
    ("Let p = 2^255 - 19 be the prime.", P25519),
    ("Let p be 2^255 - 19.", P25519),
    ("where p = 2^255 - 19 is a prime number,", P25519),
    ("Curve25519 uses the prime 2^255 - 19.", P25519),
    ("The prime p is 2^255 - 19 (255 bits)", P25519),
    ("Curve25519 is defined over the prime field GF(2^255 - 19).", P25519),
    ("The prime $p = 2^{255} - 19$ is used in RFC 7748.", P25519),
    ("We use the prime $2^{255}-19$ throughout.", P25519),
    ("2^127 - 1, a Mersenne prime", M127),
    ("p (hex): 101", 257),
    ('P_HEX = "101"', 257),
    ("p (binary) = 101", 5),
    ("modulo 2^130-5", 2**130 - 5),
    ("`2^255 - 19`", P25519),
    ("p 2^255 - 19", P25519),
    ("Modulus (61 bit): 1f:ff:ff:ff:ff:ff:ff:ff", M61),
    ("Prime: 65537 (0x10001)", 65537),
    (f"p = {'FFFFFFFF ' * 6}FFFFFFFE FFFFFC2F\n  = 2^256 - 2^32 - 977", K256),
    ("p = 36u^4 + 36u^3 + 24u^2 + 6u + 1, where u = -(2^62 + 2^55 + 1).", BN254),
    ("p = 2^a 3^b - 1 with a = 216 and b = 137", SIKE),
    ("15 x 2^27 + 1", 15 * 2**27 + 1),
    ("2^4 101^2 + 1", 2**4 * 101**2 + 1),
]
GROUPS = [
    ("2 147 483 647", 2**31 - 1),
    ("100 003", 100003),
    ("2.147.483.647", 2**31 - 1),
    ("1,00,003", 100003),
    ("170,141,183,460,469,231,731,\n687,303,715,884,105,727", M127),
    ("2305 84300 92136 93951", M61),
    ("17014118346046923173168\r\n7303715884105727", M127),
    ("2^255 - 1,019", 2**255 - 1019),
    ("7f ff ff ff", 2**31 - 1),
    ("0x7f:ff:ff:ff", 2**31 - 1),
    ("0x 7FFF FFFF", 2**31 - 1),
    ("0x10000000 00000001", 2**60 + 1),
    ("0b1f", 0xB1F),
    ("-0x10", -16),
    ("0", 0),
]


@pytest.mark.parametrize(("text", "value"), LATEX + UNICODE + PROGRAMS + SENTENCES + GROUPS)
def test_spelling_gives_its_value(text: str, value: int) -> None:
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("the prime after 2^127 - 1", "unexpected word after at column 11"),
        ("the next prime is above 7", "unexpected word above"),
        ("2^127 - 1 squared", "unexpected word squared"),
        ("7 is not prime", "unexpected word is"),
        ("101 in hex", "unexpected word in"),
        ("7 is one less than p", "unexpected word is"),
        ("12 mod 5", "unexpected word mod"),
        ("p - 1 = 6", "unexpected letter p"),
        ("2p = 14", "unexpected letter p"),
        ("p^2 = 49", "unexpected letter p"),
        ("p != 7", "not a number"),
        ("p >= 7", "not a number"),
        ("p <= 7", "not a number"),
        ("order of p = 7 = 11", "sides of the equation differ"),
        ("FFFFFFFB = 2^32 - 17", "sides of the equation differ"),
        ("p = 2q + 1", "unexpected letter q at column 6"),
        ("p = 2q + 1 with q = 3, q = 5", "q is defined twice"),
        ("__import__('os').getpid()", "not an arithmetic expression"),
        (r"\sqrt{49}", r"unknown \sqrt"),
        ("10000000 00000001", "ambiguous"),
        ("3, 329", "ambiguous"),
        ("1,234.567", "ambiguous"),
        ("65.537", "write 65537"),
        ("3329.0", "floating point"),
        ("5,78960E+76", "floating point"),
        ("1E5", "an exponent or a hex digit"),
        ("2^255 19", "expected an operator at column 7"),
        ("{0xffffffff, 0x00000001}", "order is ambiguous"),
        ("0xffffffff 0x00000001", "expected an operator"),
        ("FFFFFFFF - 4", "needs 0x"),
        ("0xFFFFFGFF", "letter G at column 8"),
        ("0xFF\u2026FF", "elided at column 5"),
        (r"3 \cdot 5 \cdots 587", "elided"),
        ("2²⁵⁵ \u2212 l9", "letter l at column 8"),
        ("1 +\n2 ?", "line 2, column 3"),
        ("3½", "U+00BD"),
        ("2^255 ± 19", "U+00B1"),
        ("1 + 1<<8", "shift"),
        ("1<<2*3", "(1<<2)*3"),
        ("7 >> 1", "not exact"),
        ("12/2(3)", "ambiguous"),
        ("1/0", "division by zero"),
        ("2^-1", "negative"),
        ("(2^255 - 19", "bracket at column 1 is never closed"),
        ("(2^255 - 19]", "at column 12"),
        ("2^255 -", "ends where a number should follow"),
        ("2^255 - 019", "leading zero"),
        ("d", "not a number"),
        ("p =", "missing"),
        ("p - 1", "unexpected letter p"),
        ("the order - 1", "unexpected word order"),
        (" \u200b\n", "no number given"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(text: str, cause: str) -> None:
    with pytest.raises(InputError) as refusal:
        read_number(text)
    assert cause in str(refusal.value)


def test_a_message_holds_nothing_that_a_terminal_acts_on() -> None:
    with pytest.raises(InputError) as refusal:
        read_prime("7\x1b[2J\udcff")
    assert str(refusal.value).replace("\n", "").isprintable()


def filled(unit: str, ending: str = "?") -> str:
    return unit * ((MAX_CHARACTERS - len(ending)) // len(unit)) + ending


@pytest.mark.parametrize(
    "text",
    [
        "2^2^2^2^2^2",
        "10^10^10",
        "1<<10^18",
        "(2^8000)^8000",
        "7" * 5000,
        "7" * 2**20,
        filled("3^5000*", "1"),
        filled("3^10000-3^10000+", "0"),
        *(filled(unit, "7") for unit in ("(", "-", "2^", "{", "\\frac{", "pow(", "int(", "1=2=")),
        *map(filled, ("f", "f ", "ff:", "1 ", "1,", "the ", "a is ", " ", "/*", "²", "²3", "a.")),
        *map(filled, ("\\ ", "f\\ ", "&", "1 with a=", "(long ", "hex(", "1 is ", "'", '("1', "_")),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_costly_text_is_refused_at_once(text: str) -> None:
    start = time.process_time()
    with pytest.raises(InputError):
        read_prime(text)
    assert time.process_time() - start < 1


def test_exactly_the_odd_primes_are_accepted() -> None:
    def accepted(n: int) -> bool:
        try:
            return read_prime(str(n)) == n
        except InputError:
            return False

    primes = [n for n in range(3, 600) if all(n % d for d in range(2, n))]
    assert [n for n in range(-3, 600) if accepted(n)] == primes


@pytest.mark.parametrize(
    "text",
    [
        "3825123056546413051",  # a strong pseudoprime to the first nine prime bases
        "(2^127 - 1)^2",
        "(2^521 - 1) * (2^607 - 1)",
        "2^1277 - 1",  # a strong pseudoprime to base 2, with no known factor
    ],
)
def test_composites_without_a_small_factor_are_refused(text: str) -> None:
    with pytest.raises(InputError, match="composite"):
        read_prime(text)


def test_a_typo_is_told_its_factor_and_the_nearest_prime() -> None:
    with pytest.raises(InputError, match=r"(?s)11 divides it.*above is 2\^255 - 19\."):
        read_prime("2^255 - 21")


def test_the_limit_is_8192_bits() -> None:
    assert read_prime("2^8192 - 2439") == 2**8192 - 2439
    with pytest.raises(InputError, match="8193 bits"):
        read_prime("2^8192 + 897")


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (3, "3"),
        (3329, "3329"),
        (P25519, "2^255 - 19"),
        (K256, "2^256 - 2^32 - 977"),
        (2**256 - 2**224 + 2**192 + 2**96 - 1, "2^256 - 2^224 + 2^192 + 2^96 - 1"),
        (2**511 + 111, "2^511 + 111"),
        (5 * 2**248 - 1, "5 * 2^248 - 1"),
        (15 * 2**27 + 1, "15 * 2^27 + 1"),
        (SIKE, "2^216 * 3^137 - 1"),
        (BN254, hex(BN254)),
    ],
)
def test_a_prime_is_described_as_papers_write_it(p: int, text: str) -> None:
    assert describe_prime(p) == text


def test_no_pattern_has_a_possessive_group():
    """Debian 12 ships Python 3.11.2, whose `re` gets them wrong."""
    sources = sorted(Path(numbers.__file__).parent.parent.rglob("*.py"))
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")
    assert sources
    assert [path.name for path in sources if possessive.search(path.read_text())] == []
