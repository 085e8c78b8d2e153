// Prints data.json. Text only ever arrives as strings, so nothing in a document is evaluated.
// Each block, `set` and call costs time and memory, so common things are printed with the fewest.
#import "formulas.typ": formula
#let data = json("data.json")
#let (sheet, styles, metrics) = data
#let colors = data.colors.pairs().map(((role, hex)) => (role, rgb(hex))).to-dict()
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

// Of two such spaces that meet, the larger stays.
#let space(points) = v(points * 1pt, weak: true)

#let in-style(role, body, side: none) = {
  let side = if side == none { styles.at(role).align } else { side }
  set text(..text-of.at(role))
  set par(justify: side == "justify")
  set align(aligns.at(side))
  body
}

#let styled(role, body, side: none, after: none) = {
  let style = styles.at(role)
  if style.rule > 0 {
    let stroke = (bottom: style.rule * 1pt + rgb(style.color))
    let inset = (bottom: (metrics.rule_padding + style.rule / 2) * 1pt)
    body = block(width: 100%, stroke: stroke, inset: inset, body)
  }
  if style.keep_with_next or style.indent > 0 {
    body = block(width: 100%, inset: (left: style.indent * 1pt), sticky: style.keep_with_next, body)
  }
  if style.before > 0 { space(style.before) }
  in-style(role, body, side: side)
  space(if after == none { style.after } else { after })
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
  // An anchor in a table's header is there once for each page.
  if target.starts-with("#_Place") {
    return context link(query(label(target.slice(1))).first().location(), body)
  }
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
    if it.link == none { body } else { linked(it.link, text(colors.links, body)) }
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
    str(if it.total { counter(page).final().first() } else { here().page() })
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
  body = if it.role in ("title", "cover_title") { title(text(..text-of.at(it.role), body)) } else { par(body) }
  if it.anchor != none { body = anchored(it.anchor, body) }
  // After a block, even an empty one, a space holds at the top of a page.
  if it.before != none { block() + space(it.before) }
  set text(dir: if it.rtl { rtl } else { ltr })
  styled(it.role, body, side: it.align, after: it.after)
}

// Beside a bar, or in a frame. Only what has a fill needs room on its other sides.
#let boxed(body, color, fill, framed) = {
  let thickness = if framed { metrics.frame } else { metrics.bar } * 1pt
  let room = if fill != none { (right: metrics.bar_padding * 1pt, y: metrics.box_padding * 1pt) }
  block(
    width: 100%,
    stroke: if framed { thickness + color } else { (left: thickness + color) },
    fill: fill,
    outset: (left: -thickness / 2),
    inset: (left: thickness + metrics.bar_padding * 1pt) + room,
    body,
  )
}

// `blocks` prints what a block holds, and `note` prints a footnote by its number.
#let block-printers = (
  Paragraph: (it, _, note) => paragraph(it, note),
  Heading: (it, _, note) => {
    let style = styles.at(it.role)
    set text(dir: rtl) if it.rtl
    space(style.before)
    anchored(it.anchor, heading(
      level: it.level,
      outlined: it.listed,
      bookmarked: true,
      text(..text-of.at(it.role), inlines(it.inlines, note)),
    ))
    space(style.after)
  },
  Code: (it, ..) => {
    let body = for (words, role) in it.tokens {
      if role == none { words } else { text(colors.at(role), words) }
    }
    // `raw` tags it as code.
    show raw: _ => block(width: 100%, fill: colors.shading, inset: metrics.code_padding * 1pt, {
      set align(left)
      text(..text-of.code, dir: ltr, body)
    })
    space(styles.code.before)
    raw(" ", block: true)
    space(styles.code.after)
  },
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
    let (indent, markers) = (it.indent * 1pt, it.markers)
    let bodies = for item in it.items { (blocks(item, note),) }
    let shape = (tight: false, spacing: it.spacing * 1pt, body-indent: 0pt)
    set text(dir: rtl) if it.rtl
    if it.uniform { list(..shape, marker: block(width: indent, align(start, markers.first())), ..bodies) } else {
      enum(..shape, numbering: number => block(width: indent, markers.at(number - 1)), ..bodies)
    }
    space(it.after)
  },
  Quote: (it, blocks, note) => {
    let body = quote(block: true, blocks(it.blocks, note))
    boxed(body, colors.rules, if it.boxed { colors.shading }, it.boxed)
    space(styles.quote.after)
  },
  Box: (it, blocks, note) => {
    let body = in-style("body", blocks(it.blocks, note))
    boxed(body, rgb(it.bar), if it.fill != none { rgb(it.fill) }, it.framed)
    space(metrics.table_gap)
  },
  Table: (it, blocks, note) => {
    let cells = for (x, y, across, down, is-header, side, content) in it.cells {
      let body = blocks(content, note)
      (table.cell(
        x: x,
        y: y,
        colspan: across,
        rowspan: down,
        breakable: true,
        align: aligns.at(side),
        fill: if is-header { colors.shading },
        if is-header { in-style("header_cell", body, side: side) } else { body },
      ),)
    }
    in-style("cell", table(
      columns: it.widths.map(width => width * 1pt),
      stroke: if it.open_sides { (x: none, y: rule) } else { rule },
      inset: (x: metrics.cell_x * 1pt, y: metrics.cell_y * 1pt),
      ..if it.repeated > 0 { (table.header(repeat: it.repeats, ..cells.slice(0, it.repeated)),) },
      ..cells.slice(it.repeated),
    ))
    space(metrics.table_gap)
  },
  Rule: (..) => {
    let gap = space(styles.body.after + 6)
    gap + line(length: 100%, stroke: rule) + gap
  },
  PageBreak: (..) => pagebreak() + block(),
  Contents: (it, ..) => {
    // The entry has the heading's plain text, so that its footnotes and links are not repeated.
    let entries = it.entries
    show outline.entry: entry => {
      let (role, words, is-rtl) = entries.at(str(entry.element.label))
      let dots = line(length: 100%, stroke: (paint: colors.text, thickness: 1pt, dash: (1pt, 2pt)))
      set text(dir: rtl) if is-rtl
      styled(role, block(link(entry.element.location(), {
        words + " "
        box(width: 1fr, dots)
        " " + str(entry.element.location().page())
      })))
    }
    styled("contents_title", par(it.title))
    outline(title: none)
    space(styles.body.after)
  },
  Cover: (it, blocks, note) => blocks(it.blocks, note) + if not it.last { pagebreak() + block() },
  Addresses: (it, blocks, note) => {
    let window = it.window
    place(
      top + left,
      dx: (window.left - sheet.left) * 1pt,
      dy: (window.top - sheet.top) * 1pt,
      block(width: window.width * 1pt, blocks(it.recipient, note)),
    )
    grid(
      columns: (it.left * 1pt, it.width * 1pt),
      block(height: it.height * 1pt),
      blocks(it.sender, note),
    )
    space(metrics.table_gap)
  },
  Signature: (it, _, note) => {
    space(styles.signature.before)
    block(breakable: false, {
      // A block that has already crossed a page cannot be made to follow. The writer tries again.
      context if data.may_retry and here().page() > 1 and here().position().y < (sheet.top + 1) * 1pt {
        panic("lone signature")
      }
      paragraph(it, note)
    })
  },
)

