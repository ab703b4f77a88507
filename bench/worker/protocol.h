/* The protocol between `sendlab` and its workers.
 *
 * A worker is the program BUILD/workers/SUBJECT/PATH-LINK, and that is also its Make target.
 * SUBJECT is a back end, a peer or `floor`. PATH is lookup, send or inline for a back end, the one
 * that it describes for a peer, and direct for the floor. LINK is shared or static.
 *
 * WORKER --describe prints one JSON object:
 *
 *   protocol   WORKER_PROTOCOL
 *   replay     the version of the workload that replays traces
 *   stretches  true if `open` takes keys, stretches and condensed
 *   files      true if `open` takes file
 *   subject    {name, summary, paths: [those it is reported on], assembly, patches, cell_bytes,
 *               reads_ancestors,
 *               library: {file, version, sha256} of the runtime that is loaded, or null,
 *               parameters: [{name, summary, choices, default, value}]}
 *   workloads  [{name, family, kind, parameter: null or the curve's axis, value, summary, favours,
 *                default: in `make bench`, hash}]; traces are files, and are not listed
 *   counters   [{name, summary, default, unavailable: null or the reason}]
 *   machine    {cpu_model, architecture, kernel, cores, cpus: [usable OS indexes], cpu: the one to
 *               measure on, siblings: [its SMT siblings], hybrid, memory_bytes,
 *               virtual: null if unknown, caches: {l1d, l1i, l2, l3: bytes}}
 *   build      {compiler, flags}
 *
 * WORKER --describe FILE prints {workloads} for the shared object of a user's file, or {error}.
 *
 * WORKER --serve answers each line of JSON on its input with one line on its output. It ends with
 * its input, or with the thread that started it. One process serves one workload.
 *
 *   {"op": "open", "protocol": 1, "workload": NAME or a trace's path, "seed": N, "layout": N,
 *    "cpu": OS index (without it, not pinned)}         ->  {"protocol", "hash", "cpu"}
 *       `seed` decides what is sent and `layout` where code and data lie. Give every worker of a
 *       process set the same two, and every set another layout. A pinned worker is there to be
 *       timed, so it also copies its code to pages of its own. More fields are optional.
 *         "file": FILE      the workload is in that shared object
 *         "cold": true      the slices play the whole of a trace, in WORKER_COLD_PARTS parts
 *         "pressure": N     other work goes between a trace's sends
 *         "direct": true    the floor calls each method of a trace directly
 *         "keys": N         the selectors' keys are drawn afresh
 *         "placement": N    a trace's selectors, classes and versions take their Nth other places
 *         "stretches": N    a trace's pass is cut into that many parts; N divides 8
 *         "condensed": FILE where a short form of a trace is kept for later workers
 *       Neither of the last two goes with a census.
 *   {"op": "memory"}                                   ->  {"metrics"}
 *       Weighs the runtime in a new process, whatever the layout. It must be the last request.
 *   {"op": "census"}                                   ->  {"metrics"}
 *       Optional, and only straight after open. Runs the whole workload once from cold, for sends,
 *       bytes, peak_bytes, code_bytes, misses, miss_ratio, growths and flushes; FLAVOR=counted adds
 *       hits, the kinds of miss and probe lengths. It is exact, so one process set is enough.
 *       `misses` and `miss_ratio` have "movable": true if another placement could change them.
 *   {"op": "patching"}                                 ->  {"metrics"}
 *       Warms up as a slice does, and describes the patched sites and one more pass through them.
 *   {"op": "tally"}                                    ->  {"tally": [N]}
 *       After a counted census of a trace: a count of each tally_kind for each step in turn.
 *   {"op": "slice", "nanoseconds": N, "round": N}      ->  {"sends", "nanoseconds", "checksum"}
 *       Warms up, then times whole passes for about N, and at least one. The worker checks every
 *       pass's checksum itself. With stretches, it runs the round's own once to warm up and once
 *       timed.
 *   {"op": "count", "counters": [NAME] (optional)}     ->  {"metrics"}
 *       Events per send, over passes of their own. Names are the catalogue's or libpfm4's.
 *   {"op": "simulate"}                                 ->  {"metrics"}
 *       `instructions` per send, by callgrind in another process. Takes seconds, and repeats
 *       exactly for one seed, whatever the layout. With "profile": FILE, the profile stays there.
 *   {"op": "simulate-caches"}                          ->  {"metrics"}
 *       The same, with `data_cache_misses` per send and the `data_lines` that the pass touches.
 *
 * `metrics` is [{metric, value: a number or null, unit, source, note}], as in summary.csv. A null
 * value has its reason in the note. Any request may be answered instead with
 *
 *   {"empty": REASON}                 this subject cannot run this workload here
 *   {"error": MESSAGE, "status": N}   1 for a wrong result, 2 for bad input; the worker then exits
 *
 * With neither option a worker is a Google Benchmark program; see docs/workloads.md. */
#pragma once

/* Raised when a field goes or changes its meaning. Both sides ignore fields they do not know. */
enum { WORKER_PROTOCOL = 1 };

enum { WORKER_MOST_STRETCHES = 8 };
enum { WORKER_COLD_PARTS = 32 };

enum tally_kind {
    TALLY_SENDS,
    TALLY_HITS,
    TALLY_SITE_HITS,
    TALLY_MISSES,
    TALLY_PROBE_STEPS,
    WORKER_TALLIES
};

/* Begins the name of a metric that a back end declares for itself. */
#define WORKER_OWN_COUNTER "own_"

enum worker_status { WORKER_WRONG_RESULT = 1, WORKER_BAD_INPUT = 2 };

/* Under the build folder; takes the subject, the path and the link. */
#define WORKER_FILE_FORMAT "workers/%s/%s-%s"

#define WORKER_FLOOR_PATH "direct"
