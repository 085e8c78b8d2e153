"""Seeded random documents: any state that the schema allows, with text that looks like syntax."""

from coscribe_document.schema import SCHEMA
from coscribe_document.tree import mark, node, text

WORDS = ["alpha", "beta", "été", "cœur", "Noël", "x", "42", "日本語", "🙂", "snake_case", "l’an"]
SIGNS = [
    *"*_`~[]()<>&$#!|\\-+=:.\"'^{}",
    *[" ", "  ", "\t", "\xa0", "\u3000", "\ufeff", "**", "__", "~~", "```", "$$", "---", "==="],
    *["1. ", "2) ", "- ", "> ", "# ", "[ ] ", "[x]", "[!NOTE]", "[TOC]", "[^1]", "[ref]", "[a]: b"],
    *["[[wiki]]", "](x)", "&amp;", "&#35;", "<u>", "</u>", "<br>", "<!--", "$x$", "$2 to $3"],
    *["https://example.org/_a_/b", "<https://example.org>", "colleague@example.org", "C:\\dir\\"],
]
CONTROLS = ["\n", "\r", "\0", "\x0b", "\x0c", "\x1f", "\x85", "\u2028"]
ADDRESSES = ["https://example.org", "a.md", "#top", "a b(c.png", "", "https://example.org/?a=1&b=2"]
LABELS = ["1", "ref", "Ref", "note"]
INLINE_HTML = ["<kbd>", "</kbd>", "<!-- note -->", "<u>", "</u>", "<div>", '<a name="x">', "<br>"]
BLOCK_HTML = [
    "<div>raw</div>",
    "<!-- note\n\nmore -->",
    "<details>\n<summary>More</summary>",
    "<!-- never closed",
    "<custom-tag>",
    "<table><tr><td>a</td></tr></table>",
]


def random_document(rng):
    """A valid tree of a few blocks. Some documents are plain, and some odd all through."""
    return _Generator(rng).document()


def random_inlines(rng):
    return node("paragraph", _Generator(rng).inlines()).content


