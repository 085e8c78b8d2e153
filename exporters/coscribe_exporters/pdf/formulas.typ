// A formula's terms as Typst's own mathematics. `text` is only ever a string.
#let present(term) = term != ("row", "", ())
#let scripted(base, parts, terms, below, above) = math.attach(base, ..{
  (:)
  if present(terms.at(1)) { ((below): parts.at(1)) }
  if present(terms.at(2)) { ((above): parts.at(2)) }
})

#let matrix(aligns, rows) = {
  // An alignment point after a cell pushes it right, and one before it pushes it left.
  let point = $&$.body
  let aligned = aligns.starts-with("rl")
  let cells = rows.map(row => {
    let row = row.zip(aligns.clusters())
    if aligned {
      row.chunks(2).map(pair => math.display(pair.first().first()) + point + pair.slice(1).map(cell => math.class("normal", []) + math.display(cell.first())).join())
    } else {
      row.map(((cell, side)) => (l: point + cell, r: cell + point).at(side, default: cell))
    }
  })
  math.mat(delim: none, row-gap: 0.4em, column-gap: 0.9em, ..cells)
}

#let printers = (
  row: (_, parts, _) => parts.sum(default: []),
  symbol: (text, ..) => [#symbol(text)],
  number: (text, ..) => [#text],
  function: (text, ..) => math.op(text),
  text: (text, ..) => math.upright(text),
  space: (text, ..) => h(float(text) * 1em),
  fraction: (_, parts, _) => math.frac(..parts),
  stack: (_, parts, _) => math.vec(delim: none, ..parts),
  root: (_, parts, terms) => math.root(if present(terms.at(1)) { parts.at(1) }, parts.at(0)),
  scripts: (_, parts, terms) => scripted(math.scripts(parts.at(0)), parts, terms, "br", "tr"),
  limits: (_, parts, terms) => scripted(math.limits(parts.at(0)), parts, terms, "b", "t"),
  accent: (text, parts, _) => math.accent(parts.at(0), text),
  over: (text, parts, _) => if text == "⏞" { math.overbrace(..parts) } else { math.overline(..parts) },
  under: (text, parts, _) => if text == "⏟" { math.underbrace(..parts) } else { math.underline(..parts) },
  fenced: (_, parts, _) => math.lr(parts.sum()),
  matrix: (text, rows, _) => matrix(text, rows),
  box: (_, parts, _) => box(stroke: 0.5pt, inset: (x: 3pt, top: 3pt), outset: (bottom: 4pt), math.equation(..parts)),
  phantom: (_, parts, _) => hide(..parts),
)

#let print(term) = {
  let (kind, text, terms) = term
  let parts = ()
  for each in terms {
    parts.push(if kind == "matrix" { each.at(2).map(print) } else { print(each) })
  }
  printers.at(kind)(text, parts, terms)
}

#let formula(it) = math.equation(block: it.display, alt: it.latex, print(it.term))
