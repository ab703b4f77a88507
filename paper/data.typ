// The study, as paper/digest/ writes it. An estimate is (value, low, high); `none` stands for what
// was not measured, and passes through every function here.

#let folder = sys.inputs.data
#let digest = json(folder + "/digest.json")
#let runs = digest.runs
#let manifest = runs.bench.manifest

#let workloads(run) = runs.at(run).workloads.values()
#let workload(run, name) = runs.at(run).workloads.at(name, default: (name: name, subjects: (:)))
#let of-kind(run, kind) = workloads(run).filter(each => each.kind == kind)
#let is-real(trace) = not trace.name.starts-with("trace-ours-")
#let real-traces(run) = of-kind(run, "trace").filter(is-real)
#let trace-mean(run) = workload(run, "geomean-traces")

#let subject(workload, key) = workload.subjects.at(key, default: none)
#let metric(subject, name) = if subject != none { subject.metrics.at(name, default: none) }
#let value(subject, name) = if metric(subject, name) != none { metric(subject, name).value }

// The first's time over the second's, paired by process set.
#let versus(first, second) = if first != none and second != none {
  first.versus.at(second.key, default: none)
}
#let quotient(first, second) = if first != none and second not in (none, 0) { first / second }

#let is-peer(subject) = subject.role == "peer"
#let is-ours(subject) = subject.role not in ("peer", "floor", "bound")
#let on(path) = subject => subject.path == path
#let ours-on(path) = subject => is-ours(subject) and subject.path == path

// The subjects that pass the test and have the metric, least first. The baselines are never among them.
#let ranked(workload, test, by: "time_vs_floor") = (
  workload.subjects.values()
    .filter(each => (is-ours(each) or is-peer(each)) and test(each) and value(each, by) != none)
    .sorted(key: each => value(each, by))
)
#let least(..arguments) = ranked(..arguments).at(0, default: none)

// An interval that lies wholly on one side of a limit.
#let is-below(estimate, limit: 1) = estimate != none and estimate.high != none and estimate.high < limit
#let is-above(estimate, limit: 1) = estimate != none and estimate.low != none and estimate.low > limit

#let geometric-mean(values) = if values != () and values.all(each => each != none and each > 0) {
  calc.exp(values.map(calc.ln).sum() / values.len())
}
#let median(values) = if values != () {
  let sorted = values.sorted()
  (sorted.at(calc.quo(values.len() - 1, 2)) + sorted.at(calc.quo(values.len(), 2))) / 2
}

// What `patch` was to reach in whole programs.
#let program-targets = {
  let mean(run, backend) = subject(workload(run, "geomean-programs"), backend + " lookup")
  let peak(backend) = value(mean("patch", backend), "peak_memory")
  (
    (title: "CPU time against GCC's runtime", limit: 0.85, value: value(mean("patch", "patch"), "cpu_time_vs_gcc")),
    (title: "CPU time against hybrid with ten times the input", limit: 0.94, value: value(mean("tenfold", "patch"), "cpu_time_vs_hybrid")),
    (title: "peak memory against GCC's runtime", limit: 1, value: quotient(peak("patch"), peak("gcc"))),
  ).filter(each => each.value != none)
}
#let missed-program-targets = program-targets.filter(each => each.value > each.limit)
