"""The report of `diff`, as text for a reader and as data for --json."""

from collections.abc import Iterator
from dataclasses import asdict

from limbsmith.cli.output import say, say_json, say_table, tell
from limbsmith.diff.findings import Unseen
from limbsmith.diff.reporting.report import DiffReport, FunctionReport

_MOST_UNSEEN = 10  # for each function; the JSON has them all


def show_diff(report: DiffReport, as_json: bool) -> None:
    if as_json:
        whole = {"ok": report.ok, **asdict(report)}
        lists = {"failures": report.failures, "warnings": report.warnings}
        say_json(whole | {key: list(map(asdict, problems)) for key, problems in lists.items()})
    else:
        _show_functions(report)
    for warning in report.warnings:
        tell(f"Warning: {warning}\n")
    for failure in report.failures:
        tell(f"{failure}\n")
    if not as_json:
        _show_verdict(report)


def _show_functions(report: DiffReport) -> None:
    say(f"For {report.target}, built by {report.compiler}, run {report.ran}.")
    say()
    headings = ("function", "op", "cases", "a second", "traced", "both ways", "result")
    say_table(headings, map(_row, report.functions), numeric=range(2, 6))
    for function in report.functions:
        if lines := [
            *_unseen_lines(function),
            *(f"{function.symbol}: {x}" for x in function.notes),
        ]:
            say("\n" + "\n".join(lines))
    say()
    if report.notes:
        say("\n".join(report.notes) + "\n")


def _show_verdict(report: DiffReport) -> None:
    failures, warnings = len(report.failures), len(report.warnings)
    counts = [_counted(failures, "failure")] * bool(failures)
    counts += [_counted(warnings, "warning")] * bool(warnings)
    counts += [_counted(len(report.functions), "function")]
    counts += [f"{_counted(report.cases, 'case')} in {report.seconds:.1f} s", f"seed {report.seed}"]
    verdict = "FAILED" if failures else "Interrupted" if report.interrupted else "Passed"
    say(f"{verdict}: {', '.join(counts)}.")
    say(f"Repeat with: {report.command}")


def _row(function: FunctionReport) -> tuple[object, ...]:
    covered = function.coverage
    both_ways = covered and f"{covered.sites - len(covered.unseen):,} of {covered.sites:,}"
    result = "FAILED" if function.failures else "ok" if function.cases else "not run"
    result += f", {_counted(len(function.warnings), 'warning')}" * bool(function.warnings)
    speed = function.cases_per_second
    return function.symbol, function.op, function.cases, speed, function.traced, both_ways, result


def _unseen_lines(function: FunctionReport) -> Iterator[str]:
    """A failure ends the search early, so what it left unseen says little."""
    if function.failures or not function.coverage or not (unseen := function.coverage.unseen):
        return
    yield f"{function.symbol}: never seen both ways:"
    yield from (f"  {_unseen_text(x)}" for x in unseen[:_MOST_UNSEEN])
    if len(unseen) > _MOST_UNSEEN:
        yield f"  and {len(unseen) - _MOST_UNSEEN:,} more, which --json lists"


def _unseen_text(site: Unseen) -> str:
    if site.always is None:
        return f"never run: {site.place}"
    values = ("0", "1") if site.what == "carry" else ("false", "true")
    return f"{site.what} always {values[site.always]}: {site.place}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
