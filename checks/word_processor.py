"""See DOCX and ODT files as LibreOffice shows them."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def shown(files: dict[tuple, bytes], folder: Path) -> dict[tuple, bytes]:
    """Each file as a PDF. The first item of its key is its format."""
    assert shutil.which("soffice"), "These checks need LibreOffice Writer and Math."
    paths = {key: folder / f"{index}.{key[0]}" for index, key in enumerate(files)}
    for key, path in paths.items():
        path.write_bytes(files[key])

    def convert(format):
        profile = f"-env:UserInstallation={(folder / f'profile-{format}').as_uri()}"
        names = [path.name for key, path in paths.items() if key[0] == format]
        # LibreOffice stops without a word after some 250 files.
        for at in range(0, len(names), 100):
            command = ["soffice", profile, "--headless", "--convert-to", "pdf"]
            subprocess.run(
                command + names[at : at + 100], cwd=folder, check=True, capture_output=True
            )

    with ThreadPoolExecutor() as pool:
        list(pool.map(convert, ("docx", "odt")))
    return {key: path.with_suffix(".pdf").read_bytes() for key, path in paths.items()}
