#!/bin/bash
# lsar with ten times its usual input.
exec bash "$(dirname "$0")/../../scripts/recipes/lsar.sh" "$1" 10000
