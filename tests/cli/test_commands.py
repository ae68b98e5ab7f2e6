"""`check`, `bench`, `list`, the exit statuses and the Python API."""

import os
import pty
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import limbsmith as package
from limbsmith import api
from limbsmith.cli import commands

MODULE = (sys.executable, "-m", "limbsmith")


def test_check_passes_a_good_folder_and_fails_a_damaged_one(limbsmith, folder, require) -> None:
    require("clang")
    shutil.copytree(folder(3329, "c32"), "out")
    passed = limbsmith("check", "out", "--cases", 5)
    assert (passed.status, passed.err) == (0, "") and "Passed" in passed.out

    constants = Path("out/x_fp_constants.c")
    constants.write_text(constants.read_text().replace("0x00000d01", "0x00000d03"))
    failed = limbsmith("check", "out", "--cases", 5, "--seed", 7, "--json")
    assert (failed.status, failed.document["ok"], failed.document["seed"]) == (1, False, 7)
    assert "limbsmith check out --cases 5 --seed 7" in failed.err


def test_bench_calls_arm_cycles_modelled(limbsmith, folder, require) -> None:
    require("clang")
    result = limbsmith("bench", folder(3329, "cortex-m4"), "--only", "fp_inv")
    assert result.status == 0 and "modelled" in result.out and "x_fp_inv " in result.out


def test_a_missing_compiler_is_status_3(limbsmith, folder, monkeypatch) -> None:
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("LIMBSMITH_TOOLCHAIN", "clang")
    result = limbsmith("check", folder(3329, "cortex-m4"), "--json")
    assert result.status == result.document["status"] == 3 and "Install" in result.err


@pytest.mark.parametrize(
    "arguments", [(), ("chekc",), ("check", "."), ("bench", "absent"), ("list", "primes")]
)
def test_a_wrong_command_is_status_2(limbsmith, arguments) -> None:
    result = limbsmith(*arguments)
    assert (result.status, result.out) == (2, "") and result.err


@pytest.mark.parametrize(("error", "status"), [(KeyError("x"), 4), (KeyboardInterrupt(), 130)])
def test_a_bug_or_ctrl_c_shows_no_traceback(limbsmith, monkeypatch, error, status) -> None:
    def fail(*_: object) -> None:
        raise error

    monkeypatch.delenv("LIMBSMITH_TRACEBACK", raising=False)
    monkeypatch.setattr(api, "list_curves", fail)
    result = limbsmith("--json", "list")
    assert result.status == result.document["status"] == status and "Traceback" not in result.err


def test_list(limbsmith) -> None:
    assert all(word in limbsmith("list").out for word in ("2^255 - 19", "cortex-m0+"))
    assert "p256" not in limbsmith("list", "targets").out
    document = limbsmith("list", "curves", "--json").document
    assert {"id": "mlkem_q", "bits": 12, "p": "0xd01"} in [
        {key: curve[key] for key in ("id", "bits", "p")} for curve in document["curves"]
    ]
    assert "targets" not in document


def test_version(limbsmith) -> None:
    assert limbsmith("--version").out == f"limbsmith {package.__version__}\n"
    assert limbsmith("--version", "--json").document["version"] == package.__version__


def test_the_docs_name_every_option(limbsmith) -> None:
    docs = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()
    for command in commands.app.registered_commands:
        words = limbsmith(command.name or command.callback.__name__, "--help").out.split()
        options = {word for word in words if word.startswith("--") and word[-1].isalpha()}
        assert options and not [option for option in options if option not in docs]


def test_a_closed_pipe_is_silent() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MODULE, "list"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_progress_goes_to_a_terminal_and_leaves_stdout_clean(tmp_path) -> None:
    terminal, stderr = pty.openpty()
    command = [*MODULE, "gen", "mlkem_q", "-o", tmp_path, "--json"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, env=environment) as child:
        os.close(stderr)
        drawn = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(terminal, 4096):
                drawn += chunk
        out = child.stdout.read()
    os.close(terminal)
    assert b"0:00:0" in drawn and out.startswith(b"{") and b"\x1b" not in out


def test_the_python_api_generates_without_loading_the_emulator(tmp_path) -> None:
    script = (
        "import sys, limbsmith\n"
        "assert 'limbsmith.api' not in sys.modules\n"
        "made = limbsmith.generate(prime=3329, name='q', output=sys.argv[1], target='c32')\n"
        "assert made.manifest.field.p == 3329 and 'unicorn' not in sys.modules\n"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"") and (tmp_path / "q.h").exists()


def test_check_builds_with_the_given_compiler_and_flags(limbsmith, require):
    limbsmith("gen", "--prime", 7, "--name", "x", "--only", "fp_neg", "--target", "c64", "-o", "x")
    with Path("x/x_fp_kernels.c").open("a") as file:
        file.write("#if MINE == 2\n#error the flags arrived\n#endif\n")
    command = "check", "x", "--cases", 2, "--cc", require("gcc"), "--json", "--cflags"

    passed = limbsmith(*command, "-O1 -flto").document
    assert passed["ok"] and passed["compiler"].startswith("gcc") and "LTO" in passed["notes"][0]
    failed = limbsmith(*command, "-O1 -DMINE=2")
    assert failed.status == 1 and "the flags arrived" in failed.err
    assert "'--cflags=-O1 -DMINE=2'" in failed.err
