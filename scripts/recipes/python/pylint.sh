#!/bin/bash
# Pylint infers the types in a module of Python's own library, and checks it.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

command_words=(pylint --exit-zero --persistent=n wrapping.py)

make_inputs() {
    cp "$(/usr/bin/python3 -c 'import textwrap; print(textwrap.__file__)')" wrapping.py
}

describe_origin() {
    echo "Pylint checking Python's textwrap module ($(package_version pylint))"
}

dispatch "$@"
