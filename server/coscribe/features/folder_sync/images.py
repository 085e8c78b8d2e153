"""Keeping a document's images and their files in step."""

import hashlib
import re
from collections.abc import Iterable

from coscribe.documents.files import write_atomically
from coscribe.documents.filing import image_path
from coscribe.documents.stored import Stored
from coscribe.features.folder_sync.session import Outcome, Session
from coscribe.features.folder_sync.state import Record
from coscribe.features.images import cleaning
from coscribe.features.images.service import asset_of, src_of
from coscribe.jobs.workers import in_worker
from coscribe.storage import assets
from coscribe.storage.linking import document_files
from coscribe.storage.store import Store
from coscribe_document.editing.merge import EditConflict
from coscribe_document.errors import DocumentError
from coscribe_exporters.image_kinds import image_kind

_URL = re.compile(r"[a-z][a-z\d+.-]+:|//", re.IGNORECASE)


async def send(session: Session, store: Store, record: Record, sources: Iterable[str]) -> None:
    """Stores the files of those images that are new or changed in the folder."""
    renamed = record.base.sources if record.base else {}
    for written in sorted(sources):
        path = image_path(record.path, written)
        data = session.disk.read(path) if path else None
        if path is None or data is None or _digest(data) == record.images.get(path):
            continue
        src = renamed.get(written, written)
        shown = await store.read(assets.get, record.id, src)
        files = await store.read(document_files.image_files, record.id)
        stored = files.get(src, shown.data if shown else None)
        if stored == data:
            record.images[path] = _digest(data)
            continue
        try:
            asset = asset_of(*await in_worker(cleaning.clean, data))
        except DocumentError as error:
            session.say(Outcome.WARNING, path, f"left out: {error}")
            record.images[path] = ""
            continue
        is_same_picture = shown is not None and shown.hash == asset.hash
        if stored and not is_same_picture and _digest(stored) != record.images.get(path):
            if session.prefer is None:
                raise EditConflict.untranslated(f"The project has another image for {path}.")
            if session.prefer == "project":
                if not session.is_dry:
                    write_atomically(session.state.aside(path), data)
                record.images[path] = _digest(data)
                continue
        if not session.is_dry:
            await store.write(document_files.add_image, record.id, src, asset, data)
            record.images[path] = _digest(data)
        session.say(Outcome.IN_PROJECT, path, f"image stored for {record.path}")
        session.sent_images.add((record.id, path))


def receive(
    session: Session, record: Record, stored: Stored, sources: Iterable[str]
) -> dict[str, str]:
    """Writes the files of those images that the folder lacks, or has as they were before.

    Returns another `src` for each image whose own is outside the folder, or is another's file.
    """
    moved = {}
    for src in sorted(sources):
        path = image_path(record.path, src)
        if _URL.match(src) or (record.id, path) in session.sent_images:
            continue
        if src not in stored.assets:
            if path is None or session.disk.is_free(path):
                session.say(Outcome.WARNING, record.path, f"the image {src} is missing")
            continue
        data = stored.image_files.get(src, stored.assets[src])
        if not (path and src in stored.filing.image_places and _write(session, record, path, data)):
            cleaned = stored.assets[src]
            moved[src] = src_of(asset_of(cleaned, image_kind(cleaned) or "png"))
            _write(session, record, image_path(record.path, moved[src]) or "", cleaned)
    return moved


def _write(session: Session, record: Record, path: str, data: bytes) -> bool:
    """Writes the image, unless its file has changed. Returns False if the file is not its own."""
    present = session.disk.read(path)
    if present not in (None, data) and _digest(present or b"") != record.images.get(path):
        return path in record.images
    if present != data:
        if not session.is_dry:
            write_atomically(session.disk.file(path), data)
        session.say(Outcome.IN_FOLDER, path, "image written")
    record.images[path] = _digest(data)
    return True


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
