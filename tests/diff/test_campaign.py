"""Campaigns on tests/diff/faulty.c, whose faults are known."""

import json
import math
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from limbsmith.cli.main import main
from limbsmith.diff.building.program import build_program
from limbsmith.diff.campaign import run_campaign
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.encoding import saturated
from limbsmith.diff.findings import Finding
from limbsmith.diff.hunt import Effort, hunt
from limbsmith.diff.plan import Plan, parse_time
from limbsmith.diff.reporting.junit import junit_text
from limbsmith.diff.reporting.keep import Shelf
from limbsmith.diff.reporting.report import DiffReport, FunctionReport, Problem, problem
from limbsmith.diff.review import Review
from limbsmith.diff.running.runners import open_runner
from limbsmith.diff.subject import Function, Operand, Subject
from limbsmith.spec.targets import find_target

P, R = 2**64 - 59, 2**64
SOURCE = Path(__file__).with_name("faulty.c")
FLAGS = ("--prime", "2^64 - 59", "--op", "add", "--form", "plain")


def described(symbol, op="add", p=P, factor=1, **changes):
    encoding = saturated(p, 32, 2, factor)
    function = Function(symbol, op, p, (encoding,) * 2, encoding, tuple(map(Operand, "rab")))
    return replace(function, **changes)


def campaign(*functions, target="x86-64-base", source=SOURCE, **plan):
    subject = Subject((source,), find_target(target, None), functions)
    return run_campaign(subject, Plan(**{"cases": 600, **plan}))


def numbers(failure):
    return [int(x.number, 16) for x in failure.operands]


def case(a, b):
    return a.to_bytes(8, "little") + b.to_bytes(8, "little")


LOOSE = described("loose", result=saturated(2 * P, 32, 3))
UNARY = {"inputs": (saturated(P, 32, 2),), "arguments": tuple(map(Operand, "ra"))}
THREE_LIMBS = saturated(P, 32, 3)
EARLY_WRITE = described("early_write", aliasings=("ra", "rb", "ab"))


FUNCTIONS = (
    *map(described, ["rare", "rarely_unreduced", "overrun", "crashes", "clobbers"]),
    *map(described, ["wrong_and_leaks", "big_endian", "result_last"]),
    *(described(x, "mul") for x in ("montgomery", "montgomery_70", "highest_first")),
    described("mul", "mul", factor=R),
    described("b_minus_a", "sub"),
    described("unreduced", p=2**61 - 1),
    described("add", "sub", label="add_as_sub"),
    described("exits"),
    described("mul", "sqr", label="mul_as_sqr", **UNARY),
    described("add", label="too_wide", inputs=(THREE_LIMBS,) * 2, result=THREE_LIMBS),
    LOOSE,
    EARLY_WRITE,
)


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    """failures(name) hunts and reviews on one shared build, without guidance or inspection."""
    subject = Subject((SOURCE,), find_target("x86-64-base", None), FUNCTIONS)
    program = build_program(subject, tmp_path_factory.mktemp("program"))
    program = replace(program, image=None)

    def of(name):
        (function,) = (x for x in FUNCTIONS if x.name == name)
        effort = Effort(cases=2000, first_only=True)
        tally = hunt(program, function, build_reference(function), runner, effort)
        return Review(program, function, runner, None, lambda: False).problems(tally, (), math.inf)

    with open_runner(program) as runner:
        yield cache(of)


@pytest.mark.slow
def test_a_failure_hides_neither_a_leak_nor_the_next_function():
    right = described("add", aliasings=("ra", "rb", "ab", "rab"))
    wrong, leaky, passed = campaign(*map(described, ["wrong_and_leaks", "leaks"]), right).functions
    assert [x.kind for x in wrong.failures] == ["result"]
    assert "branch" in [x.kind for x in wrong.warnings]
    assert leaky.ok and leaky.warnings
    assert (passed.ok, passed.cases, passed.warnings) == (True, 600, ())
    assert passed.traced and passed.coverage.sites


@pytest.mark.slow
def test_a_store_that_crashes_is_named_and_told_once():
    (failure,) = campaign(described("wild_store"), target="cortex-m4", cases=300).failures
    assert failure.kind == "crash" and failure.place.instruction.startswith("str")


@pytest.mark.slow
def test_the_unseen_sites_are_the_subjects_own():
    (report,) = campaign(described("copies"), cases=300).functions
    assert report.ok and report.coverage.sites
    assert [x for x in report.coverage.unseen if x.place.function.startswith("mem")] == []


def test_a_rare_fault_is_found_and_shrunk_to_the_bits_that_it_needs(failures):
    (failure,) = failures("rare")
    a, b = numbers(failure)
    assert (a >> 32) + (b >> 32) == 2**32 - 1 and a % 2**32 + b % 2**32 >= 2**32
    assert a.bit_count() + b.bit_count() <= 32 + 33
    assert int(failure.expected.number, 16) == (a + b) % P
    assert int(failure.actual.number, 16) == (a + b) % R


