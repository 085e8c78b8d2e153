"""A document with every node and mark, and the images that it shows."""

from io import BytesIO

from PIL import Image

from coscribe_document.tree import node
from tests.builders import bullets, doc, h, marked, n, p


def picture(width=400, height=160, kind="PNG", **options):
    shade = Image.linear_gradient("L").resize((width, height))
    image = Image.merge("RGB", (shade, shade, Image.new("L", shade.size, 200)))
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def front(yaml):
    return n("frontMatter", yaml)


def note(label):
    return node("footnoteReference", label=label)


def numbered(*items, **attrs):
    listed = (each if isinstance(each, tuple) else (each,) for each in items)
    return n("orderedList", *(n("listItem", *blocks) for blocks in listed), **attrs)


def cell(*blocks, **attrs):
    return n("tableCell", *blocks, **attrs)


def row(*cells):
    return n("tableRow", *(cell(each) if isinstance(each, str) else each for each in cells))


def header(*texts):
    return row(*(n("tableHeader", each) for each in texts))


def math(latex):
    return node("blockMath", latex=latex)


IMAGES = {"chart.png": picture(), "icon.png": picture(14, 14)}
FORMULAS = [
    r"x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a} + \sqrt[3]{y_i^2}",
    r"\sum_{i=1}^n \vec v_i \cdot \overline{w} = \int_0^1 \sin t \,\mathrm{d}t"
    r" + \lim_{n \to \infty} u_n",
    r"\begin{aligned} a &= \left(\frac{b}{c}\right)^2 \\ d + e &< \binom{n}{k} \end{aligned}",
    r"f(x) = \begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}^T \underbrace{a + b}_{n}",
    r"\boxed{z} \phantom{q} |x|",
    r"[0, 1) \cup \mathbb{R}^+ \ni \alpha, f'(x) \approx 3.5\%, a^* = -\infty",
    r"n! \Rightarrow \nabla \partial \{x\} \dots",
]
EVERY_NODE = doc(
    front("title: Annual review\nauthor: The secretariat\ndate: 12 March 2026\nlang: en"),
    node("tableOfContents"),
    h(1, "Words"),
    p(
        *(
            each
            for kind in ("bold", "italic", "strike", "underline", "highlight", "code")
            for each in (marked(kind, kind), ", ")
        ),
        "H",
        marked("2", "subscript"),
        "O and m",
        marked("2", "superscript"),
        ".",
        node("softBreak"),
        marked("A link", "link", href="https://example.org/a?b=1&c=2"),
        ", ",
        marked("one to the tables", "link", href="#tables"),
        " and ",
        node("emptyLink", href="https://example.org/empty"),
        " lead elsewhere.",
        note("first"),
        node("hardBreak"),
        "An icon ",
        node("image", src="icon.png", alt="Icon"),
        ", a formula ",
        node("inlineMath", latex=r"\hat\phi = r / n"),
        " and a key, ",
        node("htmlInline", html="<kbd>"),
        "Enter",
        node("htmlInline", html="</kbd>"),
        ", sit in the line.",
        note("first"),
    ),
    n("footnoteDefinition", p("The first footnote.", note("second")), "It goes on.", label="first"),
    n("footnoteDefinition", "The second footnote.", bullets("With a list"), label="second"),
    node("linkDefinition", label="unseen", href="https://example.org/unseen"),
    n("blockquote", "A quotation of two paragraphs.", "This is its end."),
    n("callout", "Callouts hold any block.", bullets("Such as a list", "of two"), kind="tip"),
    n(
        "blockquote",
        "A richer quotation:",
        n("blockquote", "An inner one."),
        numbered("Quoted step"),
    ),
    h(2, "Lists"),
    numbered(
        ("First step", bullets("Nested bullet", "Another"), "More of the first step"),
        ("Second step", n("table", header("Key", "Value"), row("in", "list")), "After the table"),
        ("Third step", n("codeBlock", "make all")),
    ),
    numbered("Seventh", "Eighth", start=7, tight=False),
    n("taskList", n("taskItem", "Done task", checked=True), n("taskItem", "Open task")),
    h(3, "Code"),
    n("codeBlock", "def check(n):\n    return n < 3 and n & 1\n\n# " + "a long line " * 12),
    n("htmlBlock", "<div>Visible <b>markup</b><!-- a comment --></div>"),
    node("horizontalRule"),
    node("pageBreak"),
    h(1, "Tables"),
    n(
        "table",
        header("Lot", "Description", "Amount"),
        row(
            cell("Tall", rowspan=2),
            cell(p("Roof", node("hardBreak"), "and gutters")),
            cell("48 000", align="right"),
        ),
        row(cell("Wide and centred", colspan=2, align="center")),
    ),
    n("callout", "Straight after a table.", kind="WARNING"),
    h(2, "Figures"),
    p(node("image", src="chart.png", alt="A gradient", title="The caption", width=300)),
    n("codeBlock", "flowchart LR\n  Draft -->|sent| Review --> Council", language="mermaid"),
    *map(math, FORMULAS),
    h(4, "Fourth level"),
    h(5, "Fifth level"),
    h(6, "Sixth level"),
    "The last paragraph.",
)
