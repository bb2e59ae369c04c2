// A puzzle book. `data` is what book.py gathers, and `picture` shows an SVG.

#let muted = luma(95)
#set document(title: data.title)
#set page(paper: data.paper, margin: (x: 19mm, top: 18mm, bottom: 21mm))
#set text(size: 10.5pt)
#show heading: set text(size: 18pt)
#show heading: set block(below: 4mm)

// As large as fits, but a small board is not blown up.
#let fitted(drawing, most) = layout(room => {
  let (width, height) = (drawing.width * 1pt, drawing.height * 1pt)
  picture(drawing.svg, width: width * calc.min(most, room.width / width, room.height / height))
})

#let caption(number, aside) = block(sticky: true, below: 0pt, inset: (bottom: 2mm))[
  #text(size: 13pt, weight: "bold", str(number)) #h(2mm) #text(fill: muted, aside)
]

#let opening(kind) = block(inset: (bottom: 5mm), below: 0pt, {
  heading(kind.title)
  if kind.rules.len() > 0 { list(..kind.rules) }
})

#let words(puzzle) = {
  if puzzle.clues.len() > 0 { enum(..puzzle.clues) }
  for line in puzzle.lines { par(line) }
}

// Pages of so many each. What does not fill the last one keeps its size.
#let sheets(entries, count, first, cell) = {
  let across = calc.max(1, calc.floor(calc.sqrt(count)))
  for (at, some) in entries.chunks(count).enumerate() {
    pagebreak(weak: true)
    grid(
      columns: (1fr,) * across, rows: (auto,) + (1fr,) * calc.ceil(count / across),
      column-gutter: 7mm, row-gutter: (0mm, 6mm),
      grid.cell(colspan: across, if at == 0 { first }), ..some.map(cell),
    )
  }
}

#v(1fr)
#align(center)[
  #text(size: 32pt, weight: "bold", data.title)
  #v(12mm)
  #set text(size: 13pt)
  #context {
    let pages = query(heading).map(each => str(each.location().page()))
    let rows = data.kinds.map(kind => (kind.title, kind.range)) + (("Solutions", ""),)
    table(
      columns: 3, stroke: none, align: (left, left, right), column-gutter: 8mm,
      ..rows.zip(pages).map(((row, page)) => (row.at(0), text(fill: muted, row.at(1)), page)).flatten(),
    )
  }
]
#v(2fr)

#set page(numbering: "1")
#for kind in data.kinds {
  if kind.is_wordy {
    for (at, puzzle) in kind.puzzles.enumerate() {
      pagebreak(weak: true)
      if at == 0 { opening(kind) }
      caption(puzzle.number, puzzle.difficulty)
      v(2mm)
      words(puzzle)
      // It takes what is left of the page, or else a page of its own.
      context if page.height - here().position().y < 125mm { pagebreak() }
      block(height: 1fr, fitted(puzzle.blank, 1))
    }
  } else {
    sheets(kind.puzzles, data.per_page, opening(kind), puzzle => grid(
      columns: 1fr, rows: (auto, auto, 1fr),
      caption(puzzle.number, puzzle.difficulty),
      words(puzzle),
      align(center, fitted(puzzle.blank, 1.05)),
    ))
  }
}

#let solved = data.kinds.map(kind => kind.puzzles.map(puzzle => (kind.title, puzzle))).join()
#let answer((title, puzzle)) = block(breakable: puzzle.answers.join("", default: "").len() > 600, {
  caption(puzzle.number, title)
  if puzzle.solution != none { block(above: 0pt, below: 2mm, fitted(puzzle.solution, 0.6)) }
  set text(size: 9pt)
  for line in puzzle.answers { par(line) }
})
#pagebreak(weak: true)
#heading("Solutions")
#grid(columns: (1fr,) * 3, gutter: 4mm, ..solved.map(answer))
