"""What Google Docs and Word say in a web page by their own conventions."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from coscribe_document.importers.flow import Entry, Marker
from coscribe_document.importers.markup import child
from coscribe_document.markdown.shapes import LISTS
from coscribe_document.tree import Node

_SIGNS = {True: "☒", False: "☐", None: "•"}


def make_plain(root: Element) -> int:
    """Give titles and page breaks their usual tags, and hide comments. Return their count."""
    comments = 0
    for each in root.iter():
        identifier, classes = each.get("id", ""), each.get("class", "").split()
        is_title = "MsoTitle" in classes or ("title" in classes and identifier.startswith("h."))
        if each.tag == "p" and is_title:
            each.tag = "h1"
        elif each.tag == "hr" and "page-break-before:always" in each.get("style", ""):
            each.tag, each.attrib = "div", {"style": "page-break-before:always"}
        elif each.tag == "a" and re.fullmatch(r"cmnt_ref\d+", identifier):
            each.tag = "template"
        elif each.tag == "div" and re.fullmatch(r"cmnt\d+", child(each, "p", "a").get("id", "")):
            each.tag = "template"
            comments += 1
    return comments


def flat_list_entries(element: Element, blocks: list[Node]) -> Iterator[Entry]:
    """Google Docs writes nested lists one after the other, each with its depth in its class."""
    depth = re.search(r"\blst-kix_\w+-(\d)\b", element.get("class", ""))
    for block in blocks:
        if not depth or block.type not in LISTS:
            yield Entry(block)
            continue
        start = block.attrs.get("start")
        for at, item in enumerate(block.content):
            number = None if start is None else start + at
            marker = Marker(int(depth[1]), None, number, _SIGNS[item.attrs.get("checked")])
            for each in item.content:
                yield Entry(each, marker=marker)
                marker = marker._replace(sign="")
