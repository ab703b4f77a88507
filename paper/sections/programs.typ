#import "../words.typ": *

= Do microbenchmarks and replay predict whole programs?

Each back end's library can stand in for GCC's, so we ran the recorded programs on it, unmodified, and checked their output.
We predict a back end's CPU time relative to `hash`, with which it shares all but dispatch. A prediction supposes that each of a
program's sends changes by as many nanoseconds as one in a benchmark does, and that nothing else changes. It has no fitted
constant, but there is a choice of benchmark. We chose the replay of a whole trace from cold, on lsar, plparse and a program that is not
measured here. The other programs are the test, and stexec, an interpreter of Smalltalk, is among them.

#let chosen-on = ("lsar", "plparse")
#let stem(program) = program.name.trim("program-", at: start)
#let hash(workload) = subject(workload, "hash lookup")
#let cases = of-kind("programs", "program").filter(each => stem(each) != "threads").map(program => (
  ranked(program, each => is-ours(each) and each.backend not in ("hash", "gcc"), by: "cpu_time").map(each => (program: program, subject: each))
)).flatten()
#let measured(case) = metric(case.subject, "cpu_time_vs_hash").value

#let from(benchmark-of) = case => {
  let benchmark = benchmark-of(case)
  let ratio = versus(subject(benchmark, case.subject.key), hash(benchmark))
  let sends = value(hash(workload("programs", "trace-" + stem(case.program))), "sends")
  if ratio != none { 1 + (ratio.value - 1) * value(hash(benchmark), "time") * sends / (1e6 * value(hash(case.program), "cpu_time")) }
}

// The order counts every two back ends, `hash` among them, whose times in one program differ measurably.
#let score(predict, is-test) = {
  let own = cases.filter(case => (stem(case.program) not in chosen-on) == is-test and predict(case) != none)
  let errors = own.map(case => calc.abs(predict(case) - measured(case)))
  let orders = for case in own {
    let to-hash = versus(case.subject, hash(case.program))
    if is-below(to-hash) { (predict(case) < 1,) } else if is-above(to-hash) { (predict(case) > 1,) }
    own.filter(other => other.program.name == case.program.name and is-below(versus(case.subject, other.subject)))
      .map(other => predict(case) < predict(other))
  } + ()
  (cases: own.len(), typical: median(errors), worst: calc.max(0, ..errors), pairs: orders.len(), right: orders.filter(each => each).len())
}
#let points(error) = fixed(100 * error, 1)
#let sources = (
  ([replay from cold], case => value(case.subject, "predicted_vs_hash")),
  ([warm replay], from(case => workload("programs", "trace-" + stem(case.program)))),
  ..("monomorphic", "zipf").map(name => (raw(name), from(case => workload("bench", name)))),
  ([no change], case => 1),
).map(((title, predict)) => (title: title, choice: score(predict, false), test: score(predict, true)))
#let cells(each) = (str(each.cases), points(each.typical), points(each.worst), [#each.right of #each.pairs])

#sheet(
  [Errors in predicted CPU time relative to `hash`, in percentage points, and the pairs of back ends that were put in the
    right order, of those that a program tells apart. The microbenchmarks were run on the main back ends only.],
  (left,) + (right,) * 8,
  ([Source], [Chosen on: cases], [median], [worst], [order], [Tested on: cases], [median], [worst], [order]),
  sources.map(each => (each.title, cells(each.choice), cells(each.test))),
) <predictions>

#let (cold, warm) = sources.slice(0, 2).map(each => each.test)
*Answer.* On the programs that it was not chosen on, replay from cold errs by a median of #points(cold.typical) points and
at worst by #points(cold.worst), and orders #percent(quotient(cold.right, cold.pairs)) of the pairs rightly (@predictions). Warm replay,
which leaves out the building of tables, errs by #points(warm.typical) and #points(warm.worst). These errors include the
measurements' own noise.
