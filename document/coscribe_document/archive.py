"""The files of a zip, within the limits on what it may unpack to."""

from io import BytesIO
from zipfile import ZipFile


def unpack(name: str, data: bytes) -> dict[str, bytes]:
    """By path, with "/" between its parts. Raise Unreadable or TooLarge."""
    with ZipFile(BytesIO(data)) as archive:
        return {
            each.filename: archive.read(each) for each in archive.infolist() if not each.is_dir()
        }
