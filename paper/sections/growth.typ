#import "../words.typ": *

= Should objc4 discard its cache when it grows?

When objc4’s table fills, it is replaced by an empty one of twice the size. A comment in the source says
that this is thought to save memory at the cost of more fills, and asks for it to be measured
again~@objc4. `hash-c` discards likewise. `rehash` is the same code, but carries the entries over.

#let pair(workload) = (subject(workload, "rehash lookup"), subject(workload, "hash-c lookup"))
#let kept-over-discarded(workload, name) = quotient(..pair(workload).map(each => value(each, name)))
#let time(run, name) = versus(..pair(workload(run, name)))
#let traces = of-kind("shelf", "trace")

#sheet(
  [Discarding against keeping a growing cache's entries. Misses and memory are exact, over the whole trace.
    Times are those of keeping, relative to discarding.],
  (left,) + (right,) * 6,
  ([Trace], [Misses, discard], [keep], [Memory, discard], [keep], [Warm replay], [Whole program]),
  traces.map(trace => (
    trace.name.trim("trace-", at: start),
    pair(trace).rev().map(each => count(value(each, "misses"))),
    pair(trace).rev().map(each => size(value(each, "bytes"))),
    ratio(time("shelf", trace.name)), ratio(time("programs", trace.name.replace("trace-", "program-"))),
  )),
) <discard>

#let (misses, memory) = ("misses", "bytes").map(name => geometric-mean(traces.map(each => kept-over-discarded(each, name))))
#let rarest = calc.max(..traces.map(each => value(pair(each).last(), "miss_ratio")))
#let (replay, whole, cold) = (time("shelf", "geomean-traces"), time("programs", "geomean-programs"), time("changes", "cold"))

As a mean over the traces, keeping has #times(misses) the misses of discarding and #times(memory) its memory
(@discard). Even when discarding, at most #count(calc.ceil(1e6 * rarest)) sends in a million miss on any of these.
In warm replay, keeping #stands-to(replay, [discarding]). In whole programs, which pay for every miss, it
#stands-to(whole, [discarding]). On first sends to new classes, where tables grow all the time and nothing is
sent twice, it #stands-to(cold, [discarding]).

*Answer.*
#if memory > 1 [Discarding does save memory, #percent(1 - 1 / memory) of it.] else [Discarding saves no memory here.]
#if is-below(whole) [
  It costs whole programs measurable time, so it is worth having only where memory comes first.
] else if is-above(whole) [
  Whole programs run faster with it, so objc4 should go on discarding.
] else [
  These runs cannot show that it changes a whole program's time,
  so #if memory > 1 [they give objc4 no reason to stop.] else [they favour neither policy.]
]
