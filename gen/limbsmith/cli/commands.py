"""The commands and their options. Each imports the generator late, so that --help is quick."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Option

from limbsmith.cli.output import progress_bar, say, say_json, tell
from limbsmith.emit.protocols import PROTOCOLS
from limbsmith.errors import INTERRUPTED, CheckError, InputError
from limbsmith.version import VERSION

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Json = Annotated[bool, Option("--json", help="Put one JSON document, and nothing else, on stdout.")]
Folder = Annotated[str, Argument(metavar="DIR", help="A folder that `limbsmith gen` wrote.")]
SpecFile = Annotated[str | None, Option(metavar="FILE", help="Your own primes and curves.")]
Cc = Annotated[str | None, Option("--cc", metavar="COMPILER", help="Your GCC or Clang.")]
Cflags = Annotated[
    str | None,
    Option("--cflags", metavar="FLAGS", help="Your flags, such as '-Os -flto'. No shell runs."),
]
Poly = Annotated[
    str | None,
    Option(metavar="EXPR", help="The modulus, such as 'x^233+x^74+1'. [default: a good one]"),
]
TargetsFile = Annotated[str | None, Option(metavar="FILE", help="Your own cores.")]


@app.callback(invoke_without_command=True)
def limbsmith(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
    json: Json = False,
) -> None:
    """Turn a prime into fast, constant-time field code for x86-64 and 32-bit ARM.

    \b
      limbsmith gen --prime '2^255 - 19' --name f25519 --target cortex-m4 -o f25519
      limbsmith check f25519

    Exit status: 0 done, 1 a check or a proof failed, 2 bad input, 3 a tool is missing, 4 a bug.
    """
    context.obj = json
    if version:
        if json:
            say_json({"ok": True, "version": VERSION})
        else:
            say(f"limbsmith {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        raise InputError(f"Give a command.\n\n{context.get_help()}")


@app.command()
def gen(
    context: typer.Context,
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    id: Annotated[
        str | None, Argument(metavar="ID", help="An id of `limbsmith list curves`, or of --spec.")
    ] = None,
    prime: Annotated[
        str | None,
        Option(metavar="EXPR", help="Any odd prime up to 8192 bits, such as '2^255-19'."),
    ] = None,
    field: Annotated[
        str | None, Option(metavar="2^M|3^M", help="A binary or ternary field, for M up to 4096.")
    ] = None,
    poly: Poly = None,
    family: Annotated[
        str | None,
        Option(
            metavar="F",
            help="Add a runtime: isogeny, sidh or csidh with --prime; eta2 or eta3 with --field.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="The prefix of symbols and files. [default: ID]"),
    ] = None,
    target: Annotated[
        str, Option(metavar="T", help="A core of `limbsmith list targets`.")
    ] = "x86-64",
    profile: Annotated[
        str, Option(metavar="fast|small", help="Save cycles, or save bytes.")
    ] = "fast",
    reduction: Annotated[
        str,
        Option(metavar="auto|montgomery|barrett|sparse", help="auto: the cheapest on this target."),
    ] = "auto",
    unroll: Annotated[
        str, Option(metavar="auto|full", help="full: straight-line kernels at any size.")
    ] = "auto",
    simd: Annotated[
        str | None,
        Option(
            metavar="none|horizontal|vertical",
            help="GF(2^M) and GF(3^M) in vectors. [default: horizontal on x86-64, else none]",
        ),
    ] = None,
    multiplication: Annotated[
        str | None,
        Option(metavar="auto|comb", help="For GF(2^M) and GF(3^M). comb is not constant time."),
    ] = None,
    feature: Annotated[
        list[str] | None,
        Option(metavar="vpclmulqdq", help="For GF(2^M): instructions beyond the target's."),
    ] = None,
    field_only: Annotated[bool, Option("--field-only", help="Of a curve, only its field.")] = False,
    only: Annotated[
        list[str] | None,
        Option(metavar="OP[,OP]", help="Only these functions and what they need: pairing,g1_mul."),
    ] = None,
    hardened: Annotated[
        bool, Option("--hardened", help="Add functions that resist faults and power analysis.")
    ] = False,
    protocols: Annotated[
        list[str] | None,
        Option(metavar="NAME[,NAME]", help=f"Add protocols: {', '.join(PROTOCOLS)}, or all."),
    ] = None,
    max_flash: Annotated[
        str | None, Option(metavar="BYTES", help="The fastest code within this flash, such as 13k.")
    ] = None,
    max_stack: Annotated[
        str | None, Option(metavar="BYTES", help="The fastest code within this stack.")
    ] = None,
    cc: Cc = None,
    cflags: Cflags = None,
    choices: Annotated[
        str | None,
        Option(metavar="KEY=X[,KEY=X]", help="What a budget chose earlier, in place of a search."),
    ] = None,
    reserve: Annotated[
        list[str] | None,
        Option(metavar="REG[,REG]", help="Registers that no kernel touches, such as r9 or rbp."),
    ] = None,
    execute_only: Annotated[
        bool, Option("--execute-only", help="No kernel loads from a code section.")
    ] = False,
    section: Annotated[
        str | None, Option(metavar="NAME", help="Put the code in this section, such as .ramfunc.")
    ] = None,
    spec: SpecFile = None,
    targets: TargetsFile = None,
    explain: Annotated[
        bool, Option("--explain", help="List every candidate with its score.")
    ] = False,
    force: Annotated[
        bool, Option("--force", help="Replace files that were edited, or are not limbsmith's.")
    ] = False,
    no_fuse: Annotated[
        bool, Option("--no-fuse", help="Keep all above Fp in C, over the kernels of Fp.")
    ] = False,
    no_prove: Annotated[
        bool, Option("--no-prove", help="Write the kernels without proving them.")
    ] = False,
    json: Json = False,
) -> None:
    """Generate field, pairing or isogeny code, and prove it. Only a budget needs a compiler."""
    from limbsmith import api
    from limbsmith.cli import views

    with progress_bar() as progress:
        result = api.generate(
            id,
            output=output,
            prime=prime,
            field=field,
            poly=poly,
            simd=simd,
            multiplication=multiplication,
            feature=feature and ",".join(feature),
            family=family,
            name=name,
            target=target,
            profile=profile,
            reduction=reduction,
            unroll=unroll,
            field_only=field_only,
            spec=spec,
            targets=targets,
            force=force,
            prove=not no_prove,
            fuse=not no_fuse,
            reserve=reserve and ",".join(reserve),
            execute_only=execute_only,
            section=section,
            only=only and ",".join(only),
            hardened=hardened,
            protocols=protocols and ",".join(protocols),
            max_flash=max_flash,
            max_stack=max_stack,
            choices=choices,
            cc=cc,
            cflags=cflags,
            progress=progress,
        )
    if json or context.obj:
        say_json(views.generated_data(result, explain))
    else:
        views.show_generated(result, target, explain)
    if result.manifest.caution:
        tell(f"Caution: {result.manifest.caution}")


@app.command()
def check(
    context: typer.Context,
    folder: Folder,
    cases: Annotated[int | None, Option(metavar="N", help="Cases for each kernel.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="Chooses the operands.")] = None,
    cc: Cc = None,
    cflags: Cflags = None,
    json: Json = False,
) -> None:
    """Build a folder, run it, and compare with Python integers."""
    from limbsmith import api
    from limbsmith.cli import views

    with progress_bar() as progress:
        report = api.check(folder, cases=cases, seed=seed, cc=cc, cflags=cflags, progress=progress)
    if json or context.obj:
        say_json(asdict(report))
    else:
        views.show_check(report)
    for failure in report.failures:
        tell(f"\n{failure}")
    if not report.ok:
        raise typer.Exit(CheckError.exit_status)


@app.command()
def prove(
    context: typer.Context,
    folder: Folder,
    prime: Annotated[
        str | None,
        Option(metavar="EXPR", help="The prime to hold it to. [default: the manifest's]"),
    ] = None,
    poly: Annotated[
        str | None,
        Option(metavar="F", help="The same for the modulus of GF(2^m) or GF(3^m)."),
    ] = None,
    json: Json = False,
) -> None:
    """Prove a folder's kernels, as its files now read, for all inputs. Needs no compiler."""
    from limbsmith import api
    from limbsmith.cli import views

    with progress_bar() as progress:
        report = api.prove(folder, prime=prime, poly=poly, progress=progress)
    if json or context.obj:
        say_json(asdict(report))
    else:
        views.show_proof(report, pinned=prime is not None or poly is not None)
    for failure in report.failures:
        tell(f"\n{failure}")
    if not report.ok:
        raise typer.Exit(CheckError.exit_status)


