#import "../words.typ": *

= What do programs gain by being compiled again? <paths>

We built Foundation and three of its tools from unchanged source, with clang for `send` and with gcc for `inline`. On `lookup` they are
Debian's builds. On `inline`, probes go into the tools and into Foundation's hot files alone. We chose those files on plparse, and one
of them on plmerge. How much of `hybrid`'s probe stands at a site was chosen on autogsdoc, so no program here is a fresh test.
Part of the gain on `inline` is not the cache's: three questions about classes, which Foundation asks for each object, are inlined too.

#let programs = of-kind("paths", "program")
#let mean = workload("paths", "geomean-rebuilt-programs")
#let gain(at, each) = metric(subject(at, each.key), "cpu_time_vs_gcc")
#let ours(path) = ranked(mean, each => ours-on(path)(each) and each.backend != "gcc", by: "cpu_time_vs_gcc")
#let code(each) = quotient(value(each, "code_bytes"), value(subject(mean, "gcc " + each.path), "code_bytes"))

#sheet(
  [CPU time and size of code, relative to the same source and compiler on GCC's runtime.],
  (left, left) + (right,) * (programs.len() + 2),
  ([Back end], [Path], ..programs.map(each => each.name.trim("program-", at: start)), [Mean], [Code]),
  paths.map(ours).flatten().map(each => (name(each), each.path, (programs + (mean,)).map(at => ratio(gain(at, each))), times(code(each)))),
) <rebuilt>

// Each path has a build of its own, so paths are compared by their ratios and not by their times.
#let step(at, metric) = quotient(..("hybrid inline", "hybrid lookup").map(key => value(subject(at, key), metric)))
*Answer* (@rebuilt). Against GCC's runtime, the least time is
#listed(paths.map(ours).filter(all => all != ()).map(array.first).map(best => [#ratio(gain(mean, best)) on #raw(best.path) (#name(best))])).
With `hybrid`, the ratio on `inline` is #times(step(mean, "cpu_time_vs_gcc")) that on `lookup`, and
#times(step(workload("paths", "program-autogsdoc"), "cpu_time_vs_gcc")) on autogsdoc. In warm replay, which does little but send, it is
#times(step(trace-mean("bench"), "time_vs_gcc")).
