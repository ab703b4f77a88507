"""Each method says whose it is, and which of that owner's versions."""

import threading
import types


class Animal:
    def speak(self):
        print("Animal speak")

    def walk(self):
        print("Animal walk")

    @classmethod
    def make(cls):
        print("Animal make")


class Swimmer:
    def walk(self):
        print("Swimmer walk")


class Dog(Animal):
    def speak(self):
        print("Dog speak")
        super().speak()


class Duck(Swimmer, Animal):
    pass


def tour():
    for animal in Animal(), dog, Dog(), Duck():
        animal.speak()
        animal.walk()


dog = Dog()
tour()
Dog.make()
Swimmer().walk()
dog.walk = types.MethodType(lambda self: print("<own:walk> walk"), dog)
tour()
first_speak = Animal.speak
Animal.speak = lambda self: print("Animal speak again")
tour()
Animal.speak = first_speak
tour()
Swimmer.walk = lambda self: print("Swimmer walk again")
Swimmer().walk()
Dog.__bases__ = (Swimmer, Animal)
tour()
del Dog.speak
tour()
thread = threading.Thread(target=tour)
thread.start()
thread.join()
