"""A configuration file that is another program's, and stays as it was but for the edit."""

import codecs
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from doxa.core import limits
from doxa.core.errors import bad_input, conflict, unavailable

FILE_BYTES = 4 * 1024 * 1024


class ConfigFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._before = self._stored = self._read()
        self._mark = codecs.BOM_UTF8 if (self._before or b"").startswith(codecs.BOM_UTF8) else b""
        try:
            self.text = (self._before or b"").decode("utf-8-sig")
        except UnicodeError:
            raise bad_input(f"{path} is not text in UTF-8. Save it as that.") from None
        """Edit this, then save. Empty for no file."""

    def save(self) -> bool:
        """Whether that changed it. A link stays a link, and the file that it leads to is never seen half written."""
        try:
            data = self._mark + self.text.encode()
        except UnicodeError:
            raise bad_input(f"{self.path} cannot hold a path that is not Unicode. Rename that folder.") from None
        if data == (self._stored or b""):
            return False
        self._write(data if self.text or self.path.is_symlink() else None)
        return True

    def restore(self) -> None:
        if self._stored != self._before:
            self._write(self._before)

    def _read(self) -> bytes | None:
        try:
            if not stat.S_ISREG((status := self.path.stat()).st_mode):
                raise bad_input(f"{self.path} is not an ordinary file. Move it away.")
            limits.at_most(f"Bytes in {self.path}", status.st_size, FILE_BYTES, "Check that it is the right file.")
            return self.path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise bad_input(f"Cannot read {self.path}: {error.strerror}. Check it.") from None

    def _write(self, data: bytes | None) -> None:
        if self._read() != self._stored:
            raise conflict(f"Another program has just changed {self.path}. Run this again.")
        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            if self._stored is not None and not target.stat().st_mode & stat.S_IWUSR:
                raise bad_input(f"{self.path} is read-only. Make it writable.")
            if data is None:
                target.unlink()
            else:
                target.parent.mkdir(exist_ok=True)
                with draft.open("xb") as file:
                    if self._stored is not None:
                        _copy_rights(target, draft)
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(target)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise unavailable(f"Cannot write {self.path}: {error.strerror}. Check it, and run this again.") from None
        self._stored = data
        if data is None and self.path.parent.name in (".claude", ".codex", ".cursor"):
            with suppress(OSError):
                self.path.parent.rmdir()


def _copy_rights(source: Path, target: Path) -> None:
    with suppress(OSError, AttributeError):  # only root can give a file away, and Windows has no such call
        os.chown(target, source.stat().st_uid, source.stat().st_gid)
    shutil.copymode(source, target)
