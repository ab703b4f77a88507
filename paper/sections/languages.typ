#import "../words.typ": *

= Do the answers hold for Ruby's and Python's sends? <languages>

We recorded two programs in each language on its stock interpreter, with the real hierarchy and each method's real owner.
Replay runs their pattern of sends on our runtime. It says which design suits the
pattern, and nothing of the interpreter's own speed. The Python recorder sees calls, and not attribute lookups.

#let suites = (
  ([Objective-C], trace-mean("bench")),
  ..(("ruby", [Ruby]), ("python", [Python])).map(((stem, title)) => (
    title, workload("languages", "geomean-" + stem + "-traces"),
  )),
)
#let shown = ranked(suites.last().last(), each => true).sorted(key: each => paths.position(path => path == each.path))
#let cell(mean, each) = {
  let own = subject(mean, each.key)
  let text = ratio(metric(own, "time_vs_gcc"))
  if each.backend == "gcc" [1] else if own == least(mean, on(each.path)) { strong(text) } else { text }
}

#sheet(
  [Time relative to `gcc`, as a mean over each suite's traces. The least on each path is bold.],
  (left, left) + (right,) * suites.len(),
  ([Subject], [Path], ..suites.map(array.first)),
  shown.filter(each => each.backend != "gcc").map(each => (name(each), each.path, suites.map(suite => cell(suite.last(), each)))),
) <suites>

#let leader(mean, path) = {
  let all = ranked(mean, on(path))
  let level = all.slice(1).filter(each => not is-above(versus(each, all.first())))
  [#name(all.first()) on #raw(path)#if level != () [ (with #listed(level.map(name)) within noise)]]
}

*Answer* (@suites).
#for (title, mean) in suites.slice(1) [For #title the fastest are #listed(paths.map(path => leader(mean, path))). ]
#let changed = suites.slice(1).filter(((_, mean)) => paths.any(path => {
  let usual = subject(mean, least(suites.first().last(), on(path)).key)
  is-above(versus(usual, least(mean, on(path))))
}))
#if changed == () [No winner on the four Objective-C traces is measurably beaten in another suite.] else [
  A winner on the four Objective-C traces is measurably beaten for #listed(changed.map(array.first)).
]
