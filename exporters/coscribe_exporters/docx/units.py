"""Points and colours as Word writes them."""


def twips(points: float) -> int:
    return round(points * 20)


def emus(points: float) -> int:
    return round(points * 12_700)


def border(side: str, width: float, color: str, space: float = 0) -> str:
    size = round(width * 8)
    return f'<w:{side} w:val="single" w:sz="{size}" w:space="{space:.0f}" w:color="{color[1:]}"/>'


def shading(color: str) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{color[1:]}"/>'
