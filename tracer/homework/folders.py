"""Writing into a folder again, without losing what the instructor has changed there."""

from itertools import count
from pathlib import Path

from tracer.errors import TracerError
from tracer.files import write_whole
from tracer.lab import digest, read_record, write_record

RECORD = ".written.json"  # What each file held when we wrote it.


class Folder:
    """A file that is not as we left it is copied to earlier/ before it is replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written = read_record(path / RECORD)
        self.set_aside: list[tuple[Path, Path]] = []

    def __enter__(self) -> "Folder":
        return self

    def __exit__(self, *_: object) -> None:
        if self.written:
            write_record(self.path / RECORD, self.written)

    def write(self, name: str, content: bytes) -> Path:
        path, new = self.path / name, digest(content)
        present = digest(_read(path)) if path.is_file() else None
        if present not in (None, new, self.written.get(name)):
            self._keep(path)
        if present != new:
            write(path, content)
        self.written[name] = new
        return path

    def retire(self, name: str) -> None:
        """Move a file that is out of date to earlier/."""
        if (path := self.path / name).is_file():
            self._keep(path)
            try:
                path.unlink()
            except OSError as error:
                raise TracerError(f"Cannot move {path}: {error.strerror}. Close it.") from error
        self.written.pop(name, None)

    def _keep(self, path: Path) -> None:
        copies = (self.path / "earlier" / f"{path.stem}_{n}{path.suffix}" for n in count(1))
        copy = next(each for each in copies if not each.exists())
        self.set_aside.append((path, write(copy, _read(path))))


def write(path: Path, content: bytes) -> Path:
    """Whole, and into a new folder if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TracerError(
            f"Cannot make the folder {path.parent}: {error.strerror}. Choose another place."
        ) from error
    return write_whole(path, [content])


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise TracerError(f"Cannot read {path}: {error.strerror}. Close it.") from error
