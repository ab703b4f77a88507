#import "../words.typ": *

= Threats to validity <threats>

#let virtual = manifest.machine.at("virtual", default: none)
#let sample = subject(of-kind("bench", "trace").first(), "hybrid lookup")

*One processor.* Every time comes from one #manifest.machine.cpu.
#if virtual == true [
  It is a virtual machine, whose neighbours we cannot see; pairing cancels their noise only in part.
] else if virtual == none [The run did not record whether it is virtual.]
Dispatch leans on branch prediction, which differs from one processor to the next. The intervals cover noise and
layout on this one, and say nothing of another.

#if metric(sample, "cycles") == none [
  *No hardware counters.* Cycles, branch misses and cache misses were not measured
  (#sample.absent.at("cycles", default: "they were not asked for")). Where we name a cause for a time, it is a reading
  of the code and not a count.
] else [
  *Counters.* The results hold hardware counts, taken in passes that were not timed. This paper does not use them.
]

*One Foundation.* The recorded Objective-C programs are command-line tools on GNUstep, compiled by GCC. They share much library
code, so they are not independent, and a mean's interval takes the choice of them as fixed. Graphical applications and
Apple's frameworks have more classes and more sites. `hybrid` was tuned on the traces of unar and autogsdoc, after a first
look at them all, and one choice in its `lookup` was made by timing the whole programs. `patch` was tuned on lsar and plparse, though the placing of its stubs was judged on all four
traces. That favours them. Both guess a new class's first table from its siblings', and `cold` is the best case for that guess.

*Replay is not the program.* Its methods do almost nothing, so tables and predictors stay warmer than they would, and
sends overlap more. It also keeps the cost of a first miss out of the time. The whole-program runs are the check on that,
but only for `lookup`, the path that Debian's programs take. They take turns, and after each a program must warm the processor's caches again. `hybrid`'s `objc_msgSend` branches on a bit of the key to
give the predictor some history. That helps in replay, which has none of a program's own branches, and may help less
in a program.

*Not every event is a send.* The traces hold the `class_respondsToSelector` queries that GNUstep makes on GCC's runtime,
nearly all for methods that do not exist, and their time counts. libobjc2 is slow to say no, so a ratio against it on
the traces overstates what its `objc_msgSend` costs.
#let sends-only = ("monomorphic", "zipf").map(each => (each, ..("hybrid send", "libobjc2 send").map(key => subject(workload("bench", each), key))))
#if sends-only.all(each => each.last() != none) [
  With sends alone, `hybrid` takes #listed(sends-only.map(((on, ours, peer)) => [#ratio(versus(ours, peer)) its time on #raw(on)])).
]

*Peers are driven through their C interfaces,* with classes made at run time.
#if not runs.bench.is-weighed [Heap growth is a coarser measure than our own count: it includes the allocator's overhead,
  and leaves out what a peer allocated before the first send.] What
we find of objc4’s policy is true of our version of it, without Apple's processors. Our constant caches lack Apple's
choice of selector addresses, and so are larger.

*Many comparisons.* Intervals are not corrected for their number, so about one in twenty of the comparisons between
equals will show a difference, and the fastest of several near equals looks a little better than it is.

*Sources.* We read the runtimes in their source, and the cited papers only in abstract.
