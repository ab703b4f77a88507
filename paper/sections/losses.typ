#import "../words.typ": *

= Where we lose

// For each run, workload and path, the fastest subject that beats hybrid by more than `margin`.
#let losses(test, margin) = {
  let all = ("bench", "changes", "classes", "large").map(workloads).flatten().filter(each => each.kind != "mean")
  for workload in all {
    for hybrid in ranked(workload, each => each.backend == "hybrid") {
      let winner = ranked(workload, each => test(each) and each.path == hybrid.path)
        .find(each => is-above(versus(hybrid, each), limit: margin))
      if winner != none { ((workload: workload, path: hybrid.path, winner: winner, ratio: versus(hybrid, winner)),) }
    }
  } + ()
}
// The worst decides where several runs measure a case.
#let worst-first(all) = all.sorted(key: each => -each.ratio.value).dedup(key: each => (each.workload.name, each.path))
#let to-peers = worst-first(losses(is-peer, 1))
#let to-ours = worst-first(losses(is-ours, 1.05))
#let most-rows-each = 5
#let shown = (to-peers, to-ours).map(all => {
  let kinds = all.dedup(key: each => (each.workload.family, each.winner.role))
  kinds.slice(0, calc.min(most-rows-each, kinds.len()))
}).flatten()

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
