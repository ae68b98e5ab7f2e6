"""`status` and `update`: a vendored folder against what its manifest would give today."""

from limbsmith.api.generation import prove_rendered
from limbsmith.api.paths import PathLike, as_path
from limbsmith.emit.folder import build_folder
from limbsmith.emit.manifest import read_manifest
from limbsmith.emit.upkeep.status import StatusReport, folder_status
from limbsmith.emit.upkeep.stored_request import stored_request
from limbsmith.emit.upkeep.update import UpdateReport, refuse_downgrade, update_folder
from limbsmith.progress import Progress


def status(
    folder: PathLike, *, quick: bool = False, progress: Progress | None = None
) -> StatusReport:
    """Find the folder's edited, missing, foreign and, unless `quick`, outdated files.

    Having some is not an exception: the report lists them, and its `ok` is false.
    """
    path = as_path(folder, "folder")
    manifest = read_manifest(path)
    fresh = None if quick else build_folder(stored_request(manifest), progress).files
    return folder_status(path, manifest, fresh)


def update(
    folder: PathLike,
    *,
    dry_run: bool = False,
    keep_edits: bool = False,
    backup: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> UpdateReport:
    """Generate the folder again from its manifest. Raises InputError if an edit would be lost.

    Each argument is the option of `limbsmith update` with the same name.
    """
    path = as_path(folder, "folder")
    manifest = read_manifest(path)
    if not force:
        refuse_downgrade(path, manifest)
    rendered = build_folder(stored_request(manifest), progress)
    return update_folder(
        path,
        manifest,
        rendered.files,
        lambda: prove_rendered(rendered, True, progress),
        dry_run=dry_run,
        keep_edits=keep_edits,
        backup=backup,
        force=force,
    )
