"""Adapters and flags: what a description means, and which descriptions are refused."""

import re
from pathlib import Path

import pytest

from limbsmith.diff.adapters.adapter import read_adapter, subject_from_flags
from limbsmith.diff.encoding import saturated
from limbsmith.diff.running.frame import lay_out
from limbsmith.diff.subject import Constant, Context, Operand, Table
from limbsmith.errors import InputError
from limbsmith.verify.building.compiler import Compiler

P = 2**255 - 19
R, A, B = map(Operand, "rab")
HEAD = "format: 1\nsources: fe.c\nprime: 2^255 - 19\n"


@pytest.fixture
def read(tmp_path):
    (tmp_path / "fe.c").touch()

    def read(text, target=None, head=HEAD, files=(), **options):
        (tmp_path / "a.yaml").write_text(head + text)
        return read_adapter(tmp_path / "a.yaml", files, target, **options)

    return read


@pytest.fixture
def function(read):
    return lambda keys, target=None: read(f"functions:\n  f: {{{keys}}}", target).functions[0]


@pytest.mark.parametrize(("target", "bits", "limbs"), [("amd64", 64, 4), ("m0+", 32, 8)])
def test_the_shortest_adapter_and_flags_alone_mean_the_usual_signature(read, target, bits, limbs):
    (found,) = read("form: montgomery\nfunctions: {f: mul}", target).functions
    stored = saturated(P, bits, limbs, 2**256)

    assert (found.inputs, found.result, found.arguments) == ((stored, stored), stored, (R, A, B))
    assert found.aliasings == ("ra", "rb", "ab", "rab")
    assert subject_from_flags([], "p25519", target, "mul", "f", "montgomery").functions == (found,)


def test_flags_give_an_uneven_radix_a_lazy_range_and_the_aliasing():
    options = {"word_bits": 32, "limb_bits": "26, 25", "below": "2p", "alias": "a=r"}
    (found,) = subject_from_flags([], P, None, "sqr", "f", "plain", **options).functions

    assert found.result.positions == (0, 26, 51, 77, 102, 128, 153, 179, 204, 230)
    assert found.result.limb_ranges[-2:] == (range(2**26), range(2**26))
    assert (found.result.numbers, found.aliasings) == (range(2 * P), ("ra",))
    with pytest.raises(InputError, match=r"^--limb-bits: expected 1 to 64, but found 65"):
        subject_from_flags([], P, None, "sqr", "f", "plain", limb_bits=65)


def test_signed_and_loose_limbs_bound_the_number(function):
    found = function("op: neg, limb_bits: 51, limb_min: -2^k, limb_max: [3 * 2^k, 0]").result
    ones = [2 ** (51 * i) for i in range(5)]

    assert found.limb_ranges[:2] == (range(-(2**51), 3 * 2**51 + 1), range(-(2**51), 1))
    assert found.numbers == range(-(2**51) * sum(ones), 3 * 2**51 * sum(ones[::2]) + 1)


def test_a_negative_number_has_a_signed_top_limb(function):
    found = function("op: neg, prime: 3329, word_bits: 16, at_least: 1 - p").result

    assert found.admits(b"\x00\xf3") and not found.admits(b"\xff\xf2")  # -3328, -3329


def test_a_byte_string_inherits_neither_limbs_nor_form(function):
    found = function("op: convert, limb_bits: 52, form: montgomery, result: big_endian")

    assert (found.inputs[0].factor, found.result.factor) == (2**260, 1)
    assert found.result.store(258) == bytes(30) + b"\1\2"
    assert found.aliasings == ()


def test_a_wide_operand_keeps_the_usual_r(function):
    found = function("op: convert, form: montgomery, a: {limbs: 2n, factor: R^2, below: p * R}")

    assert found.inputs == (saturated(P << 256, 64, 8, 2**512),)
    assert function("op: sqr_wide, form: montgomery").result == saturated(2**512, 64, 8)


