"""Each command's result, as text for a reader and as data for --json."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple
from typing import TYPE_CHECKING

from limbsmith.api import Generated, list_curves
from limbsmith.build import Kernel
from limbsmith.cli.cost_views import fit_data, show_costs, show_fit
from limbsmith.cli.output import say, say_table
from limbsmith.emit.build_flags import limit_notes
from limbsmith.emit.gf_text import why_only_tested
from limbsmith.emit.introduction import structure_description
from limbsmith.emit.manifest import manifest_to_data
from limbsmith.emit.selection import selection_text
from limbsmith.spec.curves import Curve, curve_to_data
from limbsmith.spec.gf_text import field_text, polynomial_text
from limbsmith.spec.numbers import describe_prime
from limbsmith.spec.target import Target
from limbsmith.spec.targets import target_to_data
from limbsmith.verify.proving.report import ProofReport

if TYPE_CHECKING:
    from limbsmith.verify.reports import BenchReport, BenchRow, CheckReport

_WIDEST_PRIME = 36  # in a listing


def generated_data(result: Generated, explain: bool) -> dict[str, object]:
    data = {
        "ok": True,
        "folder": str(result.folder),
        **manifest_to_data(result.manifest),
        "reasons": result.kernels.reasons,
        **({"scalar_reasons": result.scalar_kernels.reasons} if result.scalar_kernels else {}),
        **({"lanes_reasons": result.lanes_kernels.reasons} if result.lanes_kernels else {}),
        **({"fit": fit_data(result.fit)} if result.fit else {}),
        "written": result.written,
        "removed": result.removed,
    }
    if explain:
        data["candidates"] = {
            name: [asdict(score) for score in kernel.candidates]
            for name, kernel in _named_kernels(result, explain)
        }
    return data


def _named_kernels(result: Generated, explain: bool) -> Iterator[tuple[str, Kernel]]:
    """Over GF(2^m) and GF(3^m), most of the choices are made in the private routines."""
    with_helpers = explain and result.manifest.gf is not None
    for kernels in result.kernel_sets:
        for kernel in (*kernels.kernels, *kernels.helpers * with_helpers):
            yield kernels.field.own(kernel.contract.name), kernel


def _show_prime(name: str, p: int) -> None:
    say(f"{name}: p = {describe_prime(p)} ({p.bit_length()} bits)")
    if describe_prime(p) != hex(p):
        say(f"{' ' * len(name)}    = {p:#x}")


def _show_namesake(curve: Curve) -> None:
    """Fields of one size are isomorphic, but their bytes do not mix."""
    same_size = [x for x in list_curves() if (x.p, x.m) == (curve.p, curve.m)]
    if same_size and (other := same_size[0]).terms and other.terms != curve.terms:
        say(f"That is not the polynomial of {other.id}, which is {polynomial_text(other.terms)}.")


def show_generated(result: Generated, asked_target: str, explain: bool) -> None:
    manifest = result.manifest
    p, terms, target = manifest.curve.p, manifest.curve.terms, manifest.target
    if terms:
        say(f"{manifest.name}: {field_text(p, terms[0][0])} modulo {polynomial_text(terms)}")
        _show_namesake(manifest.curve)
    else:
        _show_prime(manifest.name, p)
    for line in structure_description(manifest):
        say(line)
    if (manifest.structure or manifest.gf) and manifest.curve.note:
        say(f"{manifest.curve.id}: {manifest.curve.note}")
    if manifest.security:
        say(f"Security: {manifest.security}")
    alias = "" if asked_target.lower() == target.id.lower() else f" (chosen by {asked_target})"
    say(f"Target {target.id}{alias}: {target.description}. Profile {manifest.profile}.")
    for note in limit_notes(target):
        say(note)
    if manifest.lacks_its_eta:
        say(f"The folder holds the field of {manifest.curve.id}, without the curve.")
    elif manifest.curve.family != "prime" and not (manifest.structure or manifest.gf):
        rest = "curve" if manifest.curve.r else "isogenies"
        say(f"The folder holds the prime field of {manifest.curve.id}, without the {rest}.")
    lanes_reasons = result.lanes_kernels.reasons if result.lanes_kernels else ()
    for reason in dict.fromkeys((*result.kernels.reasons, *lanes_reasons)):
        say(reason)
    if result.scalar_kernels:
        say(f"Scalar field: {' '.join(result.scalar_kernels.reasons)}")

    rows = []
    for name, kernel in _named_kernels(result, explain):
        for place, score in enumerate(kernel.candidates if explain else [kernel.score]):
            label = "  or" if place else f"{manifest.name}_{name}"
            rows.append((label, score.cost, score.code_bytes, score.stack_bytes, score.method))
    unit = target.timing.unit
    say()
    say_table(("kernel", unit, "bytes", "stack", "method"), rows, numeric=(1, 2, 3))
    source = target.gf_cost_source if manifest.gf else target.timing.source
    say(f"The {unit} are modelled, not measured: {source}.")

    if result.fit:
        show_fit(result.fit)

    say()
    if selection := selection_text(manifest):
        say(selection)
    if not (count := sum(len(x.kernels) for x in result.kernel_sets)):
        say("The folder has no kernels, so there is nothing to prove.")
    elif manifest.proved:
        subject = "The kernel is" if count == 1 else f"All {count} kernels are"
        say(f"{subject} proved for all inputs.")
    else:
        say(f"The kernels are not proved: {why_only_tested(manifest)}.")
    if result.removed:
        say(f"Removed earlier output: {', '.join(result.removed)}")
    total = len(manifest.files) + 1
    if not result.written:
        say(f"{result.folder} was up to date.")
    else:
        part = "" if len(result.written) == total else f"{len(result.written)} of "
        say(f"Wrote {part}{total} files to {result.folder}")  # a full stop would make . into ..
    say(f"Check it with: limbsmith check {shlex.quote(str(result.folder))}")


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
    _show_prime(report.name, int(report.p, 16))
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
    if report.routines:
        rows = (
            (
                f"{report.name}_{x.name}",
                x.instructions,
                "in its callers" if x.in_place else shown if x.ok else "NOT PROVED",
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
    headings += [*["instructions"] * counted, "flash", "stack"]
    rows = (
        (
            label(x),
            x.cost,
            *[x.elements, x.cost_each] * shared,
            *[x.instructions] * counted,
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


def curves_data(curves: Sequence[Curve]) -> list[dict[str, object]]:
    return [{"id": c.id, "bits": _bits(c), "p": hex(c.p), **curve_to_data(c)} for c in curves]


def _bits(curve: Curve) -> int:
    """Of the largest element, counted as a number."""
    largest: int = curve.p ** (curve.m or 1) - 1
    return largest.bit_length()


def show_curves(curves: Sequence[Curve]) -> None:
    def prime(curve: Curve) -> str:
        text = field_text(curve.p, curve.m) if curve.m else describe_prime(curve.p)
        return text if len(text) <= _WIDEST_PRIME else f"{curve.p:#x}"[:18] + "..."

    def remarks(curve: Curve) -> str:
        modulus = f"Modulo {polynomial_text(curve.terms)}" if curve.terms else ""
        security = curve.security and f"Security: {curve.security.rstrip('.')}"
        return ". ".join(filter(None, [modulus, curve.note.rstrip("."), security, curve.caution]))

    rows = ((c.id, c.family, str(_bits(c)), prime(c), remarks(c)) for c in curves)
    say_table(("id", "family", "bits", "p", "note"), rows, numeric=(2,))


def targets_data(targets: Sequence[Target]) -> list[dict[str, object]]:
    return [target_to_data(target) for target in targets]


def show_targets(targets: Sequence[Target]) -> None:
    rows = ((t.id, t.word_bits, ", ".join(t.aliases) or None, t.description) for t in targets)
    say_table(("target", "limb", "also accepted", "description"), rows, numeric=(1,))
