# frozen_string_literal: true

module Sendlab
  # The writing end of the journal, whose layout is in recording/recorders/journal_format.h.
  class Journal
    SELECTOR = 0x7fffff00
    CLASS = SELECTOR + 1
    METHOD = SELECTOR + 2
    SEND = SELECTOR + 3
    SUPER = SELECTOR + 4
    EXEC = SELECTOR + 6

    RECORD_WORDS = 12

    def initialize(header)
      @header = header
      @memory = header.memory
      @capacity = (@memory.size - Header::BYTES) / 4
      @length = header.length
      @classes = 0
      @steps = 0
      @selectors = {}
      write(EXEC, [0, 0, 0, 0, 0], '') if @length.positive?
    end

    # Returns its number, which is even. The next stands for its class side, which stays empty here.
    def add_class(superclass, name)
      write(CLASS, [@classes += 2, 0, 0, @classes + 1, superclass], name)
      @classes
    end

    # `behind` is 0, or a class whose sends are to start at this one.
    def move_class(number, superclass, behind)
      write(CLASS, [number, behind, 0, number + 1, superclass], '')
    end

    def add_method(number, selector, body)
      write(METHOD, [number, key(selector), body, 0, 0], '')
    end

    # Writes a send, and returns the step with which to repeat it.
    def add_step(tag, number, selector, body, site)
      write(tag, [number, key(selector), body, 0, 0], site)
      (@steps += 1) - 1
    end

    def repeat(step)
      append(1) { |start| @memory.set_value(:u32, start, step) }
    end

    private

    # Yields the offset at which to put so many words, if there is room.
    def append(words)
      return @header.report(Header::FULL) if @length + words > @capacity

      yield Header::BYTES + (4 * @length)
      @header.length = @length += words
    end

    def key(selector)
      @selectors[selector] ||= (@selectors.size + 1).tap do |number|
        write(SELECTOR, [0, number, 0, 0, 0], selector.to_s)
      end
    end

    def write(tag, fields, text)
      bytes = text.b.tr("\0", '?')
      words = (bytes.size / 4) + 1
      append(RECORD_WORDS + words) do |start|
        [tag | (words << 32), *fields].each_with_index do |field, index|
          @memory.set_value(:u64, start + (8 * index), field)
        end
        @memory.set_string(bytes.ljust(4 * words, "\0"), start + (4 * RECORD_WORDS))
      end
    end
  end
end
