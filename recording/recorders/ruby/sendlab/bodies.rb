# frozen_string_literal: true

module Sendlab
  # Numbers the definitions of methods. An alias has the number of its original.
  #
  # A method's hash comes from its definition's address, so each is kept alive. It is not enough
  # alone: an alias that Ruby has wrapped, to remember where `super` starts, hashes otherwise.
  class Bodies
    METHOD = Module.instance_method(:instance_method)

    def initialize
      @known = {}
      @by_code = {}.compare_by_identity
    end

    def of(method, owner)
      (@known[method.hash] ||= [identify(method, owner), method]).first
    end

    private

    def identify(method, owner)
      code = RubyVM::InstructionSequence.of(method)
      return @by_code[code] ||= method.hash if code&.label == method.original_name.name

      (original(method, owner) || method).hash
    end

    # For a method that `def` did not make: the one that still has its first name.
    def original(method, owner)
      return if method.name == method.original_name

      found = METHOD.bind_call(owner, method.original_name)
      found if found.source_location == method.source_location
    rescue NameError
      nil
    end
  end
end
