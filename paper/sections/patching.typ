#import "../words.typ": *

= What do patched inline caches buy in unmodified programs?

Self's inline caches were code: a site called a stub, which compared the receiver's class and jumped straight to the
method~@pics. A program that is already compiled has no room for one. `patch` samples the sends that miss its stubs, proves by
decoding what a busy site does, and rewrites the site's lookup and its call into one call of a stub. The return address
stays where it was, so exceptions and backtraces still work. Everything else uses `hybrid`'s table, so the ratio to `hybrid`
is what patching buys.

#let replayed(name, backend) = subject(workload("bench", name), backend + " lookup")
#let run(study, name, backend) = subject(workload(study, name), backend + " lookup")
#let gain(at) = versus(at("patch"), at("hybrid"))
#let row(title, trace, program, tenfold) = {
  let patched = run("programs", program, "patch")
  (
    title, ratio(gain(replayed.with(trace))), ratio(gain(run.with("programs", program))), ratio(gain(run.with("tenfold", tenfold))),
    count(value(patched, "sites_patched")), percent(value(patched, "stub_share")), number(value(patched, "patching_time")),
  )
}
#let stems = of-kind("tenfold", "program").map(each => each.name.trim("command-", at: start))

#sheet(
  [`patch` against `hybrid`, both on `lookup`. The last three columns are of a whole program with its usual input.],
  (left,) + (right,) * 6,
  ([Program], [Warm replay], [Whole program], [Ten times the input], [Sites], [Sends by stubs], [Patching, ms]),
  stems.map(stem => row(stem, "trace-" + stem, "program-" + stem, "command-" + stem))
    + (row([mean], "geomean-traces", "geomean-programs", "geomean-programs"),),
) <patched>

#let whole = run.with("programs", "geomean-programs")
#let (warm, short, long) = (replayed.with("geomean-traces"), whole, run.with("tenfold", "geomean-programs")).map(gain)
#let (fast, bound) = (replayed("geomean-traces", "patch"), subject(trace-mean("bench"), "bound direct"))
In warm replay `patch` takes #ratio(metric(fast, "time_vs_floor")) the floor's time, where a direct call to the known
method takes #ratio(metric(bound, "time_vs_floor")). The programs themselves run for
#count(value(whole("hybrid"), "cpu_time"))~ms on average, and a rewrite must repay its cost in that time (@patched). Against
GCC's runtime they take #ratio(metric(whole("patch"), "cpu_time_vs_gcc")) their time on `patch`, and
#ratio(metric(whole("hash"), "cpu_time_vs_gcc")) on plain `hash`, which patches nothing. Their
peak memory on `patch` is #times(quotient(value(whole("patch"), "peak_memory"), value(whole("gcc"), "peak_memory"))) that on
GCC's runtime. In a program of our own with four threads, `patch` #stands-to(gain(run.with("programs", "program-threads")), [`hybrid`]).

*Answer.* Once warm, `patch` #stands-to(warm, [`hybrid`]). In these short programs it #stands-to(short, [`hybrid`]), and with ten
times the input it #stands-to(long, [`hybrid`]).
