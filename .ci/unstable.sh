# shellcheck shell=bash
# What the engines' installers share: a program of Debian unstable, with its own libraries and software drivers.

# install_unstable FOLDER PACKAGE...: installs into FOLDER/system, and sets $system and $libraries. Needs root.
install_unstable() {
    system=$1/system
    libraries=$system/usr/lib/$(uname -m)-linux-gnu
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq
    apt-get install -qq --yes --no-install-recommends debootstrap >/dev/null
    rm -rf "$system"
    mkdir -p "$system" "$1/bin"
    debootstrap --variant=minbase sid "$system" >/dev/null
    cp /etc/resolv.conf /etc/hosts "$system/etc/"
    chroot "$system" apt-get install -qq --yes --no-install-recommends "${@:2}" mesa-vulkan-drivers libgl1-mesa-dri \
        libgl1 libegl1 libglx-mesa0 libfontconfig1 libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0 >/dev/null
}

# write_launcher FOLDER PROGRAM MORE_LIBRARIES [NAME=VALUE...]: leaves FOLDER/bin/PROGRAM, which runs outside a chroot
# and so sees the machine's files and display.
write_launcher() {
    cat >"$1/bin/$2" <<SCRIPT
#!/bin/sh
unset VK_ADD_DRIVER_FILES
export VK_DRIVER_FILES=$(echo "$system"/usr/share/vulkan/icd.d/lvp_icd*.json) LIBGL_DRIVERS_PATH=$libraries/dri ${*:4}
exec $(echo "$libraries"/ld-linux-*.so.?) --library-path $libraries:$3 $system/usr/bin/$2 "\$@"
SCRIPT
    chmod +x "$1/bin/$2"
}
