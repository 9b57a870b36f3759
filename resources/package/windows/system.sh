# shellcheck shell=bash
# The Debian 13 system in which the Windows package is built and tried. It lies in the cache, and needs root.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
system=${XDG_CACHE_HOME:-$HOME/.cache}/celsmith/windows/system

# inside COMMAND...: runs it in that system, with the checkout at /checkout. The mounts end with the command.
inside() {
    # shellcheck disable=SC2016
    unshare --mount bash -ec '
        mkdir -p "$1/checkout"
        mount --bind "$2" "$1/checkout"
        mount --rbind /dev "$1/dev"
        mount --types proc proc "$1/proc"
        exec chroot "$1" env HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
            PATH=/usr/sbin:/usr/bin:/tools/bin "${@:3}"' inside "$system" "$checkout" "$@"
}

install_inside() {
    inside apt-get install -qq --yes --no-install-recommends "$@"
}
