"""Subjects build in the forms in which people have them, and bad ones are refused clearly."""

import subprocess
from pathlib import Path

import pytest

from limbsmith.diff.building.program import build_program
from limbsmith.diff.encoding import saturated
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.running.runners import open_runner
from limbsmith.diff.subject import Function, Operand, Subject
from limbsmith.errors import InputError
from limbsmith.spec.targets import find_target
from limbsmith.verify.building.compiler import parse_compiler

P = 2**31 - 1
WORD = saturated(P, 32, 1)
NUMBERS = [0, 5, P - 1]
SQUARE = (
    "void f(unsigned *r, const unsigned *a) { *r = (unsigned long long)*a * *a % 0x7fffffff; }\n"
)
X86_JUMP = ".text\nf: jmp g\nunused: jmp nowhere\n"
THUMB_JUMP = ".syntax unified\n.thumb\n.text\nf: push {r4, lr}; bl g; pop {r4, pc}\nbl nowhere\n"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """build({name: text or None, ...}, target) takes each name as a relative path."""
    monkeypatch.chdir(tmp_path)

    def built(files, target="x86-64-base", symbol="f", cc=None, cflags=None):
        for name, text in files.items():
            if text is not None:
                Path(name).parent.mkdir(exist_ok=True)
                Path(name).write_text(text)
        function = Function(symbol, "sqr", P, (WORD,), WORD, (Operand("r"), Operand("a")))
        paths, compiler = tuple(map(Path, files)), parse_compiler(cc, cflags)
        subject = Subject(paths, find_target(target), (function,), compiler)
        return build_program(subject, tmp_path / "scratch, 'too'")

    return built


def assert_squares(program):
    batch, squares = (b"".join(WORD.store(x**n % P) for x in NUMBERS) for n in (1, 2))
    with open_runner(program) as fastest:
        for runner in (fastest, Emulator(program)) if program.image else (fastest,):
            assert runner.run(program.subject.functions[0], batch) == (squares, None)


def make_object(compiler, text, *flags):
    command = [compiler, "-O1", *flags, "-x", "c", "-c", "-", "-o", "built.o"]
    subprocess.run(command, input=text, text=True, check=True)


@pytest.mark.slow
def test_awkward_paths_and_a_static_function_in_a_header(build):
    files = {
        "-a \"b' $c/x.c": SQUARE.replace("f(", "g("),
        "d/x.c": "void g(unsigned *, const unsigned *);\nvoid h(void *r, void *a) { g(r, a); }",
        '-e"e.h': "void h(void *, void *);\nstatic inline void f(void *r, void *a) { h(r, a); }",
    }
    assert_squares(build(files, "armv5"))


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"x.c": "int broken("}, {}, r"x\.c does not compile(.|\n)*x\.c:1:"),
        ({"x.h": "static void field_sqr(void) {}"}, {"symbol": "feld_sqr"}, "mean field_sqr"),
        ({"x.c": SQUARE}, {"symbol": "f; int g"}, "not a C identifier"),
        ({"x.c": None}, {}, "does not exist"),
        ({"x.rs": ""}, {}, "no known kind"),
        ({"x.o": "text"}, {}, "not an ELF object"),
        ({"x.o": "\x7fELF\2\1"}, {}, "damaged"),
        ({"x.a": "!<arch>\nshort"}, {}, "damaged"),
    ],
)
def test_bad_input_is_named(build, files, options, message):
    with pytest.raises(InputError, match=message):
        build(files, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x.c": "int f = 1;"}, "data and not a function"),
        ({"x.h": "void f(void); struct s { int g; };"}, "f is not defined"),
        ({"x.c": "struct s { int f; };"}, "f is not defined"),
        ({"x.c": SQUARE, "y.c": SQUARE}, r"do not link(.|\n)*y\.c"),
        ({"x.c": "void g(void); void f(void) { g(); }"}, "needs g, which no file defines"),
    ],
)
def test_symbols_that_cannot_be_used_are_named(build, files, message):
    with pytest.raises(InputError, match=message):
        build(files)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "cc", "assembly"),
    [
        ("x86-64", "gcc", X86_JUMP),
        ("cortex-m0plus", "arm-none-eabi-gcc", THUMB_JUMP),
        ("armv7-a", "clang", THUMB_JUMP),
    ],
)
def test_a_local_label_without_a_type_beside_an_unresolved_call(
    build, require, target, cc, assembly
):
    files = {"x.s": assembly, "g.c": "#include <string.h>\n" + SQUARE.replace("f(", "NAME(")}

    assert_squares(
        build(files, target, cc=require(cc), cflags="-DNAME=g -O0 -fstack-protector-all")
    )


@pytest.mark.slow
def test_a_library_that_is_not_position_independent(build, require):
    text = "unsigned p[] = {0x7fffffff, 0};\n" + SQUARE.replace("0x7fffffff", "p[*a >> 31]")
    make_object(require("gcc"), "#include <stddef.h>\n" + text, "-fno-pic", "-fstack-protector-all")
    Path("built.o").rename("a member with a long name.o")
    subprocess.run([require("ar"), "rcS", "x.a", "a member with a long name.o"], check=True)

    program = build({"x.a": None}, "c64")

    assert program.image
    assert_squares(program)
    with pytest.raises(InputError, match=r"long name\.o\) is for 64-bit x64"):
        build({"x.a": None}, "cortex-m4")


@pytest.mark.slow
def test_a_hard_float_object_runs_on_its_core_and_is_refused_on_another(build, require):
    flags = "-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"
    make_object(require("arm-none-eabi-gcc"), SQUARE, *flags)

    assert_squares(build({"built.o": None}, "cortex-m4"))
    with pytest.raises(InputError, match="built for Thumb-2"):
        build({"built.o": None}, "cortex-m0plus")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ('long n = 39; __asm__ volatile("syscall" : "+a"(n) :: "rcx", "r11");', "system call"),
        ("int getpid(void); getpid();", "it uses getpid"),
    ],
)
def test_what_only_runs_natively_goes_on_without_the_emulator(build, statement, reason):
    program = build({"x.c": SQUARE.replace("{", "{ " + statement)})

    assert program.image is None and reason in program.notes[0]
    assert_squares(program)


@pytest.mark.slow
def test_a_processor_without_adx_emulates(build, monkeypatch):
    monkeypatch.setattr("limbsmith.verify.rig.host_has_adx", lambda: False)

    program = build({"x.c": SQUARE}, "x86-64", cflags="-mbmi2 -madx")

    assert program.executable is None and "emulated" in program.notes[0]
    assert_squares(program)


@pytest.mark.slow
def test_gcc_has_a_second_try_unless_a_toolchain_is_named(build, require, monkeypatch):
    require("clang"), require("arm-none-eabi-gcc")
    files = {"x.c": "#ifdef __clang__\n#error for GCC alone\n#endif\n" + SQUARE}
    monkeypatch.delenv("LIMBSMITH_TOOLCHAIN", raising=False)

    assert "arm-none-eabi-gcc built it" in build(files, "cortex-m4").notes[0]
    monkeypatch.setenv("LIMBSMITH_TOOLCHAIN", "clang")
    with pytest.raises(InputError, match="for GCC alone"):
        build(files, "cortex-m4")
