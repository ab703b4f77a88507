// The study: each run's manifest.json and summary.csv, and what `sendlab ratio` and `sendlab targets`
// print. An estimate is (value, low, high); `none` stands for what was not measured, and passes through
// every function here.

#let folder = sys.inputs.data

#let estimate(row) = for key in ("value", "low", "high") { ((key): if row.at(key) != "" { float(row.at(key)) }) }
#let named(entries, name) = entries.find(each => each.name == name)

#let read-run(name) = {
  let manifest = json(folder + "/" + name + "/manifest.json")
  let rows(file) = csv(folder + "/" + name + "/" + file, row-type: dictionary)
  let workloads = for each in manifest.workloads { ((each.name): (family: "", ..each, subjects: (:))) }
  // As in a report, `size` is `memory` beside peers. It is `bytes` without them, and in a run of version 0.1.0.
  let summary = rows("summary.csv")
  let is-weighed = manifest.backends.any(each => each.at("role", default: "") == "peer") and summary.any(row => row.metric == "memory")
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
  (manifest: manifest, workloads: workloads, is-weighed: is-weighed)
}

#let runs = for name in sys.inputs.runs.split() { ((name): read-run(name)) }
#let manifest = runs.bench.manifest
#for (name, run) in runs {
  assert.eq(run.manifest.machine.cpu, manifest.machine.cpu, message: "machine.cpu differs between bench and " + name)
  assert(run.manifest.sets >= 6, message: name + " has no intervals: the paper needs 6 sets or more")
}

// Its paragraphs are a title, a caption and a table, whose last column is the verdict.
#let targets = {
  let (_, caption, table, ..) = read(folder + "/targets.md").replace("\\", "").split("\n\n")
  (caption: caption, rows: table.split("\n").slice(2).map(line => line.trim("|").split("|").map(str.trim)))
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
