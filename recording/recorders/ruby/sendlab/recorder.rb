# frozen_string_literal: true

module Sendlab
  # Turns the interpreter's call events into sends and changes.
  class Recorder
    # Calls that announce a change, or an end that may skip `at_exit`.
    SIGNS = {
      method_added: :method, method_removed: :method, method_undefined: :method,
      singleton_method_added: :singleton, singleton_method_removed: :singleton,
      singleton_method_undefined: :singleton,
      append_features: :mixin, prepend_features: :mixin, extend_object: :mixin,
      exit!: :end, exec: :end, kill: :end, daemon: :end
    }.freeze

    # From `observe`: the hook's block, and then the frame in which the event happened.
    EVENT_FRAME = 2

    def initialize(journal)
      @journal = journal
      @hierarchy = Hierarchy.new(journal)
      @sites = Sites.new
      @lock = Thread::Mutex.new
      @hook = TracePoint.new(:call, :c_call) { |event| observe(event) }
    end

    def start
      at_exit { stop }
      @hook.enable
    end

    private

    def stop
      exclusively { @journal.flush } if @hook.disable
    end

    def observe(event)
      # A method written in C has no frame yet when its event comes.
      origin = caller_locations(event.event == :call ? EVENT_FRAME + 1 : EVENT_FRAME, 1)&.first
      exclusively { follow(event, origin) } unless origin&.path == __FILE__
    end

    def follow(event, origin)
      sign = SIGNS[event.callee_id]
      record(event, origin) unless notice_method(sign, event)
      @hierarchy.ancestors_changed if sign == :mixin
      @hook.disable if (sign == :end || @journal.due?) && !@journal.flush
    end

    # A signal's handler may not wait for a lock, but it may try one.
    def exclusively
      Thread.pass until @lock.try_lock
      yield
    ensure
      @lock.unlock if @lock.owned?
    end

    # True if the call is nothing but the interpreter's announcement.
    def notice_method(sign, event)
      case sign
      when :method then @hierarchy.methods_changed(event.self)
      when :singleton then @hierarchy.methods_changed(ObjectSpace.internal_class_of(event.self))
      else return false
      end
      event.event == :c_call
    end

    def record(event, origin)
      # An object that the interpreter keeps to itself has no class that can be asked.
      return unless ObjectSpace.internal_class_of(event.self) in Class => klass

      chain = @hierarchy.chain(klass)
      site = @sites.at(origin, event.callee_id)
      steps = site.steps(chain, @hierarchy.version(event.callee_id))
      owner = event.defined_class
      steps[owner] ? @journal.repeat(steps[owner]) : steps[owner] = first_step(event, site, chain)
    end

    # Events do not mark `super`. It shows as a method that another of the same name hides, and its
    # search starts above that one. A method outside the chain was not found by a search at all.
    def first_step(event, site, chain)
      selector = event.callee_id
      definers = chain.head.definers(selector)
      rank = definers.index { |link| reached?(link, event) }
      return unless rank

      tag, start = rank.zero? ? [Journal::SEND, chain] : [Journal::SUPER, definers[rank - 1].parent]
      @journal.add_step(tag, start.number, selector, definers[rank].table.body(selector), site.name)
    end

    # An alias may be reported under the owner of its original.
    def reached?(link, event)
      return link.table.owner.equal?(event.defined_class) if event.callee_id == event.method_id

      link.table.entries.fetch(event.callee_id).original_name == event.method_id
    end
  end
end
