"""What `gen` made, and why."""

import shlex
from collections.abc import Iterator
from dataclasses import asdict

from limbsmith.api import Generated, list_curves
from limbsmith.cli.output import say, say_table
from limbsmith.cli.views.costs import fit_data, show_fit
from limbsmith.cli.views.curves import show_prime
from limbsmith.contest.kernel_set import Winner
from limbsmith.emit.build_flags import limit_notes
from limbsmith.emit.manifest import Manifest, manifest_to_data
from limbsmith.emit.prose.gf import why_only_tested
from limbsmith.emit.prose.introduction import structure_description
from limbsmith.emit.selection import selection_text
from limbsmith.spec.curve import Curve
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text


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


def _named_kernels(result: Generated, explain: bool) -> Iterator[tuple[str, Winner]]:
    """Over GF(2^m) and GF(3^m), most of the choices are made in the private routines."""
    with_helpers = explain and result.manifest.gf is not None
    for kernels in result.kernel_sets:
        for kernel in (*kernels.public, *kernels.helpers * with_helpers):
            yield kernels.field.own(kernel.contract.name), kernel


def _show_namesake(curve: Curve) -> None:
    """Fields of one size are isomorphic, but their bytes do not mix."""
    same_size = [x for x in list_curves() if (x.p, x.m) == (curve.p, curve.m)]
    if same_size and (other := same_size[0]).terms and other.terms != curve.terms:
        say(f"That is not the polynomial of {other.id}, which is {polynomial_text(other.terms)}.")


def show_generated(result: Generated, asked_target: str, explain: bool) -> None:
    _show_subject(result.manifest)
    _show_choices(result, asked_target)
    _show_kernels(result, explain)
    if result.fit:
        show_fit(result.fit)
    say()
    if selection := selection_text(result.manifest):
        say(selection)
    say(_proof_text(result))
    _show_files(result)


def _show_subject(manifest: Manifest) -> None:
    p, terms = manifest.curve.p, manifest.curve.terms
    if terms:
        say(f"{manifest.name}: {field_text(p, terms[0][0])} modulo {polynomial_text(terms)}")
        _show_namesake(manifest.curve)
    else:
        show_prime(manifest.name, p)
    for line in structure_description(manifest):
        say(line)
    if (manifest.structure or manifest.gf) and manifest.curve.note:
        say(f"{manifest.curve.id}: {manifest.curve.note}")
    if manifest.security:
        say(f"Security: {manifest.security}")


def _show_choices(result: Generated, asked_target: str) -> None:
    manifest, target = result.manifest, result.manifest.target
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


def _show_kernels(result: Generated, explain: bool) -> None:
    manifest, target = result.manifest, result.manifest.target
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


def _proof_text(result: Generated) -> str:
    count = sum(len(x.kernels) for x in result.kernel_sets)
    programs = sum(len(x.programs) for x in result.kernel_sets)
    if programs and result.manifest.met_the_prover:
        return (
            f"Proved for all inputs: the core's kernels ({count}), and the programs of those that"
            f" use the unit ({programs}). The driver that runs the programs is only tested."
        )
    if not count + programs:
        return "The folder has no kernels, so there is nothing to prove."
    if not result.manifest.met_the_prover:
        return f"The kernels are not proved: {why_only_tested(result.manifest)}."
    subject = "The kernel is" if count == 1 else f"All {count} kernels are"
    return f"{subject} proved for all inputs."


def _show_files(result: Generated) -> None:
    if result.removed:
        say(f"Removed earlier output: {', '.join(result.removed)}")
    total = len(result.manifest.files) + 1
    if not result.written:
        say(f"{result.folder} was up to date.")
    else:
        part = "" if len(result.written) == total else f"{len(result.written)} of "
        say(f"Wrote {part}{total} files to {result.folder}")  # a full stop would make . into ..
    say(f"Check it with: limbsmith check {shlex.quote(str(result.folder))}")
