#import "../words.typ": *

= What would a small hash table save libobjc2? <large>

libobjc2's authors have asked what a small hash table in each class, or a table built beforehand, would cost or save against their
radix tree in a large application (issues 299 and 366 of~@libobjc2). We replayed Gorm, GNUstep's builder of interfaces, which has over a
thousand classes, as it starts and opens a document.
No design was tuned on it. `radix` is libobjc2's tree behind our front end. It, `hash-c` and the two tables that are built ahead are
all probed in C, so they differ only in design. We build those tables at run time, where a linker could do it beforehand.

#let (whole, cold, sends) = ("trace-objc-gorm", "trace-objc-gorm-cold", "gorm-sends").map(workload.with("large"))
#let (real, tree, small, ahead, assembly) = ("libobjc2 send", "radix lookup", "hash-c lookup", "row-displacement lookup", "hash send")
#let keys = (real, assembly, tree, small, "hybrid lookup", ahead, "preoptimised lookup", "gcc lookup", "objfw lookup")
#let time(at, key, other) = versus(subject(at, key), subject(at, other))
#let held(key, name) = value(subject(whole, key), name)
#let over-floor(key, name) = {
  let (own, floor) = (key, "floor direct").map(each => simulated(subject(sends, each), name))
  if own != none and floor != none { own - floor }
}
#let misses(key) = if over-floor(key, "data_cache_misses") != none { 1000 * over-floor(key, "data_cache_misses") }

#[
  #set table(inset: (x: 3.4pt, y: 2.4pt))
  #sheet(
    [Gorm's #number(held(tree, "sends") / 1e6) million events, with time relative to `radix`. The last three columns leave out its queries.
      Instructions a send, and misses in 1,000 sends, are net of the floor. They are *simulated* by callgrind, with a data cache of 32~kB.],
    (left, left) + (right,) * 7,
    ([Subject], [Path], [Memory], [Tables], [Warm], [From cold], [Sends alone], [Instr.], [Misses]),
    keys.filter(key => subject(whole, key) != none).map(key => (
      name(subject(whole, key)), subject(whole, key).path, size(held(key, "memory")), size(held(key, "bytes")),
      (whole, cold, sends).map(at => if key == tree [1] else { ratio(metric(subject(at, key), "time_vs_radix")) }),
      number(over-floor(key, "instructions")), count(misses(key)),
    )),
  ) <gorm>
]

#if subject(whole, real) == none [This study lacked libobjc2 itself.] else [
  With sends alone, `hash`'s `objc_msgSend` #stands-to(time(sends, assembly, real), [libobjc2's]). With the queries, which a program
  built for libobjc2 would mostly not make, it takes #ratio(time(whole, assembly, real)). Our runtime holds #size(held(assembly, "memory"))
  with `hash`, and libobjc2 holds #size(held(real, "memory")). That compares whole runtimes, and libobjc2's messenger also tests for tagged
  pointers, which ours does not.
]

#let answer(key) = [
  #stands-to(time(whole, key, tree), [the warm tree]), and takes #ratio(time(cold, key, tree)) from cold. Its tables take
  #size(held(key, "bytes")), and it adds #count(misses(key)) simulated misses to 1,000 sends.
]
*Answer* (@gorm). The tree takes #size(held(tree, "bytes")), and adds #count(misses(tree)) simulated misses to 1,000 sends.
The small hash table #answer(small) Row displacement, which is built ahead, #answer(ahead)
