"""A report in JUnit's XML, which CI services display."""

import os
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from limbsmith.diff.reporting.keep import check_writable, write_atomically
from limbsmith.diff.reporting.report import DiffReport, FunctionReport
from limbsmith.errors import InputError
from limbsmith.spec.wording import printable


def check_junit_path(path: Path, inputs: Iterable[Path]) -> None:
    if path.exists() and any(x.exists() and x.samefile(path) for x in inputs):
        raise InputError(f"--junit {path} would replace one of the inputs. Name another file.")
    if path.is_dir():
        raise InputError(f"--junit {path} is a folder. Name a file, such as report.xml.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"--junit {path} cannot be written: it is read-only.")
    if not _is_stream(path):
        check_writable("--junit", path, path.parent)


def write_junit(path: Path, report: DiffReport) -> None:
    try:
        if _is_stream(path):
            path.write_text(junit_text(report), encoding="utf-8")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path.resolve(), junit_text(report))
    except OSError as error:
        lines = [f"--junit {path} was not written: {error.strerror}.", *map(str, report.failures)]
        raise InputError("\n\n".join(lines)) from error


def junit_text(report: DiffReport) -> str:
    """Each function is one test case. One that Ctrl-C kept from running is skipped."""
    counts = {
        "tests": str(len(report.functions)),
        "failures": str(sum(not x.ok for x in report.functions)),
        "errors": "0",
        "skipped": str(sum(x.ok and not x.cases for x in report.functions)),
        "time": f"{report.seconds:.3f}",
    }
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name=_text([f"limbsmith diff {report.target}"]))
    properties = SubElement(suite, "properties")
    for name in ("target", "compiler", "ran", "seed", "interrupted", "command"):
        SubElement(properties, "property", name=name, value=_text([getattr(report, name)]))
    suite.extend(_test_case(x, report) for x in report.functions)
    SubElement(suite, "system-out").text = _text(report.notes)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test_case(function: FunctionReport, report: DiffReport) -> Element:
    case = Element("testcase", name=_text([function.symbol]), time=f"{function.seconds:.3f}")
    case.set("classname", _text([f"limbsmith.diff.{report.target}"]))
    if failures := function.failures:
        first = failures[0]
        failure = SubElement(case, "failure", type=first.kind, message=_text([first.summary]))
        failure.text = _text([*failures, f"Repeat with: {report.command}"])
    elif not function.cases:
        SubElement(case, "skipped", message="No case was run.")
    lines = [f"{function.cases} cases", *(f"Warning: {x}" for x in function.warnings)]
    lines += [*function.notes, *(x.reproducer for x in failures if x.reproducer)]
    SubElement(case, "system-out").text = _text(lines)
    return case


def _is_stream(path: Path) -> bool:
    """A pipe or a device must be written in place: a rename would replace it."""
    return path.exists() and not path.is_file()


def _text(lines: Iterable[object]) -> str:
    """XML cannot hold most control characters or a lone surrogate, not even as references."""
    return printable("\n".join(map(str, lines)))
