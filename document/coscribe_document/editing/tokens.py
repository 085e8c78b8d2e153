"""Blocks as a flat run of tokens, in which a split, a join or a new type is a small difference."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coscribe_document.diff import words
from coscribe_document.errors import InvalidTree
from coscribe_document.schema import SCHEMA
from coscribe_document.tree import Node, check, node


class Open(NamedTuple):
    shell: Node
    """The node without its content."""


class Close(NamedTuple):
    type: str


Token = Open | Close | Node
"""A `Node` token is one word with its marks, or a node that holds nothing by nature."""


def flatten(nodes: Iterable[Node]) -> Iterator[Token]:
    for each in nodes:
        if each.type == "text":
            for word in words(each.text):
                yield Node("text", each.attrs, (), word, each.marks)
        elif SCHEMA.nodes[each.type].holds is None:
            yield each
        else:
            yield Open(Node(each.type, each.attrs))
            yield from flatten(each.content)
            yield Close(each.type)


def inline_words(inlines: Iterable[Node]) -> list[Node]:
    return [token for token in flatten(inlines) if isinstance(token, Node)]


def spelling(word: Node) -> str | Node:
    """What makes two words the same one, whatever their marks."""
    return word.text or word


def width(token: Token) -> int:
    """In ProseMirror's positions: UTF-16 units of text, and one for any other token."""
    return len(token.text.encode("utf-16-le")) // 2 or 1 if isinstance(token, Node) else 1


def rebuild(tokens: Iterable[Token]) -> tuple[Node, ...]:
    """The blocks that the tokens spell. Raise InvalidTree if they spell none."""
    stack: list[tuple[Node, list[Node]]] = [(node("doc"), [])]
    for token in tokens:
        if isinstance(token, Open):
            stack.append((token.shell, []))
        elif isinstance(token, Close):
            shell, content = stack.pop()
            if shell.type != token.type:
                raise InvalidTree.untranslated(f"A {shell.type} ends as a {token.type}.")
            stack[-1][1].append(shell.with_content(content))
        else:
            stack[-1][1].append(token)
    shell, content = stack.pop()
    if stack:
        raise InvalidTree.untranslated(f"A {shell.type} never ends.")
    check(shell.with_content(content))
    return tuple(content)
