"""How wide text is, near enough to size columns: rather too wide than too narrow."""

_NARROW = dict.fromkeys(" \u00a0\u202f!'’(),-./:;I[]fijlrt|", 0.33)
_WIDE = dict.fromkeys("%@MWmwœæŒÆ—…", 0.95)
_CAPITALS = dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZÀÉÈÇ&", 0.73)
MONOSPACE_EMS = 0.603


class _Ems(dict[str, float]):
    def __missing__(self, character: str) -> float:
        return self._usual if character < "\u2100" else 1.15

    def __init__(self, usual: float, known: dict[str, float]) -> None:
        super().__init__(dict.fromkeys(map(chr, range(0x180)), usual) | known)
        self._usual = usual


_PROPORTIONAL = _Ems(0.59, _NARROW | _WIDE | _CAPITALS)
_FIXED = _Ems(MONOSPACE_EMS, {})


def text_width(text: str, size: float, monospace: bool = False) -> float:
    return size * sum(map((_FIXED if monospace else _PROPORTIONAL).__getitem__, text))
