# frozen_string_literal: true

module Sendlab
  # Holds the hook, and keeps the program from any harm that comes to the recorder. It never stops
  # of its own accord, so it sees every exit handler.
  class Recorder
    # From `observe`: the hook's block, and then the frame in which the event happened.
    EVENT_FRAME = 2

    # A copy, for a test may stub Kernel's.
    define_method(:frames, Kernel.instance_method(:caller_locations))
    private :frames

    def initialize(header)
      @header = header
      @blind_spots = BlindSpots.new(header)
      @sends = Sends.new(Journal.new(header), @blind_spots)
      @turns = Turns.new
      @unfinished = false
      @hook = TracePoint.new(:call, :c_call) { |event| observe(event) }
    end

    def start
      keep_ractors
      @hook.enable
    end

    private

    # Before Ruby 4.0, collecting a Ractor turns off the hooks of the others, so each is kept by the
    # one that made it. A hook runs in every Ractor if its block can be shared.
    def keep_ractors
      keep = nil.instance_eval { proc { (Ractor.current[:sendlab] ||= []) << _1.return_value } }
      TracePoint.new(:return, &Ractor.make_shareable(keep)).enable(target: Ractor.method(:new))
    end

    def observe(event)
      return leave_child if @header.forked?

      # A method written in C has no frame yet when its event comes.
      origin = frames(event.event == :call ? EVENT_FRAME + 1 : EVENT_FRAME, 1)&.first
      stop unless @turns.take { follow(event, origin) }
    end

    def leave_child
      @hook.disable
      @header.count_process
    end

    # An exception here is the recorder's own, as from a stub of a core method, unless a signal's
    # handler may have raised it. Any such jump leaves the tables in doubt.
    def follow(event, origin)
      return stop if @unfinished || @header.troubled? || disabling?(event)

      @unfinished = true
      @blind_spots.notice_call(event)
      @sends.follow(event, origin)
      @unfinished = false
    rescue Exception # rubocop:disable Lint/RescueException
      stop
      raise if @blind_spots.trapping?
    end

    def disabling?(event)
      event.method_id == :disable && @hook.equal?(event.self)
    end

    def stop
      @header.report(Header::CUT_SHORT)
      @hook.disable
    end
  end
end
