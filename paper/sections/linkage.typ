#import "../words.typ": *

= How much of a send's cost is linkage? <linkage>

A site reaches a shared runtime through the procedure linkage table. Linked statically, the same call is direct
and near. Inlining the probe removes the call altogether. We paired all three forms in one run.

#let mean = trace-mean("linkage")
#let calls = mean.subjects.values().filter(each => is-ours(each) and each.path in ("lookup", "send"))
#let static(each) = subject(mean, each.backend + " " + each.path + "-static")
#let inlined(each) = subject(mean, each.backend + " inline")
#let time(each) = with-interval(metric(each, "time"), [])

#sheet(
  [One probe, reached in three ways, as means over the traces. Ratios are paired, so they need not equal the
    quotients of the times.],
  (left, left) + (right,) * 4,
  ([Back end], [Path], [Shared, ns], [Static, ns], [Static / shared], [Inline / shared]),
  calls.map(each => (
    name(each), each.path, time(each), time(static(each)),
    ratio(versus(static(each), each)), ratio(versus(inlined(each), each)),
  )),
) <links>

// The share of a shared call's time that the other form saves.
#let saving(estimate) = (
  value: 1 - estimate.value,
  low: if estimate.high != none { 1 - estimate.high },
  high: if estimate.low != none { 1 - estimate.low },
)
#let share(estimate) = [#percent(saving(estimate).value)#interval(saving(estimate), as-text: percent)]
#let extremes(other) = {
  let sorted = calls.sorted(key: each => versus(other(each), each).value)
  (sorted.last(), sorted.first()).map(each => (who: each, ratio: versus(other(each), each)))
}
#let span(other) = extremes(other).map(end => [#share(end.ratio) (#name(end.who) #raw(end.who.path))]).join([ and ])

#let rivals(path) = {
  let all = ranked(mean, ours-on(path))
  (path: path, fast: all.first(), slow: all.last(), ratio: versus(all.first(), all.last()))
}
#let cases-where(test) = some(calls.filter(each => test(versus(static(each), each))).len())
#let algorithms = ("lookup", "send").map(rivals)

Static linking saves between #span(static) of a shared send's time (@links). It is measurably faster in
#cases-where(is-below) of the #calls.len() cases and slower in
#cases-where(is-above). Inlining saves between #span(inlined),
though a back end with a cell then also caches at the site. For scale, going from the slowest of these algorithms
to the fastest saves
#listed(algorithms.map(each => [#share(each.ratio) on #raw(each.path) (#name(each.slow) to #name(each.fast))])).

#let algorithm = algorithms.map(each => each.ratio).sorted(key: each => each.value).first()
#let weigh(estimate) = {
  if estimate.low == none or algorithm.low == none [cannot be weighed, for want of intervals, against]
  else if estimate.high < algorithm.low [is worth more than]
  else if estimate.low > algorithm.high [is worth less than]
  else [is not measurably different in worth from]
}

*Answer.* Where it matters most, shared linkage is #share(extremes(static).last().ratio) of a send's time. Each taken
at its best, static linking #weigh(extremes(static).last().ratio) the choice among these algorithms, and inlining
#weigh(extremes(inlined).last().ratio) that choice.
