#import "../words.typ": *

#let mean = trace-mean("bench")
#let designs = (runs.bench.manifest.backends + runs.shelf.manifest.backends).filter(each => (
  each.role in ("core", "variant")
)).map(each => each.name).dedup()
#let peers = ranked(mean, is-peer)
#let verdicts = targets.rows.map(array.last)
#let verdicts-like(start) = verdicts.filter(each => each.starts-with(start)).len()

#let close = verdicts.filter(each => each.ends-with("within noise")).len()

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
  #let whole(backend) = subject(workload("patch", "geomean-programs"), backend + " lookup")
  Whole programs gain as much from the plainest cache as from ours: on `hash` they take
  #ratio(metric(whole("hash"), "cpu_time_vs_gcc")) their CPU time on GCC's. Inline caches that `patch` writes into
  their code take #ratio(versus(whole("patch"), whole("hybrid"))) the time of the same cache without them, and
  #ratio(metric(subject(workload("tenfold", "geomean-programs"), "patch lookup"), "cpu_time_vs_hybrid")) with ten times the input.
  We repeat the comparison on sends recorded from Ruby and Python. Of #verdicts.len() targets that we set for benchmarks,
  we meet #some(verdicts-like("met")) and miss #some(verdicts-like("missed"))#if close > 0 [
    (noise could reverse #close of these verdicts)]. Of #program-targets.len() for whole programs, we miss
  #some(missed-program-targets.len()). Brackets hold 95% intervals. Every
  measurement here, and each verdict on one, is computed from a folder of results: `make study` and
  `make paper` rewrite the paper for your machine.
])
