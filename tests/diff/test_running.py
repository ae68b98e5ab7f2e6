"""Both runners make every kind of call, and survive and name every kind of misconduct."""

import ctypes
import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from limbsmith.diff.building.program import build_program
from limbsmith.diff.encoding import Encoding, saturated
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.running.native import NativeRunner
from limbsmith.diff.subject import Constant, Context, Function, Operand, Subject, Table
from limbsmith.errors import InputError
from limbsmith.spec.targets import find_target

P = 2**31 - 1
SOURCE = Path(__file__).with_name("subjects") / "conduct.c"
WORD = saturated(P, 32, 1)
WIDE = saturated(2**62, 64, 1)
SIGNED = Encoding(8, (0,), (range(-P, P),), range(-P, P))
SMALL = Encoding(1, (0,), (range(-127, 128),), range(-127, 128))
R, A, B = map(Operand, "rab")
A_VALUE, B_VALUE = Operand("a", by_value=True), Operand("b", by_value=True)
EIGHT = (
    *(Table(WORD.store(P)), Table(bytes(4), writable=True)),
    *(Context("modulus"), Context("get_modulus", called=True), Constant(4), B, A, R),
)
PAIRS = [(1, 2), (P - 1, 5), (P - 1, P - 1)]
CALLS = {
    Function("hidden_add", "add", P, (WORD, WORD), WORD, (R, A, B)): PAIRS,
    Function("add_in_place", "add", P, (WORD, WORD), WORD, (A, B), "a"): PAIRS,
    Function("add_eight", "add", P, (WORD, WORD), WORD, EIGHT): PAIRS,
    Function(
        "add_values",
        *("add", P, (WIDE, SIGNED), WIDE),
        *((Constant(-3), A_VALUE, Constant(5), B_VALUE), "return"),
    ): [(2**61 + 12345, -9), (3, P - 1)],
    Function("negate_small", "neg", P, (SMALL,), SMALL, (A_VALUE,), "return"): [(-5,), (127,)],
}
SEES_ALIASING = Function("sees_aliasing", "add", P, (WORD, WORD), WORD, (R, A, B))
# The kind, and words of the message natively and in the emulator.
FAULTS = {
    "writes_after": ("memory", "byte 1 after the end of r", "byte 1 after the end of r"),
    "writes_before": ("memory", "byte 4 before the start of r", "byte 4 before the start of r"),
    "changes_input": ("memory", "byte 0 of a", "byte 0 of a"),
    "clobbers": ("register", "restore r13", "restore r"),
    "reads_null": ("crash", "SIGSEGV", "reads address 0x8"),
    "traps": ("crash", "SIGILL", "no such instruction"),
    "aborts": ("crash", "SIGABRT", "called abort"),
    "asserts": ("crash", "*a != 7", "assertion failed"),
    "exits": ("crash", "exit status 3", "called exit"),
}


def unary(symbol):
    return Function(symbol, "convert", P, (WORD,), WORD, (R, A))


def words(*numbers):
    return b"".join(map(WORD.store, numbers))


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    built = {}
    others = map(unary, [*FAULTS, "loops", "needs_more", "leaves_result"])
    functions = (*CALLS, SEES_ALIASING, *others)

    def program(target):
        if target not in built:
            subject = Subject((SOURCE,), find_target(target), functions, setup="set_up")
            built[target] = build_program(subject, tmp_path_factory.mktemp("program"))
        return built[target]

    return program


@pytest.fixture(scope="module", params=["native", "x86-64-base", "cortex-m0plus"])
def runner(request, programs):
    if request.param != "native":
        yield Emulator(programs(request.param))
        return
    if not programs("x86-64-base").native:
        pytest.skip("this machine runs no subject natively")
    with closing(NativeRunner(programs("x86-64-base"), patience=0.05)) as native:
        yield native


@pytest.mark.parametrize("function", CALLS, ids=lambda x: x.symbol)
def test_every_kind_of_argument_arrives(runner, function):
    cases = [b"".join(map(Encoding.store, function.inputs, x)) for x in CALLS[function]]

    results, fault = runner.run(function, b"".join(cases))

    expected = [-x[0] if function.op == "neg" else sum(x) % P for x in CALLS[function]]
    assert (results, fault) == (b"".join(map(function.result.store, expected)), None)


def test_aliased_operands_are_one_object(runner):
    seen = [runner.run(SEES_ALIASING, words(9, 9), x) for x in ("", "ra", "rb", "ab", "rab")]

    assert seen == [(words(x), None) for x in (0, 1, 2, 4, 7)]


def test_the_result_starts_as_garbage(runner):
    runner.run(unary("aborts"), words(0))

    assert all(runner.run(unary("leaves_result"), words(0)).results)


@pytest.mark.parametrize("symbol", FAULTS)
def test_a_fault_names_its_case_and_the_runner_goes_on(runner, symbol):
    kind, native_words, emulated_words = FAULTS[symbol]

    results, fault = runner.run(unary(symbol), words(1, 2, 7, 3))

    assert (results, fault.kind, fault.case) == (words(1, 2), kind, words(7))
    assert (native_words if runner.native else emulated_words) in fault.message
    if kind == "crash" and not (runner.native and symbol == "exits"):
        assert fault.place.function == symbol
        assert f"FAULTY({symbol}," in SOURCE.read_text().splitlines()[fault.place.line - 1]
    assert runner.run(unary(symbol), words(4)) == (words(4), None)


def test_an_endless_loop_is_a_hang(runner):
    if not runner.native:
        runner.structure(unary("loops")).limit = 10**5

    results, fault = runner.run(unary("loops"), words(1, 7))

    assert (results, fault.kind, fault.place.function) == (words(1), "hang", "loops")
    assert runner.run(unary("loops"), words(4)) == (words(4), None)


def test_a_symbol_that_no_file_defines_is_refused_only_when_it_is_reached(runner):
    assert runner.run(unary("needs_more"), words(1)) == (words(1), None)
    with pytest.raises(InputError, match="needs nowhere"):
        runner.run(unary("needs_more"), words(7))


def test_a_fault_is_found_deep_in_a_long_batch(runner):
    count = 300_000 if runner.native else 500

    results, fault = runner.run(unary("writes_after"), words(1, 2) * count + words(7))

    assert (results == words(1, 2) * count, fault.case) == (True, words(7))


def test_other_c_can_call_one_case_at_a_time(programs):
    emulator, result = Emulator(programs("cortex-m0plus")), ctypes.create_string_buffer(4)
    caller = emulator.caller(unary("aborts"))
    signature = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_char_p)
    call = signature(ctypes.c_void_p.from_address(caller).value)

    assert call(caller, words(7), result) != 0
    assert (call(caller, words(5), result), result.raw) == (0, words(5))


def test_a_crash_while_setting_up_is_a_finding(programs):
    program = programs("cortex-m0plus")
    broken = replace(program, subject=replace(program.subject, setup="aborts"))

    fault = Emulator(broken).run(unary("exits"), words(1)).fault

    assert fault.kind == "crash" and "in aborts, which is called first" in fault.message


def test_the_child_ends_with_its_runner(programs):
    if not programs("x86-64-base").native:
        pytest.skip("this machine runs no subject natively")
    with closing(NativeRunner(programs("x86-64-base"))) as runner:
        runner.run(unary("exits"), words(1))
        child = runner._child._process.pid
        assert os.getpgid(child) == child

    with pytest.raises(ProcessLookupError):
        os.getpgid(child)
