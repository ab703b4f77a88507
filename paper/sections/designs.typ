#import "../words.typ": *

= The designs

An Objective-C message names a selector, and the receiver's class decides at run time which method
that means. Methods can be added and replaced at any moment, so a runtime must make the search nearly
free and yet be able to take its answers back. The runtimes that ship disagree on how. Apple's objc4
fills a small hash table in each class as messages arrive~@objc4. GCC's runtime~@gcc,
ObjFW~@objfw and libobjc2~@libobjc2 number the selectors, and give each class a sparse table of
several levels. Self put the cache at the call site instead~@pics. Driesen, Hölzle and Vitek found
that the processor's organisation weighs heavily on such designs~@pipelined, so old rankings need not hold.

Whole runtimes also differ in much besides dispatch. sendlab therefore has one front end, which owns
classes, locking, resolving and forwarding, and links it with one _back end_ at a time. A back end only
finds a method or misses.

/ `linear`, `binary`: search each class's methods, up the hierarchy, and cache nothing.
/ `hash`: follows objc4’s policy. It is our code and not objc4, which does not run on Linux.
/ `vtable`: indexes a paged table in each class by the selector's number.
/ `pic`: keeps a polymorphic inline cache at each call site, and a class's cache for sites that overflow.
/ `hybrid`: is our own: one entry at the site, where there is a cell for it, over a hash table in the class that has
  dense keys, keeps its entries as it grows and is patched in place.
/ `patch`: rewrites a running program's busy call sites to call generated stubs, over `hybrid`'s table.

#let variants = runs.shelf.manifest.backends.filter(each => each.role == "variant")
#let peers = manifest.backends.filter(each => each.role == "peer").map(each => each.name)
#let missing = ("gcc", "objfw", "libobjc2").filter(each => each not in peers)

Beside these stand #variants.len() _variants_ in C: other hash tables, global caches, Apple's constant caches, whole-program tables
such as row displacement~@displacement, and other policies at the site. A back end with assembly has a
_twin_ in C, such as `hash-c`, to compare them with. The _peers_ are real runtimes, running the same
workload source: #listed(peers.map(raw)).
#if missing != () [This study lacked #listed(missing.map(raw)).]

A message takes one of three _paths_. On `lookup` the site calls `objc_msg_lookup` and then the method,
as with GCC and ObjFW. On `send` it calls `objc_msgSend`, which jumps to the method, as with libobjc2
and objc4. On `inline` the probe is compiled into the site. No peer has that path, and a program takes it
only if it is compiled again with our header, so only the first two support a plain claim to be faster than a shipping runtime.