@app.command()
def bench(
    context: typer.Context,
    folder: Folder,
    only: Annotated[
        str | None,
        Option(metavar="NAME[,NAME]", help="Only these functions, such as pairing,g1_mul."),
    ] = None,
    static: Annotated[
        bool, Option("--static", help="Only flash and stack, which is quick: run nothing.")
    ] = False,
    cc: Cc = None,
    cflags: Cflags = None,
    json: Json = False,
) -> None:
    """Give the cost, flash and worst-case stack of each function."""
    from limbsmith import api
    from limbsmith.cli import cost_views, views
    from limbsmith.verify.reports import BenchReport

    run = api.costs if static else api.bench
    with progress_bar() as progress:
        report = run(folder, only=only, cc=cc, cflags=cflags, progress=progress)
    if json or context.obj:
        say_json({"ok": True, **asdict(report)})
    elif isinstance(report, BenchReport):
        views.show_bench(report)
    else:
        cost_views.show_static(report)


@app.command()
def diff(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        Argument(metavar="FILE...", help="C, assembly, objects, libraries; or generated folders."),
    ] = None,
    prime: Annotated[
        str | None, Option(metavar="EXPR", help="The prime, or an id of `limbsmith list curves`.")
    ] = None,
    field: Annotated[
        str | None, Option(metavar="2^M|3^M", help="A binary or ternary field, or its id.")
    ] = None,
    poly: Annotated[
        str | None, Option(metavar="F", help="Its modulus. [default: the one that gen finds]")
    ] = None,
    target: Annotated[
        str | None, Option(metavar="T", help="ARM runs in an emulator. [default: x86-64]")
    ] = None,
    op: Annotated[
        str | None, Option("--op", metavar="OP", help="Such as add, sub, neg, mul or sqr.")
    ] = None,
    symbol: Annotated[
        str | None, Option(metavar="F", help="void F(limb *r, const limb *a, const limb *b).")
    ] = None,
    form: Annotated[
        str | None, Option(metavar="plain|montgomery", help="How it is stored. [default: plain]")
    ] = None,
    word_bits: Annotated[
        str | None, Option(metavar="N", help="The size of a limb. [default: the target's word]")
    ] = None,
    limb_bits: Annotated[
        str | None, Option(metavar="N[,N]", help="The radix, such as 51 or 26,25.")
    ] = None,
    limbs: Annotated[
        str | None, Option(metavar="N", help="How many. [default: the fewest that hold p]")
    ] = None,
    below: Annotated[
        str | None, Option(metavar="EXPR", help="The bound of operands and results, such as 2p.")
    ] = None,
    bit_order: Annotated[
        str | None, Option(metavar="normal|reflected", help="Of a polynomial's limbs.")
    ] = None,
    planes: Annotated[
        str | None, Option(metavar="separate|alternate|packed", help="Of ternary digits.")
    ] = None,
    digits: Annotated[
        str | None, Option(metavar="C,C,C", help="The codes of 0, 1 and 2. [default: 0,1,2]")
    ] = None,
    alias: Annotated[
        str | None, Option(metavar="any|none|r=a,r=b", help="Permitted aliasing. [default: any]")
    ] = None,
    adapter: Annotated[
        str | None, Option(metavar="FILE", help="Describes any signature, and many functions.")
    ] = None,
    root: Annotated[
        str | None, Option(metavar="DIR", help="Where the adapter's sources are.")
    ] = None,
    time: Annotated[
        str | None, Option(metavar="90s|5m|2h", help="For all functions. [default: 5s for each]")
    ] = None,
    cases: Annotated[
        int | None, Option(metavar="N", help="For each function. It makes a run repeatable.")
    ] = None,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", help="Processes.")] = 1,
    seed: Annotated[int, Option(metavar="S", help="Chooses the operands.")] = 1,
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Take stream I of N, counted from 1.")
    ] = None,
    constant_time: Annotated[
        bool, Option("--constant-time", help="Fail if a branch or an address follows the data.")
    ] = False,
    cc: Cc = None,
    cflags: Cflags = None,
    targets: TargetsFile = None,
    keep: Annotated[
        str | None,
        Option(
            metavar="DIR", help="For failing inputs and reproducers. [default: .limbsmith-diff]"
        ),
    ] = None,
    no_keep: Annotated[bool, Option("--no-keep", help="Neither read nor write those.")] = False,
    junit: Annotated[str | None, Option(metavar="FILE", help="Write a JUnit report.")] = None,
    json: Json = False,
) -> None:
    """Test anyone's field code against Python integers, on inputs that find lost carries.

    \b
      limbsmith diff mul.S --prime p256 --target m4 --op mul --symbol mul --form montgomery
      limbsmith diff gf.c --field 2^163 --poly 163,7,6,3,0 --op mul --symbol gf_mul
      limbsmith diff --adapter mine.yaml --time 5m --jobs 8
      limbsmith diff DIR [DIR2]

    Code for this machine runs with your own rights: there is no sandbox.
    """
    from limbsmith import api
    from limbsmith.cli.diff_views import show_diff
    from limbsmith.diff.plan import DEFAULT_KEEP

    if no_keep and keep is not None:
        raise InputError("Give --keep or --no-keep, not both.")
    with progress_bar(sparse=True) as progress:
        report = api.diff_code(
            *paths or (),
            adapter=adapter,
            root=root,
            prime=prime,
            target=target,
            targets=targets,
            op=op,
            symbol=symbol,
            form=form,
            word_bits=word_bits,
            limb_bits=limb_bits,
            limbs=limbs,
            below=below,
            alias=alias,
            field=field,
            poly=poly,
            bit_order=bit_order,
            planes=planes,
            digits=digits,
            cc=cc,
            cflags=cflags,
            time=time,
            cases=cases,
            jobs=jobs,
            seed=seed,
            shard=shard,
            constant_time=constant_time,
            keep=None if no_keep else DEFAULT_KEEP if keep is None else keep,
            junit=junit,
            progress=progress,
        )
    show_diff(report, json or context.obj)
    if not report.ok:
        raise typer.Exit(INTERRUPTED if report.interrupted else CheckError.exit_status)