@pytest.mark.parametrize(
    ("text", "number"),
    [("p - 1", P - 1), ("2p+1", 2 * P + 1), ("(p + 1) / 2", P // 2 + 1), ("2^(w * n) - p", P + 38)],
)
def test_a_bound_may_be_written_in_terms_of_p(function, text, number):
    assert function(f"op: neg, a: {{below: {text}}}").inputs[0].numbers == range(number)


def test_each_kind_of_argument(function):
    listed = "a, p, n0, n, {table: [1, 2], as: big_endian}, {scratch: 3}, {call: g}, {address: h}"
    found = function(f"op: neg, result_in: a, arguments: [{listed}]", "cortex-m4")

    assert found.arguments == (
        A,
        Table(P.to_bytes(32, "little")),
        Constant(0x286BCA1B),
        Constant(8),
        Table((1).to_bytes(32) + (2).to_bytes(32)),
        Table(bytes(3), writable=True),
        Context("g", called=True),
        Context("h"),
    )


def test_operands_in_registers_are_never_aliased(function):
    found = function("op: add, prime: 13, arguments: [{value: b}, a], result_in: return")

    assert (found.arguments, found.aliasings) == ((Operand("b", by_value=True), A), ())


def test_unlike_operands_are_aliased_only_if_the_adapter_says_so(function):
    assert function("op: convert, a: wide").aliasings == ()
    assert function("op: convert, a: wide, aliasing: r=a").aliasings == ("ra",)


def test_an_input_may_be_declared_as_scratch_space(function):
    found = function("op: mul, arguments: [r, {scratch: a}, b]")

    assert [x.names for x in lay_out(found).buffers if x.writable] == [("r",), ("a",)]
    assert found.aliasings == ("rb",)


def test_groups_and_targets_override_what_they_inherit(read):
    text = """
factor: 5
aliasing: [r=a, r=b]
defines: A
when:
  thumb1, x86: {defines: B=2, cflags: -O1 '-DC=x y', setup: start, functions: {g: sub}}
groups:
  - prime: 13
    functions:
      again: {symbol: g, op: sqr, when: {32-bit: {form: plain}}}
"""
    small = read(text, "m0+", compiler=Compiler(flags=("-O3",)))
    wide, other = read(text), read(text, "cortex-m4")

    assert small.compiler.flags == ("-DA", "-DB=2", "-O1", "-DC=x y", "-O3")
    assert [(x.name, x.symbol, x.p, x.result.factor, x.aliasings) for x in small.functions] == [
        ("g", "g", P, 5, ("ra", "rb")),
        ("again", "g", 13, 1, ("ra",)),
    ]
    assert (wide.setup, wide.functions[1].result.factor) == ("start", 5)
    assert (other.setup, len(other.functions)) == (None, 1)
    assert [x.op for x in read(text, symbol="again").functions] == ["sqr"]
    with pytest.raises(InputError, match="Did you mean again"):
        read(text, symbol="g,agian")


def test_paths_are_sought_under_the_root_and_then_beside_the_adapter(read, tmp_path):
    root = tmp_path / "a 'crate' [1]"
    (root / "src").mkdir(parents=True)
    files = [root / "src" / "x.S", root / "src" / "y.S", tmp_path / "fe.c"]
    for file in files:
        file.touch()
    text = "sources: [src/*.S, fe.c]\ninclude: src\nprime: 13\nfunctions: {f: add}"

    subject = read(text, head="format: 1\n", root=root, files=[files[0], Path("z.c")])

    assert subject.files == (*files, Path("z.c"))
    assert subject.compiler.flags == (f"-I{root / 'src'}",)


def test_the_manuals_adapters_can_be_read(read):
    manual = (Path(__file__).parents[2] / "docs" / "adapters.md").read_text()
    texts = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)

    assert [len(read(x, "cortex-m4", head="").functions) for x in texts] == [3, 2, 3, 3]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("op: mult", r"f.op: unknown operation 'mult'.\n  Did you mean mul"),
        ("op: mul, limb_bit: 5", r"f: unknown key 'limb_bit'.\n  Did you mean limb_bits"),
        ("op: mul, prime: p265", r"f.prime: unknown id 'p265'.\n  Did you mean .*p256"),
        ("op: mul, prime: 15", "is not prime"),
        ("op: mul, limbs: 3", "f.limbs: too small for p: this holds numbers of 192 bits"),
        ("op: mul, limbs: 10^9", "f.limbs: expected 1 to 512"),
        ("op: mul, result: {below: p - 1}", "f.result: too small for p"),
        ("op: mul, below: 4p", "f.below: the limbs hold no more than"),
        ("op: mul, a: {at_least: p}", "no number is in range"),
        ("op: mul, factor: 2p", "f.factor: p divides the factor"),
        ("op: mul, form: plain, factor: 2", "the plain form has no factor"),
        ("op: mul, limb_max: 2^64", "an unsigned word of 64 bits cannot hold"),
        ("op: mul, limb_min: -1", "a signed word of 64 bits cannot hold"),
        ("op: mul, limb_bits: 51, limb_max: 2^50", "less than a digit of its radix"),
        ("op: mul, a: {bytes: 32}", "f.a: missing key: order"),
        ("op: mul, a: lose", "f.a: unknown encoding 'lose'"),
        ("op: mul_wide, result: plain", "cannot hold the product"),
        ("op: mul, b: wide, aliasing: r=a=b", "r=a=b cannot hold"),
        ("op: mul, b: big_endian, aliasing: a=b", "a and b have different limbs"),
        ("op: mul, aliasing: r=c", "unknown aliasing 'r=c'"),
        ("op: sqr, arguments: [r, a, b]", "expected r, a, each once, but found r, a, b"),
        ("op: sqr, arguments: a", "say where the result is"),
        ("op: sqr, arguments: [r, a, curve]", "unknown argument 'curve'"),
        ("op: sqr, arguments: [r, a, 2^64]", "does not fit a register"),
        ("op: sqr, arguments: [r, a, {table: 2^256}]", "the limbs cannot hold"),
        ("op: sqr, arguments: [r, {value: a}]", "only one limb can be passed by value"),
        ("op: sqr, result_in: return", "only one limb can be passed by value"),
        ("op: sqr, result_in: b", "unknown place 'b'"),
        ("op: sqr, symbol: 'f(); g'", "is not the name of a symbol"),
        ("op: sqr, when: {cortex-m5: {}}", "unknown target 'cortex-m5'"),
        ("op: sqr, when: {arm: {from: plain}}", "unknown key 'from'"),
    ],
)
def test_a_description_that_cannot_hold_is_refused_with_its_line(function, keys, message):
    with pytest.raises(InputError, match=rf"(?s)a\.yaml:5: functions\..*{message}"):
        function(keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prime: 13\nfunctions: {f: add}", "missing key: format"),
        ("format: 2\nnew: key", "newer than this limbsmith"),
        ("format: 1\nfunctions: {f: add}", "missing key: prime"),
        ("format: 1\nprime: 13\nfunctions: {f: add}", "no files to test"),
        ("format: 1\nprime: 13\nfunctions: {f: add}\nsources: gone.c", "(?s)'gone.c'.*--root"),
        (HEAD, "no functions for x86-64"),
        (HEAD + "functions: {f: add}\ngroups: [{functions: {f: sub}}]", "the name is taken"),
        (HEAD + "functions: {f: add}\ndefines: -O3", "expected NAME or NAME=VALUE"),
    ],
)
def test_a_file_that_describes_no_subject_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, head="")
