# frozen_string_literal: true

# Each method says whose it is, and which of that owner's versions.
class Animal
  def speak = puts('Animal speak')
  def walk = puts('Animal walk')
  def self.make = puts('#<Class:Animal> make')
end

# A mixin, which is included in two chains.
module Swimmer
  def walk = puts('Swimmer walk')
end

# A module that goes in front of its class.
module Loud
  def speak
    puts 'Loud speak'
    super
  end
end

# A subclass.
class Dog < Animal
  def speak
    puts 'Dog speak'
    super
  end
end

Duck = Class.new(Animal) { include Swimmer }
Fish = Class.new { include Swimmer }
dog = Dog.new
duck = Duck.new
tour = -> { [Animal.new, dog, Dog.new, duck].each { [_1.speak, _1.walk] } }

tour.call
Dog.make
Fish.new.walk
def dog.walk = puts('#<Class:#<Dog>> walk')
tour.call
Animal.define_method(:speak) { puts 'Animal speak again' }
tour.call
Swimmer.define_method(:walk) { puts 'Swimmer walk again' }
Fish.new.walk
Dog.include(Swimmer)
tour.call
Duck.prepend(Loud)
dog.extend(Loud)
tour.call
Dog.remove_method(:speak)
tour.call
Fish.define_method(:speak) { puts 'Fish speak' }
Fish.new.speak
Fish.remove_method(:speak)
Fish.new.walk
Object.include(Module.new { def speak = puts('#<Module> speak') })
Fish.new.speak
Thread.new(&tour).join
