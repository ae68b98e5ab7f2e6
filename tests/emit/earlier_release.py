"""Folders as another release would have left them."""

import hashlib
import json

from folder_files import contents


def adopt(folder, *names, **keys):
    """Make the manifest vouch for these files as they now are, and seal it."""
    data = json.loads((folder / "manifest.json").read_text()) | keys
    del data["manifest_sha256"]
    for name in names:
        data["files"].pop(name, None)
        if (folder / name).exists():
            data["files"][name] = hashlib.sha256((folder / name).read_bytes()).hexdigest()
    seal = hashlib.sha256(json.dumps(data).encode()).hexdigest()
    (folder / "manifest.json").write_text(json.dumps(data | {"manifest_sha256": seal}))


def as_version(folder, version):
    current = json.loads((folder / "manifest.json").read_text())["version"]
    files = contents(folder)
    del files["manifest.json"]
    for name, content in files.items():
        text = content.decode().replace(f"limbsmith {current}", f"limbsmith {version}")
        (folder / name).write_text(text)
    adopt(folder, *files, version=version)
