"""The reports of `check`, `prove` and `bench`."""

from __future__ import annotations

from dataclasses import astuple
from typing import TYPE_CHECKING

from limbsmith.cli.output import say, say_table
from limbsmith.cli.views.costs import show_costs
from limbsmith.cli.views.curves import show_prime
from limbsmith.verify.proving.report import ProofReport

if TYPE_CHECKING:
    from limbsmith.verify.reports import BenchReport, BenchRow, CheckReport


def show_check(report: CheckReport) -> None:
    built = f"built by {report.compiler}, run {report.ran}" if report.compiler else "not built"
    say(f"{report.name} for {report.target}, {built}.")
    if report.operations:
        branches = any(x.branch_traces for x in report.operations)
        headings = ("operation", "cases", "traces", *["branches"] * branches)
        headings += ("stack seen", "result")
        rows = (
            (
                f"{report.name}_{x.name}",
                x.cases,
                x.traces,
                *[x.branch_traces] * branches,
                x.stack_bytes,
                "ok" if x.ok else "FAILED",
            )
            for x in report.operations
        )
        say()
        say_table(headings, rows, numeric=range(1, len(headings) - 1))
        if any(x.stack_bytes for x in report.operations):
            say(
                "The stack seen is that of the traced cases. `bench --static` gives the worst case."
            )
        say()
    for note in report.notes:
        say(note)
    if report.ok:
        cases = sum(operation.cases for operation in report.operations)
        say(f"Passed: {len(report.operations)} operations, {cases:,} cases, seed {report.seed}.")
    else:
        count = len(report.failures)
        say(f"FAILED: {count} failure{'s' * (count != 1)}, seed {report.seed}.")


def _show_proof_field(report: ProofReport, pinned: bool) -> None:
    if report.poly:
        say(f"{report.name}: GF({int(report.p, 16)})[x] modulo f = {report.poly}")
        if not pinned:
            say("That polynomial is the manifest's. Compare it with yours, or pin it with --poly.")
        say(f"Target {report.target}.")
        return
    show_prime(report.name, int(report.p, 16))
    if not pinned:
        say("That prime is the manifest's. Compare it with yours, or pin it with --prime.")
    factor = report.montgomery_factor
    form = f"Montgomery form, R = 2^{int(factor, 16).bit_length() - 1}" if factor else "plain form"
    say(f"Target {report.target}; {form}, as the header says.")
    if report.r:
        say(f"The scalar field is held to the curve's order = {report.r}.")


def show_proof(report: ProofReport, pinned: bool) -> None:
    _show_proof_field(report, pinned)
    shown = "proved" if report.values_proved else "structure only"
    verdicts = {False: shown, True: "program proved"}
    if report.routines:
        rows = (
            (
                f"{report.name}_{x.name}",
                x.instructions,
                "in its callers"
                if x.in_place
                else verdicts[x.is_program]
                if x.ok
                else "NOT PROVED",
                x.contract,
            )
            for x in report.routines
        )
        say()
        say_table(("routine", "instructions", "result", "contract"), rows, numeric=(1,))
    say()
    if report.not_compared:
        say(f"NOT COMPARED: {', '.join(report.not_compared)}")
        say("  By the manifest's hashes, other templates wrote these. Only the tables, types and")
        say("  numbers that today's also define were checked, and not what macros make of them.")
        say("  `limbsmith update` renews the folder, and then they can be compared whole.")
    if report.ok and not report.values_proved:
        say(f"Shown for {len(report.routines)} routines: no branches, fixed addresses, the ABI.")
        say("Their results are NOT PROVED: like the C, they are only tested, by `limbsmith check`.")
    elif report.ok:
        say(f"Proved: {len(report.routines)} routines, for all inputs. The C is only tested.")
        if programs := sum(x.is_program for x in report.routines):
            say(
                f"Of those, {programs} are programs, and their instructions are the driver's steps."
            )
            say("The driver is NOT PROVED: it is held to its template, and tested by `check`.")
    else:
        count = len(report.failures)
        say(f"NOT PROVED: {count} gap{'s' * (count != 1)}. `limbsmith check` may show an input.")


def show_bench(report: BenchReport) -> None:
    def label(row: BenchRow) -> str:
        return f"{report.name}_{row.name}" + (f" of degree {row.degree}" if row.degree else "")

    say(f"{report.name} for {report.target}, built by {report.compiler}.")
    say(f"Costs are {'measured' if report.measured else 'modelled'}. {report.method}")
    counted = report.unit != "instructions" and any(x.instructions for x in report.operations)
    shared = any(x.elements for x in report.operations)
    headings = ["operation", report.unit, *["elements", "for each"] * shared]
    assisted = any(x.unit_cycles for x in report.operations)
    headings += [*["instructions"] * counted, *["unit busy"] * assisted, "flash", "stack"]
    rows = (
        (
            label(x),
            x.cost,
            *[x.elements, x.cost_each] * shared,
            *[x.instructions] * counted,
            *[f"{(x.unit_cycles or 0) / (x.cost or 1):.1%}"] * assisted,
            x.code_bytes,
            x.stack_bytes,
        )
        for x in report.operations
    )
    say()
    say_table(headings, rows, numeric=range(1, len(headings)))
    if counts := [(label(x), *astuple(x.counts)) for x in report.operations if x.counts]:
        say()
        say("Operations in Fp. Squares are among the products; an inversion counts only as itself.")
        headings = ["operation", "products", "squares", "reductions", "additions", "inversions"]
        say_table(headings, counts, numeric=range(1, len(headings)))
    if report.pairings:
        say()
        methods = ((x.method, x.cost, " + ".join(x.operations)) for x in report.pairings)
        say_table(("method", f"{report.unit} a pairing", "from"), methods, numeric=(1,))
    if report.costs:
        show_costs(report.costs, shown={x.name for x in report.operations})
    for note in report.notes:
        say(note)
