"""Changes a few classes at random between calls. Each definition prints a number of its own."""

import random
import sys

random.seed(int(sys.argv[1]))
classes = [type("Root", (), {})]
for number in range(7):
    bases = sorted(set(random.choices(classes, k=2)), key=classes.index, reverse=True)
    classes.append(type(f"C{number}", tuple(bases), {}))

for number in range(600):
    selector, cls = random.choice(["speak", "walk", "make"]), random.choice(classes)
    choice = random.randrange(20)
    if choice < 3:
        setattr(cls, selector, eval(f"lambda self: print('{selector} {number}')"))
    elif choice < 5 and selector in vars(cls):
        delattr(cls, selector)
    elif hasattr(cls, selector):
        getattr(cls(), selector)()
