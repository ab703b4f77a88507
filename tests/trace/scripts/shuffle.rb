# frozen_string_literal: true

# Changes a few classes at random between calls. Each definition prints a number of its own.
random = Random.new(Integer(ARGV.fetch(0)))
selectors = %i[speak walk make]
modules = Array.new(5) { Module.new }
classes = [Class.new]
5.times { classes << Class.new(classes.sample(random:)) }
objects = classes.flat_map { [_1.new, _1.new] }

600.times do |number|
  selector, mixin, object = [selectors, modules, objects].map { _1.sample(random:) }
  owner = [*modules, *classes, object.singleton_class].sample(random:)
  case random.rand(40)
  when 0..5
    owner.class_eval <<~RUBY, __FILE__, __LINE__ + 1
      # def walk = [puts('walk 7'), (super if true && defined?(super))]
      def #{selector} = [puts('#{selector} #{number}'), (super if #{number.odd?} && defined?(super))]
    RUBY
  when 6..8 then owner.remove_method(selector) if owner.instance_methods(false).include?(selector)
  when 9 then owner.include(mixin) if owner.is_a?(Class)
  when 10 then owner.prepend(mixin) if owner.is_a?(Class) && !owner.include?(mixin)
  else object.public_send(selector) if object.respond_to?(selector)
  end
end
