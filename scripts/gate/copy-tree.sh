#!/usr/bin/env bash
# copy-tree.sh FOLDER COMMIT COPY: what the gate builds a runtime from. With no commit, it is the
# folder as it stands. Every file gets a new date, so that nothing built earlier seems up to date.
set -euo pipefail
unset GIT_INDEX_FILE

refuse() {
    echo "sendlab: $*" >&2
    exit 2
}

# submodule FUNCTION FOLDER COPY [COMMIT]
submodule() {
    [[ -e $2/.git ]] ||
        refuse "the submodule $2 is not checked out; run 'git submodule update --init --recursive'"
    (unset GIT_DIR GIT_WORK_TREE && "$@")
}

# Through an index of its own, since an archive leaves out whatever is marked export-ignore.
copy_commit() {
    local -r folder=$1 copy=$2 commit=$3
    local entry
    git -C "$folder" cat-file -e "$commit" 2>/dev/null ||
        refuse "the submodule $folder lacks the commit $commit; fetch it there"
    mkdir -p -- "$copy"
    GIT_INDEX_FILE=$copy/.sendlab-index git -C "$folder" -c core.splitIndex=false \
        -c core.sparseCheckout=false read-tree --no-recurse-submodules "$commit"
    GIT_INDEX_FILE=$copy/.sendlab-index git -C "$folder" --work-tree "$copy" checkout-index --all
    rm -- "$copy/.sendlab-index"
    git -C "$folder" ls-tree -rz "$commit" | sed -zn 's/^160000 commit //p' |
        while IFS= read -rd '' entry; do
            submodule copy_commit "$folder/${entry#*$'\t'}" "$copy/${entry#*$'\t'}" "${entry%%$'\t'*}"
        done
}

# copy_files COPY: those that standard input names. A tracked file may have been deleted.
copy_files() {
    local file
    while IFS= read -rd '' file; do
        if [[ -f $file || -L $file ]]; then printf '%s\0' "$file"; fi
    done | xargs -0r cp -P --parents -t "$1" --
}

# What is binary, or names the folder, was left by a build, and would tie the copy to that build.
only_sources() {
    { xargs -0r grep -sIlZ -d skip -D skip -e '' -- || true; } |
        { xargs -0r grep -LZF -e "$PWD/" -- || true; }
}

copy_folder() (
    local -r copy=$2
    local entry
    mkdir -p -- "$copy"
    cd -P -- "$1"
    if [[ ! -e .git && $(git rev-parse --show-toplevel 2>/dev/null) != "$PWD" ]]; then
        find . ! -type d -print0 | only_sources | copy_files "$copy"
        return
    fi
    git ls-files -z --others --exclude-standard | only_sources | copy_files "$copy"
    git ls-files -z --deduplicate | copy_files "$copy"
    git ls-files -z --stage | sed -zn 's/^160000 [^\t]*\t//p' | while IFS= read -rd '' entry; do
        submodule copy_folder "$PWD/$entry" "$copy/$entry"
    done
)

if [[ $2 ]]; then copy_commit "$1" "$3" "$2"; else copy_folder "$1" "$3"; fi

find "$3" -type l -print0 | while IFS= read -rd '' link; do
    target=$(realpath -m -- "$link")/
    [[ $target == "$3"/* || $target != "$1"/* ]] ||
        refuse "${link#"$3"/} is an absolute link into $1, so both sides of the gate would share it"
done
