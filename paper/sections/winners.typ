#import "../words.typ": *

= Which design wins on which workload?

#let mean = trace-mean("bench")

// The fastest, and those that are not measurably slower.
#let standings(workload, path) = {
  let all = ranked(workload, on(path))
  if all != () {
    (best: all.first(), all: all, level: all.slice(1).filter(each => not is-above(versus(each, all.first()))))
  }
}

#let describe(path) = {
  let (best, all, level) = standings(mean, path)
  [On #raw(path) the least time is #name(best)'s, #ratio(metric(best, "time_vs_floor")) the floor's]
  if level != () [, with #listed(level.map(name)) within noise of it.]
  else if all.len() > 1 [; the next, #name(all.at(1)), takes #ratio(versus(all.at(1), best)) as long.]
  else [.]
}

#plot("bench", "time-geomean-traces")[
  Time per send as a mean over the traces, with 95% intervals. Lower is faster.
] <time>

*On the traces* (@time). #paths.map(describe).join([ ])
#let searches = ("binary", "linear").map(each => subject(mean, each + " lookup"))
With no cache, #listed(searches.map(each => [#name(each) takes #ratio(metric(each, "time_vs_floor"))]))
the floor's time.

#let sizes = ranked(mean, each => true, by: "size").rev().dedup(key: each => each.backend).rev()
From least memory to most, each on its largest path, they stand:
#listed(sizes.map(each => [#name(each) #size(value(each, "size"))])).
That is all the runtime's data, classes included. An inline probe also costs code: `hybrid`'s sites take #size(value(subject(mean, "hybrid inline"), "code_bytes")) on `inline`,
where those of any `lookup` take #size(value(subject(mean, "hybrid lookup"), "code_bytes")).

#let cases = workloads("bench").filter(each => each.kind != "mean")
#let keeps-answers(subject) = subject.backend not in ("linear", "binary")
#let cell(workload, path) = {
  let result = standings(workload, path)
  if result == none { return (gap, gap) }
  ([#name(result.best)#if result.level != () [†]], ratio(metric(result.best, "time_vs_floor")))
}
#let row(workload) = {
  let smallest = least(workload, keeps-answers, by: "size")
  (workload.name, paths.map(path => cell(workload, path)), name(smallest), size(value(smallest, "size")))
}

#[
  #set table(inset: (x: 3.2pt, y: 2.4pt))
  #sheet(
    [The fastest on each path, peers included, with its time relative to the floor; † marks a lead that is
      within noise. The last column is the smallest but for `linear` and `binary`, which cache nothing.],
    (left,) + (left, right) * 4,
    ([Workload], [lookup], [], [send], [], [inline], [], [Smallest], []),
    cases.map(row),
  ) <winners>
]

#let rankings = cases.map(each => paths.map(path => standings(each, path))).flatten().filter(each => each != none)
#let clear = rankings.filter(each => each.level == ()).map(each => each.best.backend)
#let tally = clear.dedup().map(each => (each, clear.filter(other => other == each).len())).sorted(key: each => -each.last())

*Workload by workload* (@winners). Of #rankings.len() contests, one for each workload and path,
#clear.len() have a winner that is measurably faster than every
other#if clear != () [: #listed(tally.map(((winner, wins)) => [#raw(winner) wins #wins]))].

#let shelf = trace-mean("shelf")
#let variants(path) = {
  let all = ranked(shelf, each => each.role == "variant" and each.path == path)
  let twin = subject(shelf, "hash-c " + path)
  if all == () { return }
  let (faster, slower) = (is-below, is-above).map(test => all.filter(each => test(versus(each, twin))).len())
  [On #raw(path), #faster of #all.len() are faster than `hash-c` and #slower slower. The fastest,
    #name(all.first()), #stands-to(versus(all.first(), subject(shelf, "hybrid " + path)), [`hybrid`]).]
}
#let smallest = least(shelf, each => each.role == "variant", by: "bytes")
#let twins = ranked(shelf, each => each.role == "core" and each.path == "lookup").map(each => (each, subject(shelf, each.backend + "-c lookup")))

#plot("shelf", "memory-geomean-traces")[
  Time against tables on `lookup`, as a mean over the traces. No point beats one on the Pareto front in both.
] <shelf>

*The variants* (@shelf). #variants("lookup") #variants("inline") The smallest is #name(smallest), with
#size(value(smallest, "bytes")) of tables. Against their twins in C, the hand-written `lookup`s take
#listed(twins.map(pair => [#ratio(versus(..pair)) (#name(pair.first()))])).

#let points = workloads("classes").sorted(key: each => each.value)
#let (few, many) = (points.first(), points.last())
#let growing = ranked(many, each => each.path == "lookup" or is-peer(each))
#let growth(each, name) = quotient(value(each, name), value(subject(few, each.key), name))
#let floor-time(point) = with-interval(metric(subject(point, "floor direct"), "time"), [~ns])

#sheet(
  [From #count(few.value) to #count(many.value) classes. Each class adds and overrides a few methods, and
    classes are met in random order. Time is relative to the floor.],
  (left, left) + (right,) * 5,
  ([Subject], [Path], [Time, #count(few.value)], [Time, #count(many.value)], [Memory, #count(few.value)],
    [Memory, #count(many.value)], [Memory grew]),
  growing.map(each => (
    name(each), each.path, (subject(few, each.key), each).map(at => ratio(metric(at, "time_vs_floor"))),
    (subject(few, each.key), each).map(at => size(value(at, "size"))), times(growth(each, "size")),
  )),
) <classes>

#let by-growth = growing.filter(each => growth(each, "size") != none).sorted(key: each => growth(each, "size"))
*As programs grow* (@classes). With #times(many.value / few.value) the classes, memory grows by
between #times(growth(by-growth.first(), "size")) (#name(by-growth.first())) and
#times(growth(by-growth.last(), "size")) (#name(by-growth.last())). The floor itself goes from
#floor-time(few) to #floor-time(many) a send. At #count(many.value) classes `hybrid`'s `lookup`
#stands-to(versus(subject(many, "hybrid lookup"), subject(many, "gcc lookup")), [`gcc`]).

#let leaders = paths.map(path => (path: path, ..standings(mean, path)))
#let leanest = sizes.find(keeps-answers)
*Answer.* On recorded programs, #listed(leaders.map(each => [#name(each.best) #if each.level == () [wins] else [shares the lead]
  on #raw(each.path)])). Of the main designs that keep their answers, #name(leanest) is the smallest.
#if tally.len() > 1 [No one design wins on every workload.]
