"""Exporting a file or a stored document, in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from coscribe import extras
from coscribe.documents.files import File, write_atomically
from coscribe.documents.inputs import Input
from coscribe.errors import Conflict
from coscribe_document.errors import Notice
from coscribe_document.tree import Node, mark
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
    """The server's origin, for links to its other documents."""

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
        output = Output({}, {}, list(notices))
        for format in self.formats:
            shown = tree
            if format == "md":
                shown, files, missing = gather(
                    tree, images, lambda src: src if src in held else document.image_place(src)
                )
                output.images.update(files)
                output.notices.extend(missing)
            file = self._export(shown, format, images, source, document)
            output.files[format] = file.data
            output.notices.extend(file.notices)
        return output._replace(notices=list(dict.fromkeys(output.notices)))

    def to_folder(self, folder: Path, force: bool, document: Input) -> list[Notice]:
        """Writes the exports under the folder. An existing file is replaced only with `force`."""
        place = folder / document.relative
        targets = [place.with_suffix(f".{format}") for format in self.formats]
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
        images = {place.parent / path: data for path, data in output.images.items()}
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
        with extras.explaining_absence(extras.CSS):
            return export(
                tree if format == "md" or not self.origin else _linked_to(self.origin, tree),
                format,
                template=self.template,
                overrides=self.overrides,
                images=images,
                source=source,
                name=document.title,
            )


def _linked_to(origin: str, parent: Node) -> Node:
    marks = tuple(
        mark("link", **old_mark.attrs | {"href": origin + old_mark.attrs["href"]})
        if old_mark.type == "link" and old_mark.attrs["href"].startswith("/d/")
        else old_mark
        for old_mark in parent.marks
    )
    inside = tuple(_linked_to(origin, child) for child in parent.content)
    return parent._replace(marks=marks, content=inside)


def _taken(target: Path) -> Conflict:
    return Conflict.untranslated(f"{target} exists: add --force to replace it.")
