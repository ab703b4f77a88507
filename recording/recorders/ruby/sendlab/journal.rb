# frozen_string_literal: true

module Sendlab
  # The writing end of the journal, whose layout is in recording/recorders/journal_format.h. Ruby has no stable
  # way to map a file, so words wait in a buffer. The file is not kept open: a program may close it.
  class Journal
    SELECTOR = 0x7fffff00
    CLASS = SELECTOR + 1
    METHOD = SELECTOR + 2
    SEND = SELECTOR + 3
    SUPER = SELECTOR + 4

    TROUBLE_AT = 4
    LENGTH_AT = 8
    HEADER_BYTES = 16
    FULL = 1

    BUFFER_WORDS = 4096
    MOST_NAME_BYTES = 300

    def initialize(path)
      @path = path
      @process = Process.pid
      @words = []
      @length = 0
      @classes = 0
      @steps = 0
      @selectors = {}
    end

    # Counts this process, and says whether it is the first.
    def claim
      File.open(@path, 'r+b') do |file|
        file.flock(File::LOCK_EX)
        earlier = Integer(file.pread(4, 0).unpack1('L<'))
        file.pwrite([earlier + 1].pack('L<'), 0)
        earlier.zero?
      end
    rescue SystemCallError
      false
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
      @words << step
    end

    def due?
      @words.size >= BUFFER_WORDS
    end

    # False once there is no use in going on: the journal is full, or this is a forked child.
    def flush
      return File.open(@path, 'r+b') { |file| append(file) } if Process.pid == @process

      claim
      false
    rescue SystemCallError
      false
    end

    private

    def append(file)
      start = HEADER_BYTES + (4 * @length)
      fits = start + (4 * @words.size) <= file.size
      file.pwrite([FULL].pack('L<'), TROUBLE_AT) unless fits
      return false unless fits

      file.pwrite(@words.pack('L<*'), start)
      @length += @words.size
      @words.clear
      file.pwrite([@length].pack('Q<'), LENGTH_AT)
      true
    end

    def key(selector)
      @selectors[selector] ||= (@selectors.size + 1).tap do |number|
        write(SELECTOR, [0, number, 0, 0, 0], selector.to_s)
      end
    end

    def write(tag, fields, text)
      bytes = shortened(text.b.tr("\0", '?'))
      words = (bytes.size / 4) + 1
      @words.concat([tag, words, *fields, bytes].pack("L<2Q<5a#{4 * words}").unpack('L<*'))
    end

    def shortened(bytes)
      half = MOST_NAME_BYTES / 2
      bytes.size > MOST_NAME_BYTES ? "#{bytes[0, half]}...#{bytes[-half..]}" : bytes
    end
  end
end
