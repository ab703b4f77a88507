#!/bin/bash
# Gorm, a builder of interfaces, starts and opens one of its own documents on a display of its own.
# Its run ends by the clock, so it makes a trace, and is no program to time.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../../recipe.bash"

document=GormNSWindowInspector.gorm
command_words=(bash session.sh)

# Without GSLPR it would look for a print server. Its daemons meet it in TMPDIR.
make_inputs() {
    cp -r "/usr/share/GNUstep/Gorm.app/1Windows.palette/$document" .
    mkdir temporary
    cat >session.sh <<END
TMPDIR=\$PWD/temporary xvfb-run --auto-servernum timeout 10 Gorm -GSPrinting GSLPR -NSOpen "\$PWD/$document"
((\$? == 124))
END
}

describe_origin() {
    echo "Gorm starting, and opening one of its own documents ($(package_version gorm.app))"
}

dispatch "$@"
