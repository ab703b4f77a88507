# frozen_string_literal: true

module Sendlab
  # Turns the interpreter's call events into sends and changes.
  class Sends
    # Calls that announce a change.
    SIGNS = {
      method_added: :method, method_removed: :method, method_undefined: :method,
      singleton_method_added: :singleton, singleton_method_removed: :singleton,
      singleton_method_undefined: :singleton,
      append_features: :mixin, prepend_features: :mixin, extend_object: :mixin
    }.freeze

    CLASS_OF = ObjectSpace.method(:internal_class_of)

    def initialize(journal, blind_spots)
      @journal = journal
      @blind_spots = blind_spots
      @hierarchy = Hierarchy.new(journal)
      @sites = Sites.new
    end

    def follow(event, origin)
      sign = SIGNS[event.callee_id]
      record(event, origin) unless notice_method(sign, event)
      @hierarchy.ancestors_changed if sign == :mixin
    end

    private

    # True if the call is nothing but the interpreter's announcement.
    def notice_method(sign, event)
      case sign
      when :method then @hierarchy.methods_changed(event.self)
      when :singleton then @hierarchy.methods_changed(CLASS_OF.call(event.self))
      else return false
      end
      event.event == :c_call
    end

    def record(event, origin)
      # An object that the interpreter keeps to itself has no class that can be asked.
      return unless CLASS_OF.call(event.self) in Class => klass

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
      rank = rank_of(event, definers.map(&:table))
      @blind_spots.notice_owner(event.defined_class)
      return unless rank

      tag, start = rank.zero? ? [Journal::SEND, chain] : [Journal::SUPER, definers[rank - 1].parent]
      @journal.add_step(tag, start.number, selector, definers[rank].table.body(selector), site.name)
    end

    # An alias may be reported under the owner of its original, even one that has the same name, as
    # a stub's leaves behind.
    def rank_of(event, tables)
      selector = event.callee_id
      if selector != event.method_id
        return tables.index { _1.entries.fetch(selector).original_name == event.method_id }
      end

      owner = tables.find { _1.owner.equal?(event.defined_class) }
      owner && tables.index { _1.equal?(owner) || _1.aliases?(owner, selector) }
    end
  end
end
