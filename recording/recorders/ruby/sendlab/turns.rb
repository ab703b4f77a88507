# frozen_string_literal: true

module Sendlab
  # Lets one thread into the recorder at a time, and holds back what others raise in it meanwhile,
  # as Timeout does.
  class Turns
    # Taken now, for a test may stub them.
    HANDLE_INTERRUPT = Thread.method(:handle_interrupt)
    PASS = Thread.method(:pass)

    DEFERRED = { Object => :never }.freeze

    # A signal's handler can run during a turn, and wait there for the thread that is next.
    MOST_PASSES = 1_000_000

    def initialize
      @lock = Thread::Mutex.new
    end

    # False if the turn never came.
    def take
      HANDLE_INTERRUPT.call(DEFERRED) do
        next false unless wait

        yield
        true
      ensure
        @lock.unlock if @lock.owned?
      end
    end

    private

    # A signal's handler may not wait for a lock, but it may try one.
    def wait
      passes = 0
      until @lock.try_lock
        return @lock.owned? if (passes += 1) > MOST_PASSES

        PASS.call
      end
      true
    end
  end
end
