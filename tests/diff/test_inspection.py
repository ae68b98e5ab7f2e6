"""Planted faults are found, each at the line that its comment marks, and no other line is named."""

import math
import random
import re
from functools import cache
from pathlib import Path

import pytest

from limbsmith.diff.building.program import build_program
from limbsmith.diff.encoding import saturated
from limbsmith.diff.findings import Finding
from limbsmith.diff.running.runners import open_runner
from limbsmith.diff.subject import Function, Operand, Subject
from limbsmith.diff.tracing.inspection import inspect
from limbsmith.diff.tracing.locating import locate
from limbsmith.spec.targets import find_target
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler

PLANTED = Path(__file__).with_name("planted")
WORDS = saturated(2**64, 32, 2)
RNG = random.Random(1)
RARE = RNG.randbytes(8) + b"\xff" * 4 + RNG.randbytes(4)  # b's low word is all ones
CASES = [*(RNG.randbytes(16) for _ in range(24)), RARE]

slow = pytest.mark.slow
WIDE_ARM = ["cortex-m3", pytest.param("armv5", marks=slow)]
ARM = [*WIDE_ARM, pytest.param("cortex-m0plus", marks=slow)]
ALL = ["x86-64-base", *ARM]


def function(symbol):
    operands = tuple(map(Operand, "rab"))
    return Function(symbol, "add", 2**64 - 59, (WORDS, WORDS), WORDS, operands)


def source_of(target):
    return PLANTED / ("x86.S" if target.startswith("x86") else "arm.S")


def marked(source, symbol=None):
    """Return the mark and number of each marked line of a function, or of the whole file."""
    found, current = [], None
    for number, line in enumerate(source.read_text().splitlines(), 1):
        current = start[1] if (start := re.match(r"FUNCTION\((\w+)", line)) else current
        if current == symbol and (mark := re.search(r"/\* (\w+) \*/", line)):
            found.append((mark[1], number))
    return found


def named(findings):
    return sorted(((x.kind, x.place.line) for x in findings), key=lambda x: x[1])


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    @cache
    def built(target, source=None, compiler=ANY_COMPILER):
        source = source or source_of(target)
        symbols = ["inlines", "calls_support"]
        if source.suffix == ".S":
            symbols = re.findall(r"^FUNCTION\((\w+)", source.read_text(), re.MULTILINE)
        lacking = {"armv5": ["divides"], "cortex-m0plus": symbols[-4:] * (source.suffix == ".S")}
        functions = tuple(function(x) for x in symbols if x not in lacking.get(target, ()))
        subject = Subject((source,), find_target(target), functions, compiler)
        return build_program(subject, tmp_path_factory.mktemp("subject"))

    return built


@pytest.mark.parametrize("target", ALL)
@pytest.mark.parametrize(
    ("symbol", "words"),
    [
        ("clean", ""),
        ("clobbers", "does not restore r(6|12)$"),
        ("loses_sp", "does not restore r?sp$"),
        ("writes_beyond", "writes byte 1 after the end of r"),
        ("reads_beyond", "reads byte 1 (after the end|before the start) of b"),
        ("rewrites_input", "writes byte 0 of a"),
        ("below_sp", "reaches (4|129) bytes below sp"),
        ("leaks", "follows the data"),
    ],
)
def test_just_the_planted_lines_are_named(program, target, symbol, words):
    findings, traced, notes = inspect(program(target), function(symbol), CASES, math.inf)

    assert named(findings) == marked(source_of(target), symbol)
    assert all(re.search(words, x.message) for x in findings)
    assert all(x.place.function == symbol for x in findings)
    assert all(Path(x.place.file).resolve() == source_of(target) for x in findings)
    assert (traced, notes) == (len(CASES), ())


@pytest.mark.parametrize(
    ("target", "symbol"),
    [
        ("x86-64-base", "turns_strings"),
        *(("cortex-m3", x) for x in ("selects", "stores_if", "leaks_early")),
        *(pytest.param("armv5", x, marks=slow) for x in ("selects", "stores_if", "leaks_early")),
    ],
)
def test_what_only_some_cores_can_do(program, target, symbol):
    findings = inspect(program(target), function(symbol), CASES, math.inf).findings

    assert named(findings) == marked(source_of(target), symbol)


