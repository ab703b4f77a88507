#!/usr/bin/env bash
# Installs the Debian packages that some targets need and this machine lacks.
#
#   scripts/setup.sh [--check | --list] TARGET...
#
# With --check it installs nothing: it says how to, and fails, if the targets cannot do without.
# With --list it prints all that the targets need; `installed` stands for an installed copy.
# A need is met by what is on the machine, however it got there, so other systems can build too.
set -euo pipefail

case $(uname -m) in
aarch64) other=x86_64 other_gcc=gobjc-x86-64-linux-gnu other_libc=libc6-dev-amd64-cross ;;
*) other=aarch64 other_gcc=gobjc-aarch64-linux-gnu other_libc=libc6-dev-arm64-cross ;;
esac

# Group, package, and how to tell that it is there.
needs() {
    cat <<END
runtime   make                  command     make
runtime   gcc                   command     gcc
runtime   libc6-dev             header      stdio.h
runtime   libffi-dev            header      ffi.h
bench     g++                   command     g++
bench     pkg-config            command     pkg-config
bench     gobjc                 gcc_file    include/objc/runtime.h
bench     libbenchmark-dev      header      benchmark/benchmark.h
bench     libhwloc-dev          header      hwloc.h
bench     libpfm4-dev           header      perfmon/pfmlib.h
bench     libglib2.0-dev        module      glib-2.0
bench     libjansson-dev        header      jansson.h
bench     libcsv-dev            header      csv.h
bench     libzstd-dev           header      zstd.h
bench     zlib1g-dev            header      zlib.h
bench     gnuplot-nox           command     gnuplot
fonts     fonts-liberation      file        /usr/share/fonts/truetype/liberation
simulate  valgrind              command     valgrind
check     libcmocka-dev         header      cmocka.h
programs  gobjc                 objc        gcc
programs  libgnustep-base-dev   command     gnustep-config
programs  gnustep-base-runtime  command     autogsdoc
programs  unar                  command     unar
programs  zip                   command     zip
rebuild   clang                 command     clang
rebuild   dpkg-dev              command     dpkg-source
rebuild   libxml2-dev           module      libxml-2.0
rebuild   libxslt1-dev          module      libxslt
rebuild   libgnutls28-dev       module      gnutls
rebuild   libicu-dev            module      icu-i18n
gate      git                   command     git
gate      valgrind              command     valgrind
dist      dpkg-dev              command     dpkg-shlibdeps
test      clang                 command     clang
test      lld                   command     ld.lld
test      binutils-gold         command     ld.gold
test      mold                  command     mold
test      zstd                  command     zstd
test      ruby                  command     ruby
test      python3               command     python3
wider     steptalk              command     stexec
wider     gnustep-dl2           command     eoutil
wider     gnustep-dl2-sqlite-adaptor framework SQLite3EOAdaptor
gorm      gorm.app              command     Gorm
gorm      xvfb                  command     Xvfb
gorm      xauth                 command     xauth
fuzz      clang                 command     clang
fuzz      zstd                  command     zstd
fuzz      libclang-rt-dev       clang_file  libclang_rt.fuzzer-$(uname -m).a
emulation $other_gcc            objc        $other-linux-gnu-gcc
emulation $other_libc           file        /usr/$other-linux-gnu/include/stdio.h
emulation qemu-user             command     qemu-$other
emulation qemu-system-arm       command     qemu-system-aarch64
emulation cpio                  command     cpio
bare      git                   command     git
bare      mmdebstrap            command     mmdebstrap
lint      clang                 command     clang
lint      clang-format          command     clang-format
lint      clang-tidy            command     clang-tidy
lint      shellcheck            command     shellcheck
lint      rubocop               command     rubocop
lint      flake8                command     flake8
lint      mypy                  command     mypy
END
}

# A group that ends in ? is installed, but the target works without it.
groups_of() {
    local -r built='runtime bench' tested='runtime bench check programs gate dist? test'
    case $1 in
    help | clean | uninstall) ;;
    all | paper | install) echo "$built" ;;
    bench | bench-full) echo "$built check simulate?" ;; # A user's file is checked first.
    dist) echo "$built dist" ;;
    installed) echo "$built check" ;;
    setup) echo "$tested fonts?" ;;
    test | test-sanitizers) echo "$tested" ;;
    test-all) echo "$tested emulation wider" ;;
    test-cross | test-pmu) echo "$tested emulation" ;;
    test-runtime | soak) echo runtime check ;;
    gate* | calibrate) echo "$built gate" ;;
    study*) echo "$built programs wider rebuild gate" ;;
    objc-examples) echo "$built programs" ;;
    foundation) echo "$built programs rebuild" ;;
    remake-gorm) echo gorm ;;
    test-bare) echo bare ;;
    fuzz) echo "$built fuzz" ;;
    lint) echo "$built check programs lint" ;;
    */tests/runtime/*) echo runtime check ;;
    */bin/* | */workers/*) echo "$built" ;;
    *) echo runtime ;;
    esac
}

has() {
    case $1 in
    command) command -v "$2" ;;
    file) [[ -e $2 ]] ;;
    framework) [[ -e $(gnustep-config --variable=GNUSTEP_SYSTEM_LIBRARY)/Frameworks/$2.framework ]] ;;
    header) cpp -P <<<"#if !__has_include(<$2>)"$'\n#error\n#endif' ;;
    module) pkg-config --exists "$2" ;;
    gcc_file) [[ $(gcc -print-file-name="$2") == /* ]] ;;
    objc) [[ $("$2" -print-prog-name=cc1obj) == /* ]] ;;
    clang_file) [[ $(clang -print-file-name="$2") == /* ]] ;;
    esac >/dev/null 2>&1
}

check_only=false list_only=false
case ${1:-} in
--check) check_only=true && shift ;;
--list) list_only=true && shift ;;
esac
groups=' '
for target in "${@:-setup}"; do
    groups+="$(groups_of "$target") "
done
has_apt=false
if has command apt-get; then has_apt=true; fi
if $list_only || { $has_apt && ! $check_only; }; then groups=${groups//\?/}; fi

missing=()
while read -r group package kind name; do
    if [[ $groups == *" $group "* && " ${missing[*]} " != *" $package "* ]]; then
        if $list_only || ! has "$kind" "$name"; then missing+=("$package"); fi
    fi
done < <(needs)
if $list_only; then
    printf '%s\n' "${missing[@]}"
    exit
fi

as_root=()
((EUID == 0)) || as_root=(sudo)
install=("${as_root[@]}" apt-get install -y --no-install-recommends "${missing[@]}")

if ((${#missing[@]} == 0)); then
    $check_only || echo "Nothing is missing." >&2
elif ! $has_apt; then
    advice="There is no apt-get. Install what Debian calls: ${missing[*]}"
    if $check_only; then echo "$advice"; else echo "$advice" >&2; fi
    exit 2
elif $check_only; then
    echo "Run \`make setup $*\`, or: ${install[*]}"
    exit 2
else
    echo "Running: ${install[*]}" >&2
    "${as_root[@]}" apt-get -qq update || true # One broken source need not stop the install.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]:${#as_root[@]}}" -qq >&2
fi
