#import "../words.typ": *

#let mean = trace-mean("bench")
#let designs = (runs.bench.manifest.backends + runs.shelf.manifest.backends).filter(each => (
  each.role in ("core", "variant")
)).map(each => each.name).dedup()
#let peers = ranked(mean, is-peer)

#let against-peer(path) = {
  let (best, peer) = (least(mean, ours-on(path)), peers.find(on(path)))
  if peer != none [Our fastest #raw(path), #name(best), #stands-to(versus(best, peer), name(peer)).]
}

#pad(x: 1.2cm, y: 0.2cm, text(size: 9.3pt)[
  *Abstract.* We put #designs.len() ways of finding a method behind one Objective-C runtime, and time
  them beside #listed(peers.map(name)) on sends recorded from real programs.
  #against-peer("lookup") #against-peer("send")
  #if peers.any(on("send")) [The traces also hold queries that libobjc2 answers slowly (@threats).]
  #let inline = least(mean, ours-on("inline"))
  Compiled into the call site, #name(inline) takes #ratio(metric(inline, "time_vs_floor")) the time
  of a call with no lookup at all.
  #let whole(backend) = subject(workload("programs", "geomean-programs"), backend + " lookup")
  On `hash`, the plainest cache, unmodified programs take
  #ratio(metric(whole("hash"), "cpu_time_vs_gcc")) their CPU time on GCC's runtime, and on our `hybrid`
  #ratio(metric(whole("hybrid"), "cpu_time_vs_gcc")). Inline caches that `patch` writes into their code take #ratio(versus(whole("patch"), whole("hybrid"))) the time of `hybrid`, and
  #ratio(metric(subject(workload("tenfold", "geomean-programs"), "patch lookup"), "cpu_time_vs_hybrid")) with ten times the input.
  Compiled again with `hybrid`'s probe at their sites, three programs take
  #ratio(metric(subject(workload("paths", "geomean-rebuilt-programs"), "hybrid inline"), "cpu_time_vs_gcc")) their time on GCC's runtime.
  #let (small, tree) = ("hash-c lookup", "radix lookup").map(subject.with(workload("large", "trace-objc-gorm")))
  In a large application, a small hash table #stands-to(versus(small, tree), [our version of libobjc2's radix tree]), and its tables take
  #size(value(small, "bytes")) where the tree takes #size(value(tree, "bytes")).
  We repeat the comparison on sends recorded from Ruby and Python. Brackets hold 95% intervals. Every
  measurement here, and each verdict on one, is computed from a folder of results: `make study` and
  `make paper` rewrite the paper for your machine.
])
