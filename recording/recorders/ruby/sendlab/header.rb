# frozen_string_literal: true

module Sendlab
  # The journal's memory, and its first words, as in recording/recorders/journal_format.h. It is
  # mapped before the program starts, so nothing that the program does to its files, its libraries
  # or its privileges can take it away, and it is whole however the program ends.
  class Header
    PROCESSES_AT = 0
    TROUBLE_AT = 4
    OMISSIONS_AT = 6
    LENGTH_AT = 8
    OWNER_AT = 12
    BYTES = 16

    FULL = 1
    NO_MEMORY = 2
    CUT_SHORT = 3

    # Taken now, for a test may stub it.
    PROCESS = Process.method(:pid)

    attr_reader :memory

    # Nil for any process but the first, which stays the first when it calls `exec`.
    def self.claim(path)
      File.open(path, 'r+b') do |file|
        file.flock(File::LOCK_EX)
        new(map(file)) if first?(file)
      ensure
        # A mapping would keep the lock after the file is closed.
        file.flock(File::LOCK_UN)
      end
    rescue SystemCallError
      nil
    end

    def self.first?(file)
      earlier, owner = file.pread(BYTES, 0).unpack("L@#{OWNER_AT}L")
      return true if owner == Process.pid

      file.pwrite([Integer(earlier) + 1].pack('L'), PROCESSES_AT)
      file.pwrite([Process.pid].pack('L'), OWNER_AT) if earlier.zero?
      earlier.zero?
    end

    def self.map(file)
      warned = Warning[:experimental]
      Warning[:experimental] = false
      IO::Buffer.map(file, file.size)
    rescue SystemCallError
      file.pwrite([NO_MEMORY].pack('S'), TROUBLE_AT)
      raise
    ensure
      Warning[:experimental] = warned
    end
    private_class_method :first?, :map

    def initialize(memory)
      @memory = memory
      @process = PROCESS.call
    end

    def forked?
      PROCESS.call != @process
    end

    # Without the file's lock, two children that count themselves at one instant may count as one.
    def count_process
      memory.set_value(:u32, PROCESSES_AT, memory.get_value(:u32, PROCESSES_AT) + 1)
    end

    def troubled?
      memory.get_value(:u16, TROUBLE_AT) != 0
    end

    def report(trouble)
      memory.set_value(:u16, TROUBLE_AT, trouble) unless troubled?
    end

    def omissions
      memory.get_value(:u16, OMISSIONS_AT)
    end

    def omissions=(bits)
      memory.set_value(:u16, OMISSIONS_AT, bits)
    end

    def length
      memory.get_value(:u32, LENGTH_AT)
    end

    def length=(words)
      memory.set_value(:u32, LENGTH_AT, words)
    end
  end
end
