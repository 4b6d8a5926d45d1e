# shellcheck shell=bash
# Sourced by each script: goes to the top of the checkout, and installs what is missing.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

say() {
    printf '%s\n' "$*" >&2
}

# Debian's packages for a job. With NAME:COMMAND, that command from any source will do.
packages_for() {
    case $1 in
    compile)
        echo clang lld llvm cmake ninja-build pkgconf libedit-dev libevent-dev uthash-dev \
            libjansson-dev libpq-dev libsodium-dev libsqlite3-dev libutf8proc-dev zlib1g-dev \
            libpng-dev libturbojpeg0-dev libexif-dev libcgif-dev liblemon-dev \
            libcurl4-openssl-dev libssl-dev
        ;;
    build)
        packages_for compile
        echo ca-certificates nodejs:node npm:npm wasi-libc libclang-rt-dev-wasm32
        ;;
    lint) echo git clang-format shellcheck flake8 mypy ;;
    tidy) echo git clang-tidy libcmocka-dev ;;
    sanitizers) echo libclang-rt-dev ;;
    unit) echo libclang-rt-dev libcmocka-dev postgresql ;;
    programs) echo postgresql nginx-light caddy openssl sqlite3 groff-base ;;
    browser) echo chromium-headless-shell fonts-dejavu-core sqlite3 ;;
    portability)
        echo qemu-user libc6-dev-arm64-cross libgcc-12-dev-arm64-cross firefox-esr \
            webkit2gtk-driver xvfb fonts-dejavu-core
        ;;
    pictures) echo pngquant ;;
    windows) echo gcc-mingw-w64-x86-64-posix ;;
    windows-package) echo g++-mingw-w64-x86-64-posix libz-mingw-w64-dev nsis make tcl dpkg-dev ;;
    wine) echo wine wine64 xvfb ;;
    package) echo dpkg-dev file ;;
    esac
}

is_installed() {
    if [[ $1 == *:* ]]; then
        command -v "${1#*:}" >/dev/null
    else
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
    fi
}

list_services() {
    ls /etc/init.d 2>/dev/null || true
}

apt_install() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "These packages are missing. Install them as root, then run this again:"
            say "  apt-get install --no-install-recommends $*"
            exit 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    say "Installing: $*"
    "${as_root[@]}" apt-get -q update >&2 || say "Going on with the package lists at hand."
    local services status=0 name
    services=$(list_services)
    "${as_root[@]}" apt-get -q install --yes --no-install-recommends "$@" >&2 || status=$?
    # Debian starts a server when it installs one. The tests run copies of their own.
    for name in $(list_services); do
        [[ $'\n'$services$'\n' != *$'\n'$name$'\n'* ]] || continue
        say "Stopping and disabling the service $name, which came with them."
        "${as_root[@]}" service "$name" stop >&2 || say "It could not be stopped."
        "${as_root[@]}" update-rc.d "$name" disable >&2 || status=$?
    done
    return $status
}

install_packages() {
    local job package missing=()
    for job in "$@"; do
        for package in $(packages_for "$job"); do
            is_installed "$package" || [[ " ${missing[*]} " == *" ${package%:*} "* ]] ||
                missing+=("${package%:*}")
        done
    done
    if ((${#missing[@]} == 0)); then
        return
    elif command -v apt-get >/dev/null; then
        apt_install "${missing[@]}"
    else
        say "This system has no apt-get. If the next step fails, install its own packages for:"
        say "  ${missing[*]}"
    fi
}

# npm_install --omit=dev or --include=dev. A full install serves for both, until the lock file changes.
npm_install() {
    local stamp=node_modules/.installed checksum
    checksum=$(cksum <package-lock.json)
    case $(cat "$stamp" 2>/dev/null) in
    "$checksum --include=dev" | "$checksum $1") return ;;
    esac
    say "Installing the npm packages of package-lock.json into node_modules/"
    npm ci --ignore-scripts "$1" >&2
    echo "$checksum $1" >"$stamp"
}

# configure PRESET [CMAKE_FLAG...]
configure() {
    cmake --preset "$@" --log-level=WARNING --no-warn-unused-cli >/dev/null
}