def test_a_fault_on_every_input_is_shrunk_to_zeros(failures):
    assert list(map(numbers, failures("wrong_and_leaks"))) == [[0, 0]]


@pytest.mark.parametrize(
    ("symbol", "kinds"),
    [
        ("rarely_unreduced", ["range"]),
        ("overrun", ["memory"]),
        ("crashes", ["crash"]),
        ("clobbers", ["register"]),
        ("early_write", ["aliasing"]),
        ("rare", ["result"]),
        ("wrong_and_leaks", ["result"]),
    ],
)
def test_a_real_fault_has_its_kind_and_is_not_blamed_on_the_description(failures, symbol, kinds):
    assert [x.kind for x in failures(symbol)] == kinds
    assert "likely cause" not in str(failures(symbol)[0])


@pytest.mark.parametrize(
    ("symbol", "phrases"),
    [
        ("montgomery", ["1/R", "--form montgomery"]),
        ("mul", ["factor of R", "--form plain"]),
        ("montgomery_70", ["2^-70", "factor: 2^70"]),
        ("big_endian", ["byte order"]),
        ("highest_first", ["limb order", "--form montgomery"]),
        ("result_last", ["(a, b, r)", "`arguments`"]),
        ("b_minus_a", ["(r, b, a)"]),
        ("unreduced", ["multiple of p", "below 2p", "`below`"]),
        ("add_as_sub", ["--op add"]),
        ("mul_as_sqr", ["two operands", "--op mul"]),
        ("too_wide", ["8 bytes, not 12", "--word-bits 64"]),
    ],
)
def test_a_wrong_description_is_named_with_what_to_change(failures, symbol, phrases):
    hint = failures(symbol)[0].hint
    assert [x for x in ["description is the likely cause", *phrases] if x not in hint] == []


def test_a_failure_that_no_reading_explains_says_what_was_assumed(failures):
    assert "a was passed as 2 x 32 bits, radix 2^32" in failures("wrong_and_leaks")[0].hint
    assert "widen the result's `below`" in failures("rarely_unreduced")[0].hint
    assert failures("rare")[0].hint is None


def test_the_limbs_that_differ_are_marked():
    wrong = (3 + (9 << 32)).to_bytes(8, "little")
    shown = str(problem(described("f"), Finding("result", "wrong", case(1, 2), actual=wrong)))
    assert shown.splitlines()[-3:] == [
        "  expected   00000003 00000000",
        "  actual     00000003 00000009",
        "                      ^^^^^^^^",
    ]


def run_reproducer(text, folder, *flags):
    """Follow the commands in its comment, and return the exit status."""
    (folder / "reproducer.c").write_text(text)
    *steps, run = map(shlex.split, re.findall(r"^ \*   (.*)", text, re.MULTILINE))
    for step in steps:
        subprocess.run([*step, *flags * ("-O2" in step)], cwd=folder, check=True)
    return subprocess.run(run, cwd=folder, capture_output=True, check=False).returncode


SLOW = ["overrun", "crashes", "exits", "clobbers", "early_write"]


@pytest.mark.parametrize(
    "symbol", ["loose", *(pytest.param(x, marks=pytest.mark.slow) for x in SLOW)]
)
def test_a_reproducer_fails_until_the_fault_is_mended(failures, tmp_path, symbol):
    text = failures(symbol)[0].reproducer
    assert run_reproducer(text, tmp_path) != 0
    assert run_reproducer(text, tmp_path, "-DMENDED") == 0


@pytest.mark.slow
def test_reproducers_for_arm_run_under_qemu_from_an_awkward_path(tmp_path, require):
    require("qemu-arm")
    source = tmp_path / 'it\'s a "path" *' / "*??" / "f.c"
    source.parent.mkdir(parents=True)
    shutil.copy(SOURCE, source)
    report = campaign(described("hidden"), described("clobbers"), target="m0+", source=source)
    assert [x.kind for x in report.failures] == ["result", "register"]
    for failure in report.failures:
        assert run_reproducer(failure.reproducer, tmp_path) == 1
        assert run_reproducer(failure.reproducer, tmp_path, "-DMENDED") == 0


@pytest.mark.slow
def test_a_count_of_cases_repeats_and_other_shards_differ():
    def outcome(**plan):
        report = campaign(described("add"), described("rare"), cases=5001, jobs=2, **plan)
        return [(x.cases, x.coverage, x.failures) for x in report.functions]

    first = outcome()
    assert first == outcome()
    assert first[0][0] == 5001
    streams = {Plan(shard=(i, 4), seed=s).stream(j) for i in (1, 2) for s in (1, 2) for j in (0, 1)}
    assert len(streams) == 8


