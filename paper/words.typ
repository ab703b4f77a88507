// From estimates to words, tables and figures. A verdict comes only from an interval.
#import "data.typ": *

#let gap = [--]

#let fixed(number, digits) = {
  let text = str(int(calc.round(calc.abs(number) * calc.pow(10, digits))))
  text = "0" * calc.max(0, digits + 1 - text.len()) + text
  let whole = text.slice(0, text.len() - digits)
  let groups = whole.rev().clusters().chunks(3).map(array.join).join(",").rev()
  (if number < 0 { "−" } + groups + if digits > 0 { "." + text.slice(-digits) })
}
#let count(number) = if number == none { gap } else { fixed(number, 0) }
#let number(value) = if value == none { gap } else {
  fixed(value, if value >= 99.95 { 0 } else if value >= 9.995 { 1 } else if value >= 0.0995 { 2 } else { 3 })
}
#let times(value) = if value == none { gap } else [#number(value)×]
#let percent(share) = if share == none { gap } else {
  [#fixed(100 * share, if calc.abs(share) < 0.0995 { 1 } else { 0 })%]
}
#let size(bytes) = if bytes == none { gap } else if bytes < 1000 [#count(bytes)~B] else {
  if bytes < 999500 [#number(bytes / 1e3)~kB] else [#number(bytes / 1e6)~MB]
}

#let muted(body) = text(fill: luma(85), size: 0.88em, body)
#let interval(estimate, as-text: number) = if estimate.low != none [
  #box(muted[\[#as-text(estimate.low), #as-text(estimate.high)\]])]
#let with-interval(estimate, unit) = if estimate == none { gap } else {
  [#number(estimate.value)#unit#interval(estimate)]
}
#let ratio(estimate) = with-interval(estimate, [×])

#let name(subject) = if subject == none { gap } else { raw(subject.backend) }
#let listed(items) = items.join([, ], last: [ and ])
#let some(amount) = if amount == 0 [none] else [#amount]
#let plural(amount, noun) = [#amount #noun#if amount != 1 [s]]

// For a ratio of times.
#let than(estimate) = {
  if estimate == none [not measured against]
  else if is-below(estimate) [faster than]
  else if is-above(estimate) [slower than]
  else [not measurably different from]
}
// "is faster than gcc, at 0.80× [0.78, 0.82] its time"
#let stands-to(estimate, other) = {
  [is #than(estimate) #other]
  if estimate != none [, at #ratio(estimate) its time]
}

#let sheet(caption, align, header, rows) = figure(
  caption: caption,
  table(
    columns: align.len(),
    align: align,
    table.hline(stroke: 0.7pt),
    table.header(..header.map(strong)),
    table.hline(stroke: 0.4pt),
    ..rows.flatten(),
    table.hline(stroke: 0.7pt),
  ),
)

// A plot of the report's, in the paper's typeface.
#let plot(run, stem, caption) = figure(caption: caption, placement: auto, {
  let svg = read(folder + "/" + run + "/figures/plots/" + stem + ".svg").replace("Helvetica", "Libertinus Serif")
  image(bytes(svg), width: 90%)
})
