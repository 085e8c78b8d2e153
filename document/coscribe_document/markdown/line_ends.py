"""We work with LF alone, and give the result the source's line ends again."""

from collections import Counter

from coscribe_document.markdown.origins import line_origins
from coscribe_document.markdown.syntax import LINE_END


class LineEnds:
    def __init__(self, source: str) -> None:
        ends = LINE_END.findall(source) if "\r" in source else ["\n"]
        counts = Counter(ends)
        self._usual = counts.most_common(1)[0][0]
        self._mixed = (LINE_END.split(source), [*ends, self._usual]) if len(counts) > 1 else None

    def restore(self, pieces: list[str]) -> list[str]:
        if self._mixed is None:
            if self._usual == "\n":
                return pieces
            return [piece.replace("\n", self._usual) for piece in pieces]
        old_lines, old_ends = self._mixed
        lines = "".join(pieces).split("\n")
        ends = [self._usual if o is None else old_ends[o] for o in line_origins(old_lines, lines)]
        for index in range(1, len(lines)):
            if (ends[index - 1], lines[index], ends[index]) == ("\r", "", "\n"):
                ends[index] = "\r"  # Or the two would read as one line end.
        following = iter(ends)
        return [LINE_END.sub(lambda _: next(following), piece) for piece in pieces]
