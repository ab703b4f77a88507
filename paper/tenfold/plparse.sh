#!/bin/bash
# plparse with ten times its usual input.
exec bash "$(dirname "$0")/../../scripts/recipes/plparse.sh" "$1" 25000
