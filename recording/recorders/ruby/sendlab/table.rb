# frozen_string_literal: true

module Sendlab
  # The methods that a class or module itself has, and the links that stand for it in the trace.
  class Table
    # A program's classes may override any of these.
    ANCESTORS = Module.instance_method(:ancestors)
    NAME = Module.instance_method(:to_s)
    LISTS = %i[instance_methods private_instance_methods].map { Module.instance_method(_1) }.freeze

    attr_reader :owner, :entries, :links

    def initialize(owner, bodies)
      @owner = owner
      @bodies = bodies
      @links = []
      @entries = {}
      refresh
    end

    # Without addresses, which differ from run to run.
    def name
      NAME.bind_call(owner).b.gsub(/:0x\h+/, '')
    end

    def body(selector)
      @bodies.of(entries.fetch(selector), owner)
    end

    def aliases?(other, selector)
      body(selector) == other.body(selector) &&
        entries[selector].hash != other.entries[selector].hash
    end

    # Reads the methods again, and returns the selectors that have been added, replaced or removed.
    def refresh
      before = @entries
      @entries = read
      (before.keys | entries.keys).reject { before[_1].hash == entries[_1].hash }
    end

    def drop_links
      links.each { |link| link.dropped = true }.clear
    end

    private

    def read
      prepended = ANCESTORS.bind_call(owner).take_while { |other| !owner.equal?(other) }
      selectors = LISTS.flat_map { |list| list.bind_call(owner, false) }.sort
      selectors.to_h { |selector| [selector, own_method(selector, prepended)] }.compact
    end

    # Nil for an entry that only changes the visibility of an inherited method.
    def own_method(selector, prepended)
      found = Bodies::METHOD.bind_call(owner, selector)
      found = found.super_method while prepended.any? { |other| other.equal?(found&.owner) }
      return unless found

      found if owner.equal?(found.owner) || found.original_name != selector
    rescue NameError
      nil
    end
  end
end