// A paragraph in the style of its container is only its inlines and the space after it.
#let blocks(items, note) = {
  []
  for it in items {
    if type(it) == array {
      par(for each in it.first() {
        if type(each) == str { each } else { inline-printers.at(each.type)(each, note) }
      })
      v(it.last() * 1pt, weak: true)
    } else if it.type == "kept" {
      block(sticky: true, width: 100%, blocks(it.blocks, note))
    } else {
      block-printers.at(it.type)(it, blocks, note)
    }
  }
}

#let note(number) = {
  let (lead, rest) = data.footnotes.at(number)
  h(0.3em)
  inlines(lead, none)
  blocks(rest, none)
}

#let running-line(role, parts) = if parts != () {
  let (start, middle, end) = parts.map(part => part != ())
  let columns = if middle { (1fr, auto, 1fr) } else if start and end { (1fr, 0pt, 1fr) } else {
    (if start { 1fr } else { 0pt }, 0pt, if end { 1fr } else { 0pt })
  }
  let cells = parts.map(part => inlines(part, none))
  in-style(role, grid(columns: columns, align: (left, center, right), ..cells))
}
#let margins(it) = (
  header: if it.logo != none or it.header != () {
    place(top, dy: sheet.header_distance * 1pt, block(width: 100%, {
      if it.logo != none { paragraph(it.logo, none) }
      running-line("header", it.header)
    }))
  },
  footer: place(bottom, dy: -sheet.footer_distance * 1pt, running-line("footer", it.footer)),
)
#let running(role) = {
  let usual = margins(data.running).at(role)
  if data.first_running == none { return usual }
  let first = margins(data.first_running).at(role)
  context if here().page() == 1 { first } else { usual }
}

#set document(title: data.title, author: data.authors)
#set document(date: datetime.today()) if data.dated
#set text(..text-of.body, lang: data.language, region: data.region, dir: ltr, hyphenate: false, overhang: false)
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple", justify: styles.body.align == "justify")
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
#set enum(number-align: start + top)
#set footnote.entry(separator: line(length: 25%, stroke: rule), indent: 0pt, gap: 2pt)
#show footnote.entry: set text(..text-of.footnote)
#show footnote.entry: set par(justify: false)
#show title: it => block(it.body)
#show heading: set par(justify: false)
#show heading: set block(width: 100%)
// A text font that has one sign of an emoji sequence, such as ♀, would show only that sign.
#let emoji = regex("\p{Emoji}(?:\p{Emoji_Modifier}|\x{fe0f}|\x{20e3}|\x{200d}\p{Emoji})+")
#show: body => if data.emoji_fonts != none {
  show emoji: set text(font: data.emoji_fonts)
  body
} else { body }
#show quote: it => block(width: 100%, it.body)

#block()
#blocks(data.blocks, note)
