# frozen_string_literal: true

module Sendlab
  # A class or module at one place in a chain of ancestors: a class of the trace. As in the
  # interpreter, a module has one for each class that it is mixed into.
  class Link
    attr_reader :number, :table
    attr_accessor :parent, :dropped

    def initialize(journal, table, parent)
      @journal = journal
      @table = table
      @parent = parent
      @dropped = false
      @number = journal.add_class(parent&.number || 0, table.name)
      table.links << self
      table.entries.each_key { |selector| write_method(selector) }
    end

    def write_method(selector)
      @journal.add_method(number, selector, table.body(selector))
    end

    # This link and those above it that have a method of this name, nearest first.
    def definers(selector)
      above = parent&.definers(selector) || []
      table.entries.key?(selector) ? above.unshift(self) : above
    end
  end

  # The links of one class and of its own mixins, below those of its superclass.
  class Chain
    attr_reader :above, :head, :number

    def initialize(journal, above, tables)
      @journal = journal
      @above = above
      @links = []
      update(tables)
    end

    # Takes in new mixins, and says if there were any. Ruby never removes or reorders them.
    def update(tables)
      before = [@links, @links.last&.parent]
      spare = @links.reverse
      parent = above&.head
      @links = tables.reverse.map { |table| parent = place(table, parent, spare) }.reverse
      lead_with(parent) if @head != parent
      before != [@links, above&.head]
    end

    # False once one of its tables has given up its links.
    def current?
      @links.none?(&:dropped)
    end

    private

    # Sends go by the number of the first head, whatever is prepended later.
    def lead_with(link)
      @number ||= link.number
      @head = link
      @journal.move_class(link.number, link.parent&.number || 0, number)
    end

    def place(table, parent, spare)
      return Link.new(@journal, table, parent) unless spare.first&.table.equal?(table)

      spare.shift.tap do |link|
        @journal.move_class(link.number, parent&.number || 0, 0) if link.parent != parent
        link.parent = parent
      end
    end
  end
end
