// The study: each run's manifest.json and summary.csv, and what `sendlab ratio`
// prints. An estimate is (value, low, high); `none` stands for what was not measured, and passes through
// every function here.

#let folder = sys.inputs.data

#let estimate(row) = for key in ("value", "low", "high") { ((key): if row.at(key) != "" { float(row.at(key)) }) }
#let named(entries, name) = entries.find(each => each.name == name)

#let read-run(name) = {
  let manifest = json(folder + "/" + name + "/manifest.json")
  let rows(file) = csv(folder + "/" + name + "/" + file, row-type: dictionary)
  let workloads = for each in manifest.workloads { ((each.name): (family: "", ..each, subjects: (:))) }
  // As in a report, `size` is `memory` beside peers. It is `bytes` without them.
  let summary = rows("summary.csv")
  let is-weighed = manifest.backends.any(each => each.at("role", default: "") == "peer")
  for row in summary {
    let key = row.backend + " " + row.path
    if key not in workloads.at(row.workload).subjects {
      let backend = (role: "", base: "", ..named(manifest.backends, row.backend))
      workloads.at(row.workload).subjects.insert(key, (
        ..backend, key: key, backend: row.backend, path: row.path, metrics: (:), absent: (:), versus: (:),
      ))
    }
    let (field, content) = if row.value == "" { ("absent", row.note) } else { ("metrics", estimate(row)) }
    workloads.at(row.workload).subjects.at(key).at(field).insert(row.metric, content)
    if row.metric == (if is-weighed { "memory" } else { "bytes" }) {
      workloads.at(row.workload).subjects.at(key).at(field).insert("size", content)
    }
  }
  for row in rows("ratios.csv") {
    let (key, baseline) = (row.backend + " " + row.path, row.baseline + " " + row.baseline_path)
    workloads.at(row.workload).subjects.at(key).versus.insert(baseline, estimate(row))
  }
  (manifest: manifest, workloads: workloads, was-busy: summary.any(row => "on a busy core" in row.note))
}

#let runs = for name in sys.inputs.runs.split() { ((name): read-run(name)) }
#let manifest = runs.bench.manifest
#for (name, run) in runs {
  assert.eq(run.manifest.machine.cpu, manifest.machine.cpu, message: "machine.cpu differs between bench and " + name)
  assert(run.manifest.sets >= 6, message: name + " has no intervals: the paper needs 6 sets or more")
}

#let is-real(trace) = not trace.name.starts-with("trace-ours-")
// As in a report: real programs, then our own, then the synthetic workloads.
#let workloads(run) = runs.at(run).workloads.values().sorted(key: each => {
  if each.kind not in ("trace", "program", "mean") { 2 } else if is-real(each) { 0 } else { 1 }
})
#let workload(run, name) = runs.at(run).workloads.at(name, default: (name: name, subjects: (:)))
#let of-kind(run, kind) = workloads(run).filter(each => each.kind == kind)
#let real-traces(run) = of-kind(run, "trace").filter(is-real)
#let trace-mean(run) = workload(run, "geomean-traces")

#let subject(workload, key) = workload.subjects.at(key, default: none)
#let metric(subject, name) = if subject != none { subject.metrics.at(name, default: none) }
#let value(subject, name) = if metric(subject, name) != none { metric(subject, name).value }
// callgrind's count, which takes a prefix where a PMU gave one too.
#let simulated(subject, name) = value(subject, if metric(subject, "simulated_" + name) == none { name } else { "simulated_" + name })

// The first's time over the second's, paired by process set.
#let versus(first, second) = if first != none and second != none {
  first.versus.at(second.key, default: none)
}
#let quotient(first, second) = if first != none and second not in (none, 0) { first / second }

#let paths = ("lookup", "send", "inline")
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
