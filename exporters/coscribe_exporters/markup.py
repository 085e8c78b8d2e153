"""Write XML as strings, which is many times faster than building it as objects."""

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def attribute(text: str) -> str:
    """For use between double quotes."""
    return escape(text).replace('"', "&quot;").replace("\n", "&#10;")


def xml_part(root: str, namespaces: dict[str, str], content: str, attributes: str = "") -> str:
    declared = "".join(f' xmlns:{prefix}="{uri}"' for prefix, uri in namespaces.items())
    return f"{DECLARATION}<{root}{declared}{attributes}>{content}</{root}>"
