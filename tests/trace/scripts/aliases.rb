# frozen_string_literal: true

# Calls through aliases. Each definition prints a name of its own.
Top = Class.new { def speak = puts('top') }
Middle = Class.new(Top) { def speak = [puts('middle'), super] }
Low = Class.new(Middle) { alias_method :walk, :speak }

# A mixin with aliases of a definition, and of a block.
module Mixin
  def speak = [puts('mixin'), super]
  alias walk speak
  define_method(:make) { puts 'block' }
  alias build make
end

Mixed = Class.new(Top) { include Mixin }
Wrapped = Class.new(Middle) do
  alias_method :walk, :speak
  def speak = [puts('wrapper'), walk]
end
# What a stub leaves when it has been taken off.
Restored = Class.new(Mixed) do
  alias_method :saved, :speak
  alias_method :speak, :saved
end

[Low, Mixed, Wrapped, Restored].map(&:new).each { [_1.walk, _1.speak] }
Mixed.new.then { [_1.make, _1.build] }
