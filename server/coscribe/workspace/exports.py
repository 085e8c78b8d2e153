"""Exporting a file or a stored document, in a worker process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coscribe.errors import Conflict
from coscribe.workspace.files import write_atomically
from coscribe.workspace.inputs import Input
from coscribe_document.errors import Notice, Unreadable
from coscribe_exporters.export import Exported, export, image_sources
from coscribe_exporters.template import Template, load_template, parse_template


def find_template(name: str) -> Template:
    """A TOML file, or else a shipped template."""
    path = Path(name)
    if path.suffix.lower() != ".toml" and not path.is_file():
        return load_template(name)
    try:
        return parse_template(path.read_text("utf-8-sig"))
    except OSError as error:
        raise Unreadable(f"The template {name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Unreadable(f"The template {name} is not in UTF-8, which TOML requires.") from None


@dataclass(frozen=True, slots=True)
class Export:
    formats: Sequence[str]
    template: Template | None = None
    overrides: Mapping[str, str] = field(default_factory=dict)

    def run(self, document: Input) -> list[Exported]:
        """A file for each format."""
        tree, notices, source = document.read()
        images = document.images(image_sources(tree))
        files = [
            export(
                tree,
                format,
                template=self.template,
                overrides=self.overrides,
                images=images,
                source=source,
                name=document.title,
            )
            for format in self.formats
        ]
        return [Exported(file.data, notices + file.notices) for file in files]

    def to_folder(self, folder: Path, force: bool, document: Input) -> list[Notice]:
        targets = [folder / document.relative.with_suffix(f".{each}") for each in self.formats]
        if not force and (taken := next(filter(Path.exists, targets), None)):
            raise Conflict(f"{taken} exists: add --force to replace it.")
        files = self.run(document)
        for target, file in zip(targets, files, strict=True):
            write_atomically(target, file.data)
        return list(dict.fromkeys(notice for file in files for notice in file.notices))
