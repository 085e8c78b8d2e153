"""Makes documents of files, one step for each, and carries on past a file that fails."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import PurePosixPath
from unicodedata import normalize

from coscribe.access.accounts import Actor
from coscribe.documents.filing import encoding_of
from coscribe.documents.names import tidy_name
from coscribe.documents.service import Documents, Place, new_document
from coscribe.errors import Unavailable
from coscribe.failures import report, request_id
from coscribe.features.files.service import new_file
from coscribe.features.images import cleaning
from coscribe.features.images.service import asset_of
from coscribe.features.imports import reading, steps
from coscribe.features.imports.bundles import Bundle, without_wrapper
from coscribe.features.imports.steps import Journal
from coscribe.jobs import recorded_errors
from coscribe.jobs.workers import in_worker
from coscribe.storage.tables import Asset, Original
from coscribe_document.archive import unpack
from coscribe_document.errors import DocumentError, Notice, TooLarge, Unreadable, notice

MOST_DOCUMENTS = 1000
_ON_THE_WEB = re.compile(r"https?:|//", re.IGNORECASE)
_NUMBER_OF_COPY = re.compile(r" ?\(\d+\)$| \d$")
"""What a browser or a file manager adds to a name that is taken."""
LOOSE = "files"
"""The name, in those of steps, of the bundle of files that came in no zip."""

Upload = tuple[str, bytes]
Beside = Callable[[list[str]], dict[str, bytes]]
"""It returns the bytes of those of a document's images that came with it, by `src`."""


class Importer:
    """One import. Given the same files again, it passes over the steps that its journal holds."""

    def __init__(
        self, documents: Documents, actor: Actor, journal: Journal, place_name: str = ""
    ) -> None:
        """`place_name` is the name of the project or the folder that the files go in."""
        self._place_name = place_name
        self._documents = documents
        self._actor = actor
        self._journal = journal
        self._done = sum("file" in step for step in journal.steps.values())
        self._zips_left = 0

    async def add_uploads(self, uploads: Sequence[Upload], place: Place) -> None:
        """Imports documents, their images, and zips of them."""
        await self._documents.require_place(self._actor, place)
        loose, zips = _sorted_out(uploads)
        zips = {name: zipped for name, zipped in zips.items() if name not in self._journal.steps}
        self._zips_left = len(zips)
        await self._add_bundle(LOOSE, loose, place)
        for step_name, (name, data) in zips.items():
            self._zips_left -= 1
            await self._add_zip(step_name, name, data, place)
        self._journal.set_progress(self._done, self._done)

    async def add_file(
        self,
        step_name: str,
        upload: Upload,
        place: Place,
        beside: Beside,
        shown: Callable[[], list[str]] = list,
    ) -> None:
        """Imports one document. In a project, the folders of its path become the project's own.

        `shown` returns the paths of the images that `beside` has given.
        """
        path, data = upload
        *folders, name = [
            part for part in normalize("NFC", path).split("/") if part.strip(".")
        ] or [""]
        try:
            seed, held, wanted, _ = await _read(name, data, beside)
        except (DocumentError, Unavailable) as error:
            await self.fail(step_name, path, place, error)
            return
        wanted = [src for src in wanted if not _ON_THE_WEB.match(src)]
        images = {src: asset_of(*image) for src, image in held.items()}
        found = await asyncio.to_thread(beside, wanted)
        images |= await _cleaned(found)
        seed.notices.extend(reading.image_not_kept(src) for src in wanted if src not in images)

        folders = folders if place.project_id else []
        needed = Place(place.project_id) if folders else place
        await self._documents.require_place(self._actor, needed)
        original = Original(
            document_id="",
            name=name[-steps.LONGEST_NAME :],
            notices=[asdict(notice) for notice in seed.notices],
            data=data,
        )
        document, contents = new_document(self._actor, seed, place, images, original)
        file = steps.SentFile(path, folders, original.name)
        if seed.source is not None:
            kept = {src: image for src, image in found.items() if src in images}
            file = file._replace(encoding=encoding_of(seed.source, data), images=kept)
        await self._journal.step(step_name, steps.add_document, file, document, contents, shown())

    async def fail(self, step_name: str, path: str, place: Place, error: Exception) -> None:
        """Lists the file among the actor's failed imports."""
        if request_id.get():  # A command prints its own failures.
            report("A file was not imported", error)
        recorded = recorded_errors.record(error)
        await self._journal.step(
            step_name, steps.add_failure, self._actor.id, place.project_id, path, recorded
        )

    async def _add_zip(self, step_name: str, name: str, data: bytes, place: Place) -> None:
        """Outside any project, a zip of several documents, or with kept files, becomes one."""
        try:
            bundle = await _unpacked(name, data, self._place_name)
        except (DocumentError, Unavailable) as error:
            await self.fail(step_name, name, place, error)
            self._done += 1
            return
        inside = place
        if place.project_id is None and (len(bundle.documents) > 1 or bundle.kept):
            project_name = tidy_name(PurePosixPath(name).stem)
            project_step = await self._journal.step(
                f"{step_name}/project", steps.add_project, self._actor.id, project_name
            )
            inside = Place(project_step["project_id"])
        for number, upload in enumerate(bundle.kept):
            if f"{step_name}/kept/{number}" not in self._journal.steps:
                await self._keep(f"{step_name}/kept/{number}", upload, inside)
                self._done += 1
        if not bundle.documents:
            files_only = notice(
                "zip_of_files_only", "The zip holds no document. Its files were added as they are."
            )
            await self._journal.step(f"{step_name}/files_only", steps.warn, files_only)
        await self._add_bundle(step_name, bundle, inside)
        await self._journal.step(step_name, steps.end_zip, self._actor.id, place.project_id, name)

    async def _keep(self, step_name: str, upload: Upload, place: Place) -> None:
        """Adds a file to the project as it is."""
        path, data = upload
        try:
            file = await new_file(self._actor, place, path, data)
        except (DocumentError, Unavailable) as error:
            await self.fail(step_name, path, place, error)
            return
        await self._documents.require_place(self._actor, Place(place.project_id))
        await self._journal.step(step_name, steps.add_kept_file, path, file, data)

    async def _add_bundle(self, bundle_name: str, bundle: Bundle, place: Place) -> None:
        left = {}
        for step_name, upload in _numbered(bundle_name, bundle).items():
            if step_name in self._journal.steps:
                bundle.mark_used(self._journal.steps[step_name].get("images", ()))
            else:
                left[step_name] = upload
        total = self._done + len(left) + self._zips_left
        for step_name, upload in left.items():
            self._journal.set_progress(self._done, total)
            path, _ = upload
            beside = partial(bundle.images, path)
            await self.add_file(step_name, upload, place, beside, partial(bundle.used_by, path))
            self._done += 1
        unused = [path for path, _ in bundle.unused()]
        if bundle.documents and unused:
            await self._journal.step(f"{bundle_name}/unused", steps.warn, unused_images(unused))


