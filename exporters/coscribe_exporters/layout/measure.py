"""How wide text is, near enough to size columns: rather too wide than too narrow."""

_NARROW = dict.fromkeys(" \u00a0\u202f!'’(),-./:;I[]fijlrt|", 0.33)
_WIDE = dict.fromkeys("%@MWmwœæŒÆ—…", 0.95)
_CAPITALS = dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZÀÉÈÇ&", 0.73)
_EMS = _NARROW | _WIDE | _CAPITALS
MONOSPACE_EMS = 0.603


def text_width(text: str, size: float, monospace: bool = False) -> float:
    known, usual = ({}, MONOSPACE_EMS) if monospace else (_EMS, 0.59)
    return size * sum(known.get(each) or (usual if each < "\u2100" else 1.15) for each in text)
