"""Exporting a file or a stored document, in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os.path import normpath
from pathlib import Path
from typing import NamedTuple

from coscribe import extras
from coscribe.documents.files import File, write_atomically
from coscribe.documents.filing import encoded
from coscribe.documents.inputs import Input
from coscribe.documents.stored import Stored
from coscribe.errors import Conflict
from coscribe_document.errors import Notice
from coscribe_document.links import relinked
from coscribe_document.tree import Node
from coscribe_exporters.export import Exported, export, image_sources
from coscribe_exporters.markdown_images import gather
from coscribe_exporters.template import Template


class Output(NamedTuple):
    files: dict[str, bytes]
    """Each file's bytes, by format."""
    images: dict[str, bytes]
    """The images that the Markdown shows, by path from its folder."""
    notices: list[Notice]


@dataclass(frozen=True, slots=True)
class Export:
    formats: Sequence[str]
    template: Template | None = None
    overrides: Mapping[str, str] = field(default_factory=dict)
    origin: str = ""
    """The server's origin, for links to its other documents and files."""

    def alone(self, document: Input) -> Exported:
        """Exports the first format as one file, so Markdown keeps the addresses of its images."""
        tree, notices, source, held = document.read()
        images = {**document.images(image_sources(tree) - held.keys()), **held}
        file = self._export(tree, self.formats[0], images, source, document)
        return Exported(file.data, notices + file.notices)

    def run(self, document: Input) -> Output:
        """Exports the document in every format. Markdown comes with its images as files."""
        tree, notices, source, held = document.read()
        images = {**document.images(image_sources(tree) - held.keys()), **held}
        image_files = document.image_files if isinstance(document, Stored) else {}
        output = Output({}, {}, list(notices))
        for format in self.formats:
            shown = tree
            if format == "md":
                shown, files, missing = gather(
                    tree,
                    images,
                    lambda src: src if src in held else document.image_place(src),
                    image_files,
                )
                output.images.update(files)
                output.notices.extend(missing)
            file = self._export(shown, format, images, source, document)
            output.files[format] = file.data
            if format == "md" and isinstance(document, Stored) and document.path:
                output.files[format] = encoded(file.data.decode(), document.filing.encoding)
            output.notices.extend(file.notices)
        return output._replace(notices=list(dict.fromkeys(output.notices)))

    def to_folder(self, folder: Path, force: bool, document: Input) -> list[Notice]:
        """Writes the exports under the folder. An existing file is replaced only with `force`."""
        place = folder / document.relative
        targets = [place.with_suffix(f".{format}") for format in self.formats]
        if isinstance(document, Stored) and document.path:
            targets = [folder / document.path.of(format) for format in self.formats]
        is_converted = isinstance(document, File) and document.is_converted
        if is_converted and any(
            target.exists() and target.samefile(document.label) for target in targets
        ):
            raise Conflict.untranslated(
                "Its output would replace the file itself: choose another folder."
            )
        if not force and (taken := next(filter(Path.exists, targets), None)):
            raise _taken(taken)
        output = self.run(document)
        images = {Path(normpath(place.parent / path)): data for path, data in output.images.items()}
        for path, data in list(images.items()):
            # Another document of the batch may show the same image.
            if path.exists():
                if path.read_bytes() == data:
                    del images[path]
                elif not force:
                    raise _taken(path)
        for target, data in [*images.items(), *zip(targets, output.files.values(), strict=True)]:
            write_atomically(target, data)
        return output.notices

    def _export(
        self, tree: Node, format: str, images: dict[str, bytes], source: str | None, document: Input
    ) -> Exported:
        if isinstance(document, Stored):
            tree = document.filing.linked(document.id, tree, format)
        if format != "md" and self.origin:
            tree = relinked(tree, self._on_server)
        with extras.explaining_absence(extras.CSS):
            return export(
                tree,
                format,
                template=self.template,
                overrides=self.overrides,
                images=images,
                source=source,
                name=document.title,
            )

    def _on_server(self, href: str) -> str:
        return self.origin + href if href.startswith(("/d/", "/f/")) else href


def _taken(target: Path) -> Conflict:
    return Conflict.untranslated(f"{target} exists: add --force to replace it.")
