"""The commands `status` and `update`."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Option

from limbsmith.cli.commands.options import Folder, Json
from limbsmith.cli.output import progress_bar, say_json
from limbsmith.errors import CheckError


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
    from limbsmith.cli.views.upkeep import show_status

    with progress_bar() as progress:
        report = api.status(folder, quick=quick, progress=progress)
    if json or context.obj:
        say_json(asdict(report))
    else:
        show_status(report, folder)
    if not report.ok:
        raise typer.Exit(CheckError.exit_status)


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
    from limbsmith.cli.views.upkeep import show_update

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
