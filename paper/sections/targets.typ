#import "../words.typ": *

= Targets, and where we lose

#let missed = targets.rows.filter(row => row.last().starts-with("missed"))
#let unmeasured = targets.rows.filter(row => row.last() == "not measured")
#let cell(text) = {
  let (text, ..interval) = text.split(" [")
  if text.starts-with("missed") { strong(text) } else { text }
  for each in interval [ #muted("[" + each)]
}

#sheet(
  targets.caption,
  (left, right, left, right, left),
  ([Target], [At most], [Compared], [Measured], [Verdict]),
  targets.rows.map(row => row.map(cell)),
) <targets>

@targets has the targets, each of which was set before the tuning that it judges.
#if missed == () [None is missed.] else [We miss #missed.len() of the #targets.rows.len().]
#if unmeasured != () [This study could not measure #unmeasured.len().]
In whole programs, `patch` misses #some(missed-program-targets.len()) of its #program-targets.len() targets:
#listed(program-targets.map(each => [#each.title is #times(each.value) (at most #times(each.limit))])).

// For each run, workload and path, the fastest subject that beats hybrid by more than `margin`.
#let losses(test, margin) = {
  let all = ("bench", "changes", "classes").map(workloads).flatten().filter(each => each.kind != "mean")
  for workload in all {
    for hybrid in ranked(workload, each => each.backend == "hybrid") {
      let winner = ranked(workload, each => test(each) and each.path == hybrid.path)
        .find(each => is-above(versus(hybrid, each), limit: margin))
      if winner != none { ((workload: workload, path: hybrid.path, winner: winner, ratio: versus(hybrid, winner)),) }
    }
  } + ()
}
// As with the targets, the worst decides where several runs measure a case.
#let worst-first(all) = all.sorted(key: each => -each.ratio.value).dedup(key: each => (each.workload.name, each.path))
#let to-peers = worst-first(losses(is-peer, 1))
#let to-ours = worst-first(losses(is-ours, 1.05))
#let most-rows = 8
#let shown = (to-peers + to-ours).dedup(key: each => (each.workload.family, each.winner.role))
#let shown = shown.slice(0, calc.min(most-rows, shown.len()))

Counting each synthetic workload, point of a curve and trace on each path, `hybrid` is measurably slower than a peer in
#plural(to-peers.len(), "case"), and more than 5% slower than another of our main back ends in #some(to-ours.len()).
#if shown != () [
  @losses gives the worst.
  #sheet(
    [Where `hybrid` loses: first to peers, then to our other back ends, with the worst case of each kind of workload.],
    (left, left, left, right, right),
    ([Workload], [Path], [Faster], [Its time, ns], [`hybrid` takes]),
    shown.map(each => (each.workload.name, each.path, name(each.winner), number(value(each.winner, "time")), ratio(each.ratio))),
  ) <losses>
]
#let outgrown = workloads("bench").filter(workload => workload.kind != "mean").filter(workload => {
  let (peer, hybrid) = (least(workload, is-peer, by: "size"), ranked(workload, each => each.backend == "hybrid", by: "size"))
  peer != none and hybrid != () and value(hybrid.last(), "size") > value(peer, "size")
})
#if outgrown == () [On no workload of @winners does it take more memory than the smallest peer.] else [
  On its largest path it takes more memory than the smallest peer on #listed(outgrown.map(each => raw(each.name))).
]
#let slowed = of-kind("programs", "program").filter(each => is-above(metric(subject(each, "hybrid lookup"), "cpu_time_vs_gcc")))
#if slowed == () [No whole program is measurably slower on it than on GCC's runtime.] else [
  Of the whole programs, it measurably slows #listed(slowed.map(each => each.name.trim("program-", at: start))).
]
