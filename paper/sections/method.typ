#import "../words.typ": *

= Method

#let traces = of-kind("bench", "trace")
#let describe(trace) = {
  let sends = value(subject(trace, "floor direct"), "sends")
  [#trace.name.trim("trace-", at: start) (#number(quotient(sends, 1e6)))]
}

*Workloads.* We recorded every message of unmodified Debian programs, with its call site, every
`class_respondsToSelector` and every change to a class. In millions of events they are #listed(traces.filter(is-real).map(describe)). A
_mean over the traces_ is the geometric mean of these.
#if not traces.all(is-real) [
  They soon stop changing their classes, so we add a program of our own that never stops,
  #listed(traces.filter(each => not is-real(each)).map(describe)), and keep it out of means.
]
Replay gives each recorded site its own machine code, which calls the runtime through the procedure linkage table as the
programs do, and each method its own body, so that branch
predictors and inline caches see what they saw in the program. Time comes from fixed windows spread
over a trace, with caches warm; memory and misses come from one pass over all of it, from cold.
Synthetic workloads each isolate one effect. Every pass checks a checksum of the methods that it reached.

*The floor* runs the same sites and calls the known method through a pointer. It is a baseline and not
a bound: a conditional branch on the class can help the processor to predict the call that follows, so
a ratio may fall below 1. The replay's own jump from site to site is in every time, which draws all
ratios towards 1.

*Pairing.* Each subject runs in its own process. The processes of one workload stay alive on one CPU and
take turns in slices of #(manifest.slice_nanoseconds / 1e6)~ms, in shuffled order and then in reverse,
and ratios are taken within a round, so that what slows the machine cancels. A _process set_ is up to
#manifest.rounds rounds, and gives one sample. One binary is only one draw from the possible
layouts~@stabilizer, so each set has new processes and another layout of code and data.
#if manifest.at("sibling_quiet_limit", default: none) != none [
  Work on the core's other thread slows unlike designs unequally, so rounds in which it was busy are left out where enough
  others remain. Whole programs use every turn.
]
Every run has at least #plural(calc.min(..runs.values().map(run => run.manifest.sets)), "set").
We give the Hodges–Lehmann estimate with its 95% Wilcoxon interval.
A mean's interval combines those of its members.
Whole programs take turns too, of a few milliseconds.
We call one subject faster or slower than another only if the interval of their paired ratio excludes 1.

*Memory,* wherever peers take part, is all that a runtime holds in blocks, pages and variables, its classes included,
and is taken in one way for every subject. A back end's _tables_ are its dispatch data, counted exactly, with call-site
cells and records of failed lookups.

#let machine = manifest.machine
#let commits = runs.values().map(run => run.manifest.commit).dedup().filter(each => each != "")
#let libraries = for each in manifest.backends {
  let library = each.at("library", default: none)
  if library != none and library.at("version", default: none) not in (none, "") { ([#raw(each.name) #library.version],) }
} + ()
*Machine.* #machine.cpu (#machine.architecture), #plural(machine.cores, "core"), Linux #machine.kernel,
#manifest.compiler with #manifest.flags.split().map(flag => box(raw(flag))).join[ ]#if commits != () [; sendlab at #listed(commits.map(raw))].
#if libraries != () [The peers are #listed(libraries).]
Runtimes are shared libraries, and so are the call sites, except where @linkage says otherwise.
