"""The files of a zip, within the limits on what it may unpack to."""

import re
import stat
import struct
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from posixpath import basename, dirname, join, splitext
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from coscribe_document.errors import TooLarge, Unreadable
from coscribe_document.limits import MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES
from coscribe_document.links import path_key
from coscribe_document.signatures import CUT_SHORT, damaged, encrypted, require_kind

KEPT_LIST = ".kept-files"
"""In a project's zip, it lists the files that are not documents, one relative path a line."""

_ENCRYPTED, _UTF8 = 0x1, 0x800
_LITTER = re.compile(r"(^|/)(\.|~\$|__MACOSX/|(Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
_LIKELY = re.compile("[àâäáçéèêëîïíñôöóùûüúßœÀÇÉÈ°«»’]")
"""What a name holds beyond ASCII, if it is read in the right code page."""
_FAULTS = (BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, RuntimeError)


def unpack(name: str, data: bytes) -> dict[str, bytes]:
    """A person's files, by relative path with "/" between its parts.

    Hidden files are left out, except a `KEPT_LIST` and those that it lists.
    Raise Unreadable or TooLarge.
    """
    if not data.startswith(b"PK"):
        require_kind(name, data, "zip")
    files = entries(name, data)
    shown = {
        path: file
        for path, file in files.items()
        if not _LITTER.search(dirname(path) if basename(path) == KEPT_LIST else path)
    }
    kept = listed_as_kept(shown.items())
    return {path: file for path, file in files.items() if path in shown or path_key(path) in kept}


def listed_as_kept(files: Iterable[tuple[str, bytes]]) -> set[str]:
    """Returns the `path_key` of each path that a `KEPT_LIST` among these files names."""
    return {
        path_key(join(dirname(path), line))
        for path, data in files
        if basename(path) == KEPT_LIST
        for line in re.split(r"\r?\n", data.decode("utf-8-sig", "replace"))
    }


def entries(name: str, data: bytes) -> dict[str, bytes]:
    """Hidden ones too. A second entry of the same path gets a number."""
    # Listing a million entries takes too long. The margin is for the zips that a zip holds.
    _require_few(name, data.count(b"PK\x01\x02") // 15)
    files: dict[str, bytes] = {}
    seen = Counter[str]()
    try:
        with ZipFile(BytesIO(data)) as archive:
            _require_readable(name, archive.infolist())
            for entry in archive.infolist():
                wanted = path = _path(entry)
                if not path or stat.S_ISLNK(entry.external_attr >> 16):
                    continue
                while path in files:
                    seen[wanted] += 1
                    path = f" ({seen[wanted] + 1})".join(splitext(wanted))
                with archive.open(entry) as file:
                    # No more than it declares is unpacked: one that lies fails its checksum.
                    files[path] = file.read(entry.file_size + 1)
    except _FAULTS:
        raise damaged(name, CUT_SHORT) from None
    return files


def _require_few(name: str, count: int) -> None:
    if count > MAX_ARCHIVE_ENTRIES:
        raise TooLarge(
            "zip_too_many_files",
            "{name} holds over {most:,} files: split it.",
            name=name,
            most=MAX_ARCHIVE_ENTRIES,
        )


def _require_readable(name: str, listed: list[ZipInfo]) -> None:
    _require_few(name, len(listed))
    if any(each.flag_bits & _ENCRYPTED for each in listed):
        raise encrypted(name)
    if sum(each.file_size for each in listed) > MAX_UNPACKED_BYTES:
        raise TooLarge(
            "zip_unpacks_too_large",
            "{name} unpacks to over {megabytes} MB: split it.",
            name=name,
            megabytes=MAX_UNPACKED_BYTES // 1_000_000,
        )
    # Python cannot bound what the other methods unpack to.
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in listed):
        raise Unreadable(
            "zip_unusual_compression",
            "{name} is compressed in an unusual way: zip it again with Deflate.",
            name=name,
        )


def _path(entry: ZipInfo) -> str:
    """Empty for a folder."""
    spelled = unicodedata.normalize("NFC", _name(entry)).replace("\\", "/")
    parts = re.sub(r"^[A-Za-z]:|[\0-\x1f]", "", spelled).split("/")
    return "/".join(each for each in parts if each not in ("", ".", "..")) if parts[-1] else ""


def _name(entry: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows one of its two code pages."""
    try:
        raw = entry.filename.encode("utf-8" if entry.flag_bits & _UTF8 else "cp437")
    except UnicodeEncodeError:  # Python found the name in Unicode, in an extra field.
        return entry.filename
    try:
        return raw.decode()
    except UnicodeDecodeError:
        readings = (raw.decode(page, "replace") for page in ("cp850", "cp1252"))
        return max(readings, key=lambda reading: len(_LIKELY.findall(reading)))
