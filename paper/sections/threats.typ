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

#let busy = (bench: [the main run], shelf: [the run of all the variants], changes: [the run of changing classes], classes: [@classes], large: [@gorm],
  pic: [@entries], linkage: [@links], languages: [@suites], programs: [@predictions]).pairs().filter(((run, _)) => runs.at(run).was-busy)
#if busy != () [
  *A busy core.* Some times in #listed(busy.map(array.last)) had too few quiet rounds, so they include those in which the core's other thread was busy.
]

#if metric(sample, "cycles") == none [
  *No hardware counters.* Cycles and branch misses were not measured
  (#sample.absent.at("cycles", default: "they were not asked for")).
] else [
  *Counters.* The results hold hardware counts, which this paper does not use.
]
The counts of @gorm come from a simulation that has no prefetching and does not say what a miss costs.

*One Foundation.* The recorded Objective-C programs run on GNUstep, are compiled by GCC, and but for Gorm are command-line tools. They share much library
code, so they are not independent, and a mean's interval takes the choice of them as fixed. Apple's frameworks have more classes
than Gorm.

*Tuning favours our designs.* `hybrid` was tuned on the traces of unar and autogsdoc, and one choice in its `lookup` on the four whole programs.
`patch` was tuned on plparse and on the traces of lsar and plparse, and the placing of its stubs was judged on all four traces.
@paths says how the hot files were chosen. `hybrid` and `patch` guess a new class's first table from its siblings', and `cold` is the best case for that guess.

*Replay is not the program.* Its methods do almost nothing, so tables and predictors stay warmer than they would, and
sends overlap more. It also keeps the cost of a first miss out of the time. The whole-program runs are the check on that.
They take turns, and after each a program must warm the processor's caches again.

*Not every event is a send.* The traces hold the `class_respondsToSelector` queries that GNUstep makes on GCC's runtime,
nearly all for methods that do not exist, and their time counts. libobjc2 is slow to say no, so a ratio against it on
the traces overstates what its `objc_msgSend` costs.
#let sends-only = ("monomorphic", "zipf").map(each => (each, ..("hybrid send", "libobjc2 send").map(key => subject(workload("bench", each), key))))
#if sends-only.all(each => each.last() != none) [
  With sends alone, `hybrid` takes #listed(sends-only.map(((on, ours, peer)) => [#ratio(versus(ours, peer)) its time on #raw(on)])).
]

*Peers are driven through their C interfaces,* with classes made at run time.
What we find of objc4’s policy is true of our version of it, without Apple's processors. Our constant caches lack Apple's
choice of selector addresses, and so are larger.

*Many comparisons.* Intervals are not corrected for their number, so about one in twenty of the comparisons between
equals will show a difference, and the fastest of several near equals looks a little better than it is.

*Sources.* We read the runtimes in their source, and the cited papers only in abstract.