def test_kept_inputs_are_neither_lost_nor_destroyed(tmp_path):
    function = described("../odd name")
    shelves = Shelf(tmp_path, function), Shelf(tmp_path, function)
    for shelf, a in zip(shelves, (1, 2), strict=True):
        shelf.add(Finding("result", "", case(a, 0)))
    shelves[0].add(Finding("result", "", case(P, 0)))
    folder = shelves[0].folder
    damaged = next(x for x in folder.iterdir() if case(1, 0)[:8].hex() in x.read_text())
    damaged.write_text("{")
    (folder / "newer.json").write_text('{"format": 2}')
    shelves[1].add(Finding("result", "", case(1, 0)))

    cases, notes = shelves[0].read()

    assert sorted(cases) == [case(1, 0), case(2, 0)]
    assert sorted(x.rpartition(": ")[2] for x in notes) == [
        "it is damaged.",
        "its format is not 1.",
        "the description does not admit its operands.",
    ]
    assert damaged.read_text() == "{" and folder.parent == tmp_path


def test_junit_is_well_formed_whatever_the_text():
    text = '<&"]]>\x1b[31m\0\udcff\ufffe'
    failed = FunctionReport(text, "add", 1, failures=(Problem(text, "crash", text),), notes=(text,))
    report = DiffReport(text, text, "natively", (failed, FunctionReport("g", "add")), command=text)
    suite = ElementTree.fromstring(junit_text(report).encode())[0]
    assert [suite.get(x) for x in ("tests", "failures", "skipped")] == ["2", "1", "1"]
    assert suite.find("testcase/failure").get("message").startswith('<&"]]>\\x1b[31m')


def test_times_have_units():
    assert list(map(parse_time, ["90", "90s", "5m", "2h", "1h30m", ".5"])) == [
        *(90, 90, 300, 7200, 5400, 0.5)
    ]


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [
        (["--shard", "3/2"], "names no shard"),
        (["--shard", "0/2"], "names no shard"),
        (["--shard", "half"], "I/N"),
        (["--time", "-1"], "not a length of time"),
        (["--time", "0"], "more than 0"),
        (["--jobs", "0"], "--jobs"),
        (["--cases", "0"], "--cases"),
        (["--junit", "f.c/report.xml"], "is not a folder"),
        (["--junit", "."], "is a folder"),
        (["--junit", "f.c"], "would replace"),
        (["--keep", "f.c"], "is not a folder"),
        (["--keep", "x", "--no-keep"], "not both"),
        (["--adapter", "a.yaml"], "--prime cannot be given with --adapter"),
        (["."], "is a folder"),
        (["absent.c"], "absent.c does not exist"),
    ],
)
def test_bad_flags_are_refused_before_any_work(flags, phrase, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("f.c").write_text("this does not compile")
    assert main(["diff", "f.c", *FLAGS, "--symbol", "f", "--json", *flags]) == 2
    assert phrase in json.loads(capsys.readouterr().out)["error"]
    assert [x.name for x in tmp_path.iterdir()] == ["f.c"]


@pytest.mark.slow
def test_the_command_keeps_a_failing_input_and_tries_it_first(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    command = ["diff", str(SOURCE), *FLAGS, "--symbol", "rare"]

    assert main([*command, "--cases", "5000", "--junit", "out/report.xml"]) == 1
    out, err = capsys.readouterr()
    assert Path(re.search("Reproducer: (.*)", err)[1]).is_file()
    assert shlex.split(out.rpartition("Repeat with: ")[2])[-4:] == [
        "--cases",
        "5000",
        "--seed",
        "1",
    ]
    assert ElementTree.parse("out/report.xml").find(".//failure").get("type") == "result"

    assert main([*command, "--cases", "1", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["failures"][0]["kind"] == "result"
    assert main([*command, "--cases", "1", "--cflags=-DMENDED"]) == 0


@pytest.mark.slow
def test_a_leak_fails_the_run_where_constant_time_is_demanded():
    report = campaign(described("leaks"), cases=100, constant_time=True)
    assert not report.ok and report.failures[0].kind == "branch"


@pytest.mark.slow
def test_ctrl_c_gives_the_report_so_far_and_leaves_no_process(tmp_path):
    command = [sys.executable, "-m", "limbsmith", "diff", SOURCE, *FLAGS, "--symbol", "add"]
    command += ["--time", "1h", "--jobs", "2", "--json"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    # A job that a script starts in the background ignores the signal, and so would its children.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **options) as run:
        next(x for x in run.stderr if re.search(r"add: [1-9].* cases", x))
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=60)
    report = json.loads(out)
    assert (run.returncode, report["interrupted"], report["failures"]) == (130, True, [])
    assert report["cases"] > 0 and "Traceback" not in err
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)
    assert not list(tmp_path.iterdir())
