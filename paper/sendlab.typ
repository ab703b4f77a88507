// No measurement is typed in the paper: data.typ reads them, and words.typ words them.
#import "words.typ": *

#set document(title: "What an Objective-C message costs")
#set page(paper: "a4", margin: (x: 2.1cm, y: 2cm), numbering: "1")
#set text(size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true, spacing: 0.95em, leading: 0.55em)
#set heading(numbering: "1")
#show heading: set text(size: 12pt)
#show heading: set block(below: 0.8em)
#show raw: set text(size: 1.03em)
#show raw: box
#set table(stroke: none, inset: (x: 5pt, y: 2.4pt))
#show table: set text(size: 8.5pt)
#show table: set par(justify: false)
#show figure.where(kind: table): set figure.caption(position: top)
#show figure.caption: caption => align(left, text(size: 8.8pt, caption))
#show figure.where(kind: table): set block(spacing: 1.4em)
#set place(clearance: 1.2em)

#align(center)[
  #text(size: 17pt, weight: "bold")[What an Objective-C message costs]

  Dispatch designs measured on recorded programs, with sendlab #manifest.version

  #muted[#manifest.machine.cpu, #manifest.date.slice(0, 10)]
]

#if runs.values().any(run => run.manifest.quick) {
  align(center, box(stroke: 0.7pt, inset: 6pt)[*This copy was built from quick runs. Do not quote it.*])
}

#include "sections/abstract.typ"
#include "sections/designs.typ"
#include "sections/method.typ"
#include "sections/winners.typ"
#include "sections/large.typ"
#include "sections/growth.typ"
#include "sections/inline_caches.typ"
#include "sections/linkage.typ"
#include "sections/patching.typ"
#include "sections/paths.typ"
#include "sections/languages.typ"
#include "sections/programs.typ"
#include "sections/losses.typ"
#include "sections/threats.typ"

#set text(size: 8.8pt)
#bibliography("references.yml", title: [References], style: "association-for-computing-machinery")