@app.command()
def status(
    context: typer.Context,
    folder: Folder,
    quick: Annotated[
        bool, Option("--quick", help="Only compare hashes: find no outdated files.")
    ] = False,
    json: Json = False,
) -> None:
    """List a folder's edited, missing, foreign and outdated files. Exit with 1 if it has any."""
    from limbsmith import api
    from limbsmith.cli.upkeep_views import show_status

    with progress_bar() as progress:
        report = api.status(folder, quick=quick, progress=progress)
    if json or context.obj:
        say_json(asdict(report))
    else:
        show_status(report, folder)
    if not report.ok:
        raise typer.Exit(CheckError.exit_status)


@app.command()
def update(
    context: typer.Context,
    folder: Folder,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Say what would change, and write nothing.")
    ] = False,
    keep_edits: Annotated[
        bool, Option("--keep-edits", help="Leave an edited file, unless limbsmith changed it too.")
    ] = False,
    backup: Annotated[
        bool, Option("--backup", help="Replace an edited file, and keep it as FILE.orig.")
    ] = False,
    force: Annotated[
        bool, Option("--force", help="Discard edits, or go back from a newer release.")
    ] = False,
    json: Json = False,
) -> None:
    """Generate a folder again from its manifest. Stops if an edit would be lost."""
    from limbsmith import api
    from limbsmith.cli.upkeep_views import show_update

    with progress_bar() as progress:
        report = api.update(
            folder,
            dry_run=dry_run,
            keep_edits=keep_edits,
            backup=backup,
            force=force,
            progress=progress,
        )
    if json or context.obj:
        say_json({"ok": True, **asdict(report)})
    else:
        show_update(report, folder)