def unused_images(paths: Iterable[str]) -> Notice:
    return notice(
        "unused_images",
        'No document shows these images, which were left out: "{names}".',
        names=", ".join(paths),
    )


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def not_imported(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Returns the paths of the uploaded documents and zips that those steps have not finished."""
    loose, zips = _sorted_out([(name, b"") for name in names])
    uploads = _numbered(LOOSE, loose) | zips
    for step_name in taken:
        uploads.pop(step_name, None)
    return [path for path, _ in uploads.values()]


def _sorted_out(uploads: Sequence[Upload]) -> tuple[Bundle, dict[str, Upload]]:
    """Returns the files that are not zips, and each zip under the name of the step that ends it."""
    loose = Bundle((name, data) for name, data in uploads if not is_zip(name))
    zips = [(name, data) for name, data in uploads if is_zip(name)]
    return loose, {f"zip{number}": zipped for number, zipped in enumerate(zips)}


def _numbered(bundle_name: str, bundle: Bundle) -> dict[str, Upload]:
    """Returns the files to import, each under the name of its step."""
    # With no document to belong to, an image is tried as one, and fails with the reason.
    files = bundle.documents or bundle.unused()
    return {f"{bundle_name}/{number}": file for number, file in enumerate(files)}


async def _unpacked(name: str, data: bytes, place_name: str) -> Bundle:
    stem = PurePosixPath(name).stem
    names = [stem, _NUMBER_OF_COPY.sub("", stem), place_name]
    files = without_wrapper(await in_worker(unpack, name, data), names)
    bundle = Bundle(files.items(), is_zip=True)
    if not bundle.documents and not bundle.kept:
        raise Unreadable("zip_without_document", '"{name}" holds no document.', name=name)
    if len(bundle.documents) > MOST_DOCUMENTS:
        raise TooLarge(
            "zip_too_many_documents",
            '"{name}" holds over {most:,} documents.',
            name=name,
            most=MOST_DOCUMENTS,
        )
    return bundle


async def _read(name: str, data: bytes, beside: Beside) -> reading.Read:
    """Reads the file. A page that crops the images beside it is read a second time, with those."""
    first = await in_worker(reading.read, name, data)
    to_crop = await asyncio.to_thread(beside, first.to_crop)
    return await in_worker(reading.read, name, data, to_crop) if to_crop else first


async def _cleaned(found: dict[str, bytes]) -> dict[str, Asset]:
    """Cleans the images. One that is not sound is left out, and so reported as missing."""
    kept = {}
    for src, data in found.items():
        with suppress(DocumentError):
            kept[src] = asset_of(*await in_worker(cleaning.clean, data))
    return kept