def test_a_conditional_store_is_shown_with_its_condition_and_two_cases(program):
    (leak,) = inspect(program("cortex-m3"), function("stores_if"), CASES, math.inf).findings

    assert leak.place.instruction == "strhs r3, [r0]"
    assert leak.case[0] % 2 != leak.other_case[0] % 2


def test_a_rare_branch_is_traced_before_common_cases(program, monkeypatch):
    monkeypatch.setattr("limbsmith.diff.tracing.inspection._TRACE_SHARE", 1e-12)
    cases = [*CASES[:-1] * 40, RARE, *CASES[:-1]]

    (leak,), traced, _ = inspect(program("cortex-m3"), function("leaks_early"), cases, 3600)

    assert RARE in (leak.case, leak.other_case)
    assert traced < 10


@pytest.mark.parametrize(
    ("target", "symbol"),
    [("x86-64-base", "divides"), ("cortex-m3", "divides"), ("cortex-m3", "multiplies")],
)
def test_a_slow_instruction_is_noted_only_where_it_takes_the_data(program, target, symbol):
    findings, _, (note,) = inspect(program(target), function(symbol), CASES, math.inf)

    ((_, line),) = marked(source_of(target), symbol)
    assert note.endswith(f".S:{line}).")
    assert not findings


@slow
def test_a_long_multiply_is_no_matter_on_another_core(program):
    assert not inspect(program("armv5"), function("multiplies"), CASES, math.inf).notes


@pytest.mark.parametrize(
    ("target", "symbol"),
    [
        *((x, y) for x in ("x86-64-base", "cortex-m3") for y in ("clobbers", "writes_beyond")),
        ("cortex-m3", "crashes"),
    ],
)
def test_a_runners_fault_is_located(program, target, symbol):
    with open_runner(program(target)) as runner:
        fault = runner.run(function(symbol), CASES[0]).fault

    located = locate(program(target), function(symbol), fault)

    assert named([located]) == marked(source_of(target), symbol)


@slow
@pytest.mark.parametrize("seconds", [0, math.inf])
def test_a_hang_is_located_and_does_not_hold_up_an_inspection(program, seconds):
    hangs = function("hangs")

    located = locate(program("cortex-m3"), hangs, Finding("hang", "it does not return", CASES[0]))
    _, traced, (note,) = inspect(program("cortex-m3"), hangs, CASES, seconds)

    assert named([located]) == marked(source_of("cortex-m3"), "hangs")
    assert note.startswith("Only the first") and traced < len(CASES)


@pytest.mark.parametrize("target", ALL)
def test_under_aliasing_the_early_store_and_the_later_load_are_named(program, target):
    wrong = Finding("aliasing", "the result is wrong", CASES[0], "ra")

    located = locate(program(target), function("stores_early"), wrong)

    store, (_, load) = marked(source_of(target), "stores_early")
    assert named([located]) == [store]
    assert re.search(rf"byte 4 of a before .*\.S:{load}\) reads it", located.message)


@slow
@pytest.mark.parametrize("version", [4, 5])
@pytest.mark.parametrize("cc", ["clang", "arm-none-eabi-gcc"])
def test_lines_of_inlined_code_and_of_calls_to_support_routines(program, require, cc, version):
    require("arm-none-eabi-gcc")
    source, flags = PLANTED / "inlined.c", ("-O2", "-ffunction-sections", f"-gdwarf-{version}")
    built = program("cortex-m0plus", source, Compiler((require(cc),), flags))
    lines = dict(marked(source))

    (leak,) = inspect(built, function("inlines"), CASES, math.inf).findings
    divisions = inspect(built, function("calls_support"), CASES, math.inf).findings

    assert named([leak]) == [("branch", lines["branch"])]
    assert leak.message.endswith(f"inlined.c:{lines['inlined']}")
    assert len(divisions) > 1
    assert all(x.place.function.startswith("__") for x in divisions)
    assert all(x.message.endswith(f"inlined.c:{lines['call']})") for x in divisions)