@app.command()
def curve(
    context: typer.Context,
    id: Annotated[
        str | None, Argument(metavar="ID", help="An id of `limbsmith list curves`, or of --spec.")
    ] = None,
    family: Annotated[
        str | None,
        Option(metavar="F", help="bn, bls12, sidh, csidh, isogeny, eta2, eta3, binary or ternary."),
    ] = None,
    u: Annotated[
        str | None, Option("--u", metavar="EXPR", help="The parameter, such as '2^110+2^36+1'.")
    ] = None,
    prime: Annotated[
        str | None, Option(metavar="EXPR", help="For isogenies: p, such as '2^216*3^137-1'.")
    ] = None,
    bits: Annotated[int | None, Option(metavar="N", help="Search for a p of N bits.")] = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="The entry's id.")] = None,
    b: Annotated[str | None, Option("--b", metavar="EXPR", help="y^2 = x^3 + b.")] = None,
    beta: Annotated[str | None, Option(metavar="EXPR", help="Fp2 = Fp[i] / (i^2 - beta).")] = None,
    xi: Annotated[
        str | None, Option(metavar="C0,C1", help="Fp6 = Fp2[v] / (v^3 - (C0 + C1 i)).")
    ] = None,
    twist: Annotated[
        str | None, Option(metavar="D|M", help="D: the twist has b / xi. M: it has b xi.")
    ] = None,
    ea: Annotated[str | None, Option(metavar="N", help="sidh: side a has degree 2^N.")] = None,
    eb: Annotated[str | None, Option(metavar="N", help="sidh: side b has degree 3^N.")] = None,
    ells: Annotated[
        str | None, Option(metavar="3,5,7", help="csidh: the small odd primes of p + 1.")
    ] = None,
    m: Annotated[
        str | None, Option("--m", metavar="M", help="The degree of GF(2^M) or GF(3^M).")
    ] = None,
    poly: Poly = None,
    spec: SpecFile = None,
    json: Json = False,
) -> None:
    """Print a curve, or a binary or ternary field, as a spec file, every key derived or checked.

    \b
      limbsmith curve --family bn --bits 446 --name mine > mine.yaml
      limbsmith curve --family sidh --prime '2^110 * 3^67 - 1' --name mine > mine.yaml
      limbsmith curve --family eta3 --m 97 --name mine > mine.yaml
      limbsmith gen mine --spec mine.yaml -o mine
    """
    from limbsmith import api
    from limbsmith.spec.curve_text import spec_data

    with progress_bar(or_lines=True) as progress:
        result = api.derive_curve(
            id,
            family=family,
            u=u,
            bits=bits,
            name=name,
            b=b,
            beta=beta,
            xi=xi,
            twist=twist,
            prime=prime,
            ea=ea,
            eb=eb,
            ells=ells,
            m=m,
            poly=poly,
            spec=spec,
            progress=progress,
        )
    if json or context.obj:
        say_json({"ok": True, **spec_data(result)})
    else:
        say(api.spec_text(result).rstrip("\n"))
    if result.caution:
        tell(f"Caution: {result.caution}")


@app.command("list")
def list_(
    context: typer.Context,
    what: Annotated[
        str | None, Argument(metavar="curves|targets", help="Both, if left out.")
    ] = None,
    spec: SpecFile = None,
    targets: TargetsFile = None,
    json: Json = False,
) -> None:
    """List the primes, curves and targets."""
    from limbsmith import api
    from limbsmith.cli import views
    from limbsmith.emit.options import one_of

    wanted = None if what is None else one_of("list", what, ("curves", "targets"))
    curves = api.list_curves(spec) if wanted != "targets" else []
    cores = api.list_targets(targets) if wanted != "curves" else []
    if json or context.obj:
        lists = {"curves": views.curves_data(curves), "targets": views.targets_data(cores)}
        say_json({"ok": True, **{key: rows for key, rows in lists.items() if rows}})
        return
    if curves:
        views.show_curves(curves)
    if curves and cores:
        say()
    if cores:
        views.show_targets(cores)
