#!/bin/bash
# Sphinx builds a small HTML manual from the docstrings of some of Python's own modules.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

modules=(argparse fractions logging pathlib textwrap)
command_words=(sphinx-build -q -b html source manual)

make_inputs() {
    local module
    mkdir source
    echo "extensions = ['sphinx.ext.autodoc']" >source/conf.py
    printf 'Manual\n======\n\n.. toctree::\n\n' >source/index.rst
    for module in "${modules[@]}"; do
        echo "   $module" >>source/index.rst
        printf '%s\n==========\n\n.. automodule:: %s\n   :members:\n' "$module" "$module" \
            >"source/$module.rst"
    done
}

describe_origin() {
    echo "Sphinx documenting ${#modules[@]} modules of Python's library" \
        "($(package_version python3-sphinx))"
}

dispatch "$@"
