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
    inset: (left: style.indent * 1pt, bottom: if style.rule > 0 { (metrics.rule_padding + style.rule / 2) * 1pt } else { 0pt }),
    stroke: if style.rule > 0 { (bottom: style.rule * 1pt + rgb(style.color)) },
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
  Anchor: (it, _) => anchored(it.name, metadata(none)),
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
  let body = if it.role in ("title", "cover_title") { title(text(..text-of.at(it.role), body)) } else { par(body) }
  if it.anchor != none { body = anchored(it.anchor, body) }
  if it.before != none { v(it.before * 1pt) }
  set text(dir: rtl) if it.rtl
  styled(it.role, body, side: it.align, after: it.after)
}

// Beside a bar, or in a frame. Only what has a fill needs room on its other sides.
#let boxed(body, color, fill, framed, below) = {
  let (thickness, room) = (if framed { metrics.frame } else { metrics.bar }, int(fill != none) * 1pt)
  block(above: 0pt, below: below, inset: (left: thickness / 2 * 1pt), block(
    width: 100%,
    stroke: if framed { thickness * 1pt + color } else { (left: thickness * 1pt + color) },
    fill: fill,
    inset: (left: (thickness / 2 + metrics.bar_padding) * 1pt, right: metrics.bar_padding * room, y: metrics.box_padding * room),
    body,
  ))
}

// `blocks` prints what a block holds, and `note` prints a footnote by its number.
#let block-printers = (
  Paragraph: (it, _, note) => paragraph(it, note),
  Heading: (it, _, note) => {
    set text(dir: rtl) if it.rtl
    styled("heading" + str(it.level), anchored(it.anchor, heading(
      level: it.level,
      outlined: it.listed,
      bookmarked: true,
      supplement: it.text,
      inlines(it.inlines, note),
    )))
  },
  Code: (it, ..) => styled("code", block(
    width: 100%,
    fill: colors.shading,
    inset: metrics.code_padding * 1pt,
    {
      show raw: _ => for (words, role) in it.tokens { if role == none { words } else { text(colors.at(role), words) } }
      raw("", block: true)
    },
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
    set text(dir: rtl) if it.rtl
    block(above: 0pt, below: it.after * 1pt, if it.uniform { list(..shape, marker: marker(0), ..bodies) } else {
      enum(..shape, numbering: number => marker(number - 1), ..bodies)
    })
  },
  Quote: (it, blocks, note) => boxed(
    quote(block: true, blocks(it.blocks, note)),
    colors.rules,
    if it.boxed { colors.shading },
    it.boxed,
    gap,
  ),
  Box: (it, blocks, note) => boxed(
    blocks(it.blocks, note),
    rgb(it.bar),
    if it.fill != none { rgb(it.fill) },
    it.framed,
    metrics.table_gap * 1pt,
  ),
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
      stroke: if it.open_sides { (y: rule) } else { rule },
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
  Cover: (it, blocks, note) => blocks(it.blocks, note) + pagebreak(weak: true),
  Addresses: (it, blocks, note) => {
    let window = it.window
    place(
      top + left,
      dx: (window.left - sheet.left) * 1pt,
      dy: (window.top - sheet.top) * 1pt,
      block(width: window.width * 1pt, blocks(it.recipient, note)),
    )
    block(above: 0pt, below: metrics.table_gap * 1pt, grid(
      columns: (it.left * 1pt, it.width * 1pt),
      block(height: it.height * 1pt),
      blocks(it.sender, note),
    ))
  },
  Signature: (it, _, note) => {
    set block(breakable: false)
    paragraph(it, note)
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

#let running-line(role, parts) = if parts != () {
  set text(..text-of.at(role))
  set par(justify: false)
  let (start, middle, end) = parts.map(part => part != ())
  let columns = if middle { (1fr, auto, 1fr) } else if start and end { (1fr, 0pt, 1fr) } else {
    (if start { 1fr } else { 0pt }, 0pt, if end { 1fr } else { 0pt })
  }
  block(spacing: 0pt, grid(columns: columns, align: (left, center, right), ..parts.map(part => inlines(part, none))))
}
#let margins(it) = (
  header: align(top, pad(top: sheet.header_distance * 1pt, {
    if it.logo != none { paragraph(it.logo, none) }
    running-line("header", it.header)
  })),
  footer: align(bottom, pad(bottom: sheet.footer_distance * 1pt, running-line("footer", it.footer))),
)
#let running(role) = {
  let usual = margins(data.running).at(role)
  if data.first_running == none { return usual }
  let first = margins(data.first_running).at(role)
  context if here().page() == 1 { first } else { usual }
}

#set document(title: data.title, author: data.authors)
#set text(..text-of.body, lang: data.language, region: data.region, dir: ltr, hyphenate: false, overhang: false)
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
#set page(
  width: sheet.width * 1pt,
  height: sheet.height * 1pt,
  margin: ("top", "bottom", "left", "right").map(side => (side, sheet.at(side) * 1pt)).to-dict(),
  header: running("header"),
  footer: running("footer"),
  header-ascent: 0pt,
  footer-descent: 0pt,
)
#set super(typographic: false, size: 0.65em)
#set sub(typographic: false, size: 0.65em)
#set footnote.entry(separator: line(length: 25%, stroke: rule), indent: 0pt, gap: 2pt)
#show footnote.entry: set text(..text-of.footnote)
#show title: it => block(spacing: 0pt, it.body)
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
