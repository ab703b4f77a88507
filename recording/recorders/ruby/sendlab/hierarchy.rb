# frozen_string_literal: true

module Sendlab
  # Keeps the trace's classes in step with the program's.
  #
  # A trace cannot remove a method. One that hid nothing can stay, since no call will look for it.
  # If it hides another, its class starts afresh, with new links for itself and all below it.
  class Hierarchy
    SUPERCLASS = Class.instance_method(:superclass)

    def initialize(journal)
      @journal = journal
      @bodies = Bodies.new
      @tables = {}.compare_by_identity
      @chains = {}.compare_by_identity
      @checked = {}.compare_by_identity
      @stale = []
      @removed = {}
      @growths = 0
      @edits = Hash.new(0)
    end

    def chain(klass)
      refresh(@stale.pop) until @stale.empty?
      @checked.fetch(klass) do
        growths = @growths
        update(klass)
        @removed.each_key { |selector| unhide(selector) } if @growths > growths
        update(klass)
      end
    end

    # Rises whenever a search for this selector may have come to end elsewhere.
    def version(selector)
      @growths + @edits[selector]
    end

    # Reading waits for the next send, so that a run of definitions costs one reading.
    def methods_changed(owner)
      table = @tables[owner]
      @stale << table if table && !@stale.last.equal?(table)
    end

    def ancestors_changed
      @checked.clear
    end

    private

    def update(klass)
      @checked[klass] ||= begin
        superclass = SUPERCLASS.bind_call(klass)
        link(klass, superclass && update(superclass), own_tables(klass, superclass))
      end
    end

    def link(klass, above, tables)
      known = @chains[klass]
      unless known&.current? && known.above == above
        return @chains[klass] = Chain.new(@journal, above, tables)
      end

      @growths += 1 if known.update(tables)
      known
    end

    def own_tables(klass, superclass)
      own = Table::ANCESTORS.bind_call(klass)
      own.pop(Table::ANCESTORS.bind_call(superclass).size) if superclass
      own.map { |owner| @tables[owner] ||= Table.new(owner, @bodies) }
    end

    def refresh(table)
      table.refresh.each do |selector|
        @edits[selector] += 1
        edit(table, selector)
        unhide(selector)
      end
    end

    def edit(table, selector)
      return (@removed[selector] ||= []) << table unless table.entries.key?(selector)

      @removed[selector]&.delete(table)
      table.links.each { |link| link.write_method(selector) }
    end

    def unhide(selector)
      hiding = @removed.fetch(selector, []).select do |table|
        table.links.any? { |link| link.definers(selector).any? }
      end
      return if hiding.empty?

      @removed[selector] -= hiding.each(&:drop_links)
      ancestors_changed
    end
  end
end
