"""The fonts that come with Coscribe, and what stands in for a font that is not installed."""

from importlib.resources import files

SANS = "Arimo"
"""It has the widths of Arial, so lines break in a PDF where they do in a word processor."""
SERIF = "Libertinus Serif"
MONOSPACE = "DejaVu Sans Mono"
"""Typst carries this one and the serif."""

EMOJI = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")
FALLBACKS = (SANS, *EMOJI, "DejaVu Sans", "Noto Sans Arabic", MONOSPACE, "New Computer Modern Math")
"""Tried in turn for a character that the chosen font lacks, before any other installed font."""

FOLDER = str(files("fontpkg_arimo") / "files")

STAND_INS = {
    "arial": (SANS,),
    "helvetica": (SANS,),
    "calibri": ("Carlito", SANS),
    "cambria": ("Caladea", SERIF),
    "georgia": ("Gelasio", SERIF),
    "times new roman": ("Liberation Serif", "Tinos", SERIF),
    "consolas": (MONOSPACE,),
    "courier new": ("Liberation Mono", "Cousine", MONOSPACE),
}
"""By lower-case name, the closest first. Each ends with a font that is always there."""
