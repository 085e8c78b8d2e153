// Prints data.json. Text only ever arrives as strings, so nothing in a document is evaluated.
#import "formulas.typ": formula
#let data = json("data.json")
#let (sheet, styles, metrics) = data
#let colors = data.colors.pairs().map(((role, hex)) => (role, rgb(hex))).to-dict()
#let gap = styles.body.after * 1pt
#let rule = metrics.rule * 1pt + colors.rules

// A line is a box as tall as in a word processor, so that spacing means the same in both.
#let text-of = styles.pairs().map(((role, style)) => (role, (
  font: data.fonts.at(style.font),
  size: style.size * 1pt,
  fill: rgb(style.color),
  weight: if style.bold { "bold" } else { "regular" },
  style: if style.italic { "italic" } else { "normal" },
  top-edge: (1.15 * style.line_spacing + 0.69) / 2 * 1em,
  bottom-edge: -(1.15 * style.line_spacing - 0.69) / 2 * 1em,
))).to-dict()
#let aligns = (left: start, justify: start, center: center, right: right)

#let styled(role, body, side: none, after: none) = {
  let style = styles.at(role)
  let side = if side == none { style.align } else { side }
  set text(..text-of.at(role))
  set par(justify: side == "justify")
  set align(aligns.at(side))
  block(
    width: 100%,
    above: style.before * 1pt,
    below: if after == none { style.after } else { after } * 1pt,
    inset: (left: style.indent * 1pt),
    sticky: style.keep_with_next,
    body,
  )
}

#let shaded(fill, body) = highlight(fill: fill, top-edge: 0.9em, bottom-edge: -0.25em, body)
#let marks = (
  bold: strong,
  italic: emph,
  strike: strike,
  underline: underline,
  highlight: shaded.with(colors.highlight),
  subscript: sub,
  superscript: super,
  code: body => shaded(colors.shading, text(font: text-of.code.font, metrics.code_scale * 1em, body)),
  placeholder: text.with(fill: colors.muted, style: "italic"),
)

#let linked(target, body) = {
  if target == none { return body }
  link(if target.starts-with("#") { label(target.slice(1)) } else { target }, body)
}
#let anchored(name, body) = [#body#label(name)]
#let picture(it) = linked(
  it.link,
  image(it.file, width: it.width * 1pt, height: it.height * 1pt, fit: "stretch", alt: it.alt),
)

#let inline-printers = (
  Text: (it, _) => {
    // A space too thin to see lets a line break inside a word, and adds nothing to the text.
    let body = [#it.pieces.join(h(0.001pt))]
    for name in it.marks { body = marks.at(name)(body) }
    if it.link == none { body } else { linked(it.link, underline(text(colors.links, body))) }
  },
  LineBreak: (_, _) => linebreak(),
  Picture: (it, _) => box(picture(it)),
  Formula: (it, _) => formula(it),
  NoteCall: (it, note) => {
    let (name, number) = ("note" + str(it.number), str(it.number))
    if it.first { anchored(name, footnote(numbering: _ => number, note(number))) } else {
      // A call in a table's header is there once for each page.
      context link(query(label(name)).first().location(), super(number))
    }
  },
  PageNumber: (it, _) => context {
    str(if it.total { counter(page).final() } else { counter(page).get() }.first())
  },
)

#let inlines(items, note) = {
  []
  for it in items {
    if type(it) == str { it } else { inline-printers.at(it.type)(it, note) }
  }
}

#let paragraph(it, note) = {
  let body = if it.inlines == () { box(text(" ")) } else { inlines(it.inlines, note) }
  let body = if it.role == "title" { title(body) } else { par(body) }
  if it.anchor != none { body = anchored(it.anchor, body) }
  styled(it.role, body, side: it.align, after: it.after)
}

#let barred(color, body, ..options) = pad(left: metrics.bar / 2 * 1pt, block(
  width: 100%,
  stroke: (left: metrics.bar * 1pt + color),
  ..options,
  body,
))
#let bar-inset = (metrics.bar / 2 + metrics.bar_padding) * 1pt

