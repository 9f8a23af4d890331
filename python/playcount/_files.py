"""Replacing a file wholly or not at all."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path


def replace_file(path: str, content: bytes) -> None:
    """A link is followed and a file keeps its permissions. A pipe or a device is added to."""
    try:
        _write(path, content)
    except OSError as error:
        # The user knows the file by this name, and not by that of the temporary one.
        raise OSError(error.errno, error.strerror, path) from None


def _write(path: str, content: bytes) -> None:
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    # `/dev/stdout` may lead to a file that the shell has opened, and that holds other output too.
    descriptor = _standard_descriptor(old) if old else None
    is_special = old is not None and not stat.S_ISREG(old.st_mode)
    if descriptor or is_special or path.startswith("/dev/fd/") or path.endswith(os.sep):
        with open(os.dup(descriptor) if descriptor else path, "ab") as stream:
            stream.write(content)
        return
    target = Path(os.path.realpath(path))
    # Not by `tempfile`, which would give a new file private permissions.
    temporary = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            if old:
                temporary.chmod(stat.S_IMODE(old.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _standard_descriptor(file: os.stat_result) -> int | None:
    """1 or 2, if `file` is the standard output or the standard error."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(file, os.fstat(descriptor)):
                return descriptor
    return None