class _Generator:
    def __init__(self, rng):
        self.rng = rng
        self.oddness = rng.choice([0.0, 0.05, 0.2, 0.5])

    def odd(self, factor=1.0):
        return self.rng.random() < self.oddness * factor

    def either(self, *choices):
        return self.rng.choice(choices)

    def some(self, make, most):
        return [make() for _ in range(0 if self.odd(0.3) else self.rng.randint(1, most))]

    def string(self):
        def piece():
            if self.odd(0.05):
                return self.either(*CONTROLS)
            return self.either(*SIGNS) if self.odd(1.5) else self.either(*WORDS)

        return ("" if self.odd() else " ").join(self.some(piece, 5))

    def usually(self, *choices):
        return self.string() if self.odd(0.4) else self.either(*choices)

    def lines(self):
        return "\n".join(self.some(self.string, 3))

    def document(self):
        blocks = self.blocks(0, 5) or [node("paragraph")]
        if self.rng.random() < 0.1:
            blocks.insert(0, node("frontMatter", [text(self.usually("title: Notes\nlang: fr"))]))
        return node("doc", blocks)

    def blocks(self, depth, most=2):
        return self.some(lambda: self.block(depth), most)

    def block(self, depth):
        kind = self.either(*sorted(SCHEMA.block_types))
        is_container = SCHEMA.nodes[kind].holds not in (None, "text", "inline")
        is_rare = kind == "frontMatter" and not self.odd()
        if self.rng.random() < 0.3 + 0.15 * depth or (is_container and depth > 2) or is_rare:
            kind = "paragraph"
        return node(kind, self.content(kind, depth + 1), **self.attrs(kind))

    def content(self, kind, depth):
        holds = SCHEMA.nodes[kind].holds
        if holds == "inline":
            return self.inlines()
        if holds == "text":
            return [text(self.usually(*BLOCK_HTML) if kind == "htmlBlock" else self.lines())]
        if holds == "item":
            return self.some(lambda: self.item(kind, depth), 3)
        if holds == "tableRow":
            return self.rows(depth)
        if holds == "cell":
            return [node("tableCell", self.blocks(depth))]
        return self.blocks(depth) if holds else []

    def item(self, list_kind, depth):
        kind = "taskItem" if (list_kind == "taskList") != self.odd(0.5) else "listItem"
        return node(kind, self.blocks(depth), **self.attrs(kind))

    def rows(self, depth):
        aligns = self.some(lambda: self.either(None, None, "left", "center", "right"), 3)

        def cell(is_header, align):
            kind = "tableHeader" if is_header != self.odd(0.1) else "tableCell"
            attrs = self.attrs(kind) if self.odd(0.2) else {"align": align}
            blocks = self.blocks(depth + 1) if self.odd() else [node("paragraph", self.inlines())]
            return node(kind, blocks, **attrs)

        return [
            node("tableRow", [cell(row == 0, each) for each in aligns if not self.odd(0.05)])
            for row in range(0 if self.odd(0.1) else self.rng.randint(1, 3))
        ]

    def inlines(self):
        found, marks = [], {}
        for _ in self.some(tuple, 5):
            marks = {kind: each for kind, each in marks.items() if self.rng.random() < 0.5}
            while self.rng.random() < 0.25:
                kind = self.either(*sorted(SCHEMA.mark_types))
                marks[kind] = mark(kind, **self.attrs(kind))
            kind = self.either(*sorted(SCHEMA.inline_types)) if self.rng.random() < 0.3 else "text"
            inline = text(self.string()) if kind == "text" else node(kind, **self.attrs(kind))
            found += [text(" ")] if found and not self.odd(2) else []
            found.append(inline.with_marks(marks.values()))
        return found

    def attrs(self, kind):
        spec = SCHEMA.nodes.get(kind) or SCHEMA.marks[kind]
        return {key: self.value(key, each) for key, each in spec.attrs.items()}

    def value(self, key, spec):
        if spec.type == "boolean" or spec.values:
            return self.either(*(spec.values or (True, False)), spec.default)
        if spec.type == "integers":
            return self.either(None, [120], [80, 200])
        if spec.type == "integer":
            if key == "level" or self.odd() or (key != "depth" and self.rng.random() < 0.3):
                return (
                    spec.max if key == "start" and self.odd() else spec.min + self.rng.randrange(6)
                )
            return None
        usual = {
            "href": ADDRESSES,
            "src": ADDRESSES,
            "label": LABELS,
            "html": INLINE_HTML,
            "kind": ["NOTE", "Tip", "WARNING"],
            "language": [None, "python", "mermaid"],
            "latex": ["x^2", "\\sum_{k=1}^n a_k * b_k"],
            "alt": ["", "A pear"],
        }
        return self.usually(*usual.get(key, [None, None, None, "A title"]))


def random_edit(rng, tree):
    """The tree after one change at a random depth. Untouched blocks are the same objects."""
    children = list(tree.content)
    at = rng.randrange(len(children)) if children else 0
    if children and SCHEMA.nodes[children[at].type].holds and rng.random() < 0.75:
        children[at] = random_edit(rng, children[at])
        return tree.with_content(children)
    generator = _Generator(rng)
    new = generator.blocks(2) if tree.type == "doc" else generator.content(tree.type, 2)
    action = rng.choice(["insert", "append", "delete", "replace", "move", "set", "type", "type"])
    if action == "set":
        return tree.with_attrs(**generator.attrs(tree.type))
    if action == "type" and children and children[at].text:
        old, cut = children[at].text, rng.randrange(len(children[at].text) + 1)
        children[at] = children[at]._replace(text=old[:cut] + generator.string() + old[cut + 2 :])
    elif action == "move" and children:
        children.insert(rng.randrange(len(children)), children.pop(at))
    elif action == "append":
        children += new[:1]
    else:
        children[at : at + (action in ("delete", "replace"))] = new[: action != "delete"]
    return tree.with_content(children) if children or tree.type != "doc" else tree
