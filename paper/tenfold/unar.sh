#!/bin/bash
# unar with ten times its usual input.
exec bash "$(dirname "$0")/../../scripts/recipes/unar.sh" "$1" 20000
