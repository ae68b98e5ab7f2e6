"""--only: which functions a user named."""

from collections.abc import Collection, Iterable

from limbsmith.emit.manifest import Manifest
from limbsmith.errors import InputError
from limbsmith.spec.wording import either, nearest, shown


def resolved_names(names: Iterable[str], known: Collection[str], manifest: Manifest) -> list[str]:
    """Return the names without the folder's prefix. Raises InputError for one that is unknown."""
    resolved = [x if x in known else x.removeprefix(f"{manifest.name}_") for x in names]
    for name in resolved or [""]:
        if name not in known:
            close = nearest(name, known)
            advice = f"Try {either(close)}." if close else f"{manifest.name}.h declares them all."
            raise InputError(f"{manifest.name} has no function '{shown(name)}'.\n  {advice}")
    return resolved
