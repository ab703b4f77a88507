# frozen_string_literal: true

module Sendlab
  # Notes what the program does that a TracePoint cannot follow, so that `record` can say so.
  class BlindSpots
    # As in recording/recorders/journal_format.h.
    AFTER_EXEC = 1 << 0
    IN_HANDLERS = 1 << 1
    IN_HOOKS = 1 << 2
    IN_RACTORS = 1 << 3
    REFINED = 1 << 4
    PRELOADED = 1 << 5

    # The methods that open one, each with the modules that have it on either side.
    CAUSES = {
      exec: [AFTER_EXEC, Kernel, Process], new: [IN_RACTORS, Ractor],
      trap: [IN_HANDLERS, Kernel, Signal], define_finalizer: [IN_HANDLERS, ObjectSpace],
      enable: [IN_HOOKS, TracePoint], trace: [IN_HOOKS, TracePoint],
      set_trace_func: [IN_HOOKS, Kernel, Thread], add_trace_func: [IN_HOOKS, Thread]
    }.transform_values do |omission, *owners|
      owners.flat_map { [_1, _1.singleton_class] }.to_h { [_1, omission] }.compare_by_identity
    end.freeze

    REQUIRE_OPTION = /\A-[acdlnpsvwy]*r/

    def initialize(header)
      @header = header
      @trapping = false
      header.omissions &= ~AFTER_EXEC
      header.omissions |= PRELOADED if earlier_options.any?(REQUIRE_OPTION)
    end

    def notice_call(event)
      omission = CAUSES[event.method_id]&.[](event.defined_class)
      return unless omission

      @header.omissions |= omission
      @trapping = true if event.method_id == :trap
    end

    def notice_owner(owner)
      @header.omissions |= REFINED if owner in Refinement
    end

    # Whether the program has set a handler for a signal.
    def trapping?
      @trapping
    end

    private

    # Ruby takes the options on its command line first, and then RUBYOPT's in their order.
    def earlier_options
      words = File.binread('/proc/self/cmdline').chomp("\0").split("\0", -1)
      inherited = ENV.fetch('RUBYOPT', '').b.split.take_while { _1 != '-robjspace' }
      words[..-(ARGV.size + 1)] + inherited
    end
  end
end
