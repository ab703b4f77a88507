#!/bin/bash
# rdoc writes HTML documentation for some files of Ruby's own library.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

files=(ostruct.rb set.rb shellwords.rb tsort.rb)
command_words=(rdoc --quiet --op manual "${files[@]}")

make_inputs() {
    copy_ruby_library "${files[@]}"
}

describe_origin() {
    echo "rdoc documenting ${#files[@]} files of Ruby's library ($(package_version ruby3.1))"
}

dispatch "$@"
