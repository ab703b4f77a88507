"""Methods that share their code, most called from one site. Each prints its name."""


def logged(function):
    def wrapper(self):
        return function(self)
    return wrapper


def named(name):
    return lambda self, name=name: print(name)


class Visitor:
    on_add = logged(lambda self: print("on_add"))
    on_mul = logged(logged(lambda self: print("on_mul")))
    on_neg, on_not = named("on_neg"), named("on_not")


no_method = logged(lambda visitor: None)
for kind in ["add", "mul", "neg", "not", "sub"] * 3:
    if kind == "sub":
        Visitor.on_sub = logged(lambda self: print("on_sub"))
    for call in getattr(Visitor, "on_" + kind), no_method:
        call(Visitor())

Visitor.on_in = Visitor.on_is = lambda self, name: print(name)
Visitor().on_is("on_is")
Visitor().on_in("on_in")
