"""Word's equations as LaTeX."""

from xml.etree.ElementTree import Element

from coscribe_document.importers import latex
from coscribe_document.importers.markup import NOTHING, child


def from_omml(element: Element) -> str:
    def part(tag: str) -> str:
        return "".join(map(from_omml, child(element, tag)))

    def setting(name: str, default: str) -> str:
        return child(element, f"{element.tag}Pr", name).get("val", default)

    match element.tag:
        case "r":
            value = "".join(each.text or "" for each in element.iter("t"))
            is_prose = child(element, "rPr", "nor") is not NOTHING
            return latex.prose(value) if is_prose else latex.symbols(value)
        case "f" if setting("type", "") == "noBar":
            return latex.matrix([[part("num")], [part("den")]])
        case "f":
            return latex.command("frac", part("num"), part("den"))
        case "rad":
            return latex.root(part("e"), part("deg"))
        case "sSub" | "sSup" | "sSubSup":
            return latex.scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return latex.scripted("", part("sub"), part("sup")) + part("e")
        case "nary":
            sign = latex.symbols(setting("chr", "∫"))
            return latex.scripted(sign, part("sub"), part("sup")) + part("e")
        case "d":
            between = latex.symbols(setting("sepChr", "|")[:1])
            inside = between.join(map(from_omml, element.findall("e")))
            return latex.fenced(setting("begChr", "("), inside, setting("endChr", ")"))
        case "limLow":
            return latex.stacked(part("e"), part("lim"))
        case "limUpp":
            return latex.stacked(part("e"), "", part("lim"))
        case "acc":
            return latex.accented(part("e"), setting("chr", "^"))
        case "groupChr":
            return latex.accented(part("e"), setting("chr", "⏟"))
        case "bar":
            return latex.accented(part("e"), "¯" if setting("pos", "") == "top" else "_")
        case "borderBox" | "phant":
            return latex.command("phantom" if element.tag == "phant" else "boxed", part("e"))
        case "m":
            return latex.matrix(map(from_omml, row.findall("e")) for row in element.findall("mr"))
        case "eqArr":
            rows = ([from_omml(row).replace("\\&", "&")] for row in element.findall("e"))
            return latex.matrix(rows, "aligned")
    return "".join(map(from_omml, element))