// `blocks` prints what a block holds, and `note` prints a footnote by its number.
#let block-printers = (
  Paragraph: (it, _, note) => paragraph(it, note),
  Heading: (it, _, note) => styled("heading" + str(it.level), anchored(it.anchor, heading(
    level: it.level,
    outlined: it.listed,
    bookmarked: true,
    supplement: it.text,
    inlines(it.inlines, note),
  ))),
  Code: (it, ..) => styled("code", block(
    width: 100%,
    fill: colors.shading,
    inset: metrics.code_padding * 1pt,
    raw(it.text, block: true),
  )),
  Figure: (it, ..) => styled("figure", figure(
    picture(it.picture),
    caption: if it.caption != "" { text(..text-of.caption, it.caption) },
    numbering: none,
    gap: 4pt,
  )),
  Equation: (it, ..) => styled("figure", context {
    let shrink = it.width * 1pt / calc.max(1pt, measure(formula(it.formula)).width)
    set text(size: calc.min(1, shrink) * 1em)
    formula(it.formula)
  }),
  List: (it, blocks, note) => {
    let marker(index) = box(width: it.indent * 1pt, align(start, it.items.at(index).marker))
    let bodies = for item in it.items { (blocks(item.blocks, note),) }
    let shape = (tight: false, spacing: it.spacing * 1pt, body-indent: 0pt)
    set text(..text-of.at(it.role))
    block(above: 0pt, below: it.after * 1pt, if it.uniform { list(..shape, marker: marker(0), ..bodies) } else {
      enum(..shape, numbering: number => marker(number - 1), ..bodies)
    })
  },
  Quote: (it, blocks, note) => block(above: 0pt, below: gap, barred(
    colors.rules,
    inset: (left: bar-inset),
    quote(block: true, blocks(it.blocks, note)),
  )),
  Box: (it, blocks, note) => block(above: 0pt, below: metrics.table_gap * 1pt, barred(
    rgb(it.bar),
    fill: if it.fill != none { rgb(it.fill) },
    inset: (left: bar-inset, right: it.padding * 1pt, y: it.padding_y * 1pt),
    blocks(it.blocks, note),
  )),
  Table: (it, blocks, note) => {
    let cells = for cell in it.cells {
      (table.cell(
        x: cell.column,
        y: cell.row,
        colspan: cell.columns,
        rowspan: cell.rows,
        breakable: true,
        fill: if cell.header { colors.shading },
        blocks(cell.blocks, note),
      ),)
    }
    block(above: 0pt, below: metrics.table_gap * 1pt, table(
      columns: it.widths.map(width => width * 1pt),
      stroke: rule,
      inset: (x: metrics.cell_x * 1pt, y: metrics.cell_y * 1pt),
      ..if it.repeated > 0 { (table.header(..cells.slice(0, it.repeated)),) },
      ..cells.slice(it.repeated),
    ))
  },
  Rule: (..) => block(above: gap + 6pt, below: gap + 6pt, line(length: 100%, stroke: rule)),
  PageBreak: (..) => pagebreak(),
  Contents: (it, ..) => {
    styled("contents_title", par(it.title))
    block(above: 0pt, below: gap, outline(title: none))
  },
)

#let blocks(items, note) = {
  []
  for it in items { block-printers.at(it.type)(it, blocks, note) }
}

#let note(number) = {
  let (lead, ..rest) = data.footnotes.at(number)
  h(0.3em)
  inlines(lead.inlines, none)
  blocks(rest, none)
}

#let running(role, edge) = if data.at(role) != () {
  set text(..text-of.at(role))
  set par(justify: false)
  let parts = data.at(role).map(part => inlines(part, none))
  let (start, middle, end) = data.at(role).map(part => part != ())
  let columns = if middle { (1fr, auto, 1fr) } else if start and end { (1fr, 0pt, 1fr) } else {
    (if start { 1fr } else { 0pt }, 0pt, if end { 1fr } else { 0pt })
  }
  let distance = sheet.at(role + "_distance") * 1pt
  align(edge, pad(
    ..if edge == top { (top: distance) } else { (bottom: distance) },
    grid(columns: columns, align: (left, center, right), ..parts),
  ))
}

#set document(title: data.title, author: data.authors)
#set text(..text-of.body, lang: data.language, region: data.region, hyphenate: false, overhang: false)
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
#set page(
  width: sheet.width * 1pt,
  height: sheet.height * 1pt,
  margin: ("top", "bottom", "left", "right").map(side => (side, sheet.at(side) * 1pt)).to-dict(),
  header: running("header", top),
  footer: running("footer", bottom),
  header-ascent: 0pt,
  footer-descent: 0pt,
)
#set super(typographic: false, size: 0.65em)
#set sub(typographic: false, size: 0.65em)
#set footnote.entry(separator: line(length: 25%, stroke: rule), indent: 0pt, gap: 2pt)
#show footnote.entry: set text(..text-of.footnote)
#show title: set text(..text-of.title)
#show title: set block(spacing: 0pt)
#show heading: it => {
  set text(..text-of.at("heading" + str(it.level)))
  block(spacing: 0pt, it.body)
}
// A text font that has one sign of an emoji sequence, such as ♀, would show only that sign.
#let emoji = regex("\p{Emoji}(?:\p{Emoji_Modifier}|\x{fe0f}|\x{20e3}|\x{200d}\p{Emoji})+")
#show: body => if data.emoji_fonts != none {
  show emoji: set text(font: data.emoji_fonts)
  body
} else { body }
#show raw: set text(..text-of.code)
#show quote: set pad(x: 0pt)
#show quote: set block(spacing: 0pt)
// The entry has the heading's plain text, so that its footnotes and links are not repeated.
#show outline.entry: it => styled(
  "contents" + str(it.level - data.top_level + 1),
  link(it.element.location(), {
    it.element.supplement
    [ ]
    box(width: 1fr, repeat(gap: 0.5pt)[.])
    [ ]
    it.page()
  }),
)

#blocks(data.blocks, note)
