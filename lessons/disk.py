"""Reading a file of bounded size, and writing one whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def read_limited(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        data = b"" if path.stat().st_size > limit else file.read(limit + 1)
    if max(len(data), path.stat().st_size) > limit:
        raise ValueError(f"cannot open {path.name}: it is over the limit of {limit >> 20} MB")
    return data


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place only once it is whole and on disk."""
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path.name}: there is no folder {path.parent}")
    if path.is_dir():
        raise ValueError(f"cannot write {path}: it is a folder")
    try:
        drafts = tempfile.TemporaryDirectory(prefix=".draft-", dir=path.parent)
    except OSError:
        raise ValueError(f"cannot write {path.name}: {path.parent} takes no new files") from None
    with drafts as folder:
        draft = Path(folder, path.name)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file)
        draft.replace(path)
