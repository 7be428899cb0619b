#!/bin/sh
# NLP Studio @VERSION@ for Linux. Run it with:  sh THIS-FILE
# It installs the studio for you alone, unless that is done already, and then starts it with your arguments.
set -eu

folder=$HOME/.local/opt/nlpstudio
program=$folder/nlpstudio
link=$HOME/.local/bin/nlpstudio
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/nlpstudio.desktop
file_types=$share/mime/packages/nlpstudio.xml

say() { printf '%s\n' "$1" >&2; }
fail() { say "$1"; exit 2; }

check_system() {
    [ "$(uname -m)" = @MACHINE@ ] || fail "This installer is for @MACHINE@ computers, and this one is $(uname -m)."
    glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || glibc="glibc 0"
    printf '%s\n' "glibc @GLIBC@" "$glibc" | sort --version-sort --check=quiet ||
        fail "This system is too old for the installer, which needs glibc @GLIBC@. Install the studio with uv instead."
}

check_download() {
    [ "$(tail -n +$((@SCRIPT_LINES@ + 1)) "$0" | sha256sum)" = "@DIGEST@  -" ] ||
        fail "This file is damaged or incomplete. Download it again."
}

check_closed() {
    for running in /proc/[0-9]*/exe; do
        if [ "$running" -ef "$program" ]; then fail "NLP Studio is open. Close it, then try again."; fi
    done
}

unpack() {
    mkdir "$work/xz" "$work/new"
    tail -c $((@XZ_BYTES@ + @PROGRAM_BYTES@)) "$0" | head -c @XZ_BYTES@ | tar -xzf - -C "$work/xz"
    tail -c @PROGRAM_BYTES@ "$0" | LD_LIBRARY_PATH=$work/xz "$work/xz/xz" -d -T0 | tar -xf - -C "$work/new" ||
        fail "The studio could not be unpacked into $folder. Is the disk full?"
    head -n @SCRIPT_LINES@ "$0" >"$work/new/uninstall"
    chmod +x "$work/new/uninstall"
    echo @DIGEST@ >"$work/new/digest"
}

# The system's own libraries suit its fonts and drivers, so ours stand in only for those that it lacks.
use_spares() {
    present=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p | grep 64[,\)]) || present=
    for spare in "$work"/new/spare/lib*; do
        case $present in
        *"	${spare##*/} ("*) ;;
        *) mv "$spare" "$work/new/_internal" ;;
        esac
    done
    [ -e /etc/fonts/fonts.conf ] || mv "$work/new/spare/fonts.conf" "$work/new/_internal"
}

add_to_desktop() {
    mkdir -p "${entry%/*}" "${file_types%/*}" "${link%/*}"
    # The Desktop Entry Specification escapes twice: once within the quotes, and once for any value.
    quoted=$(printf %s "$program" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    cat >"$entry" <<END
[Desktop Entry]
Type=Application
Name=NLP Studio
Comment=Classic NLP in which every number shows its working
Exec="$quoted" %F
Icon=$folder/icon.svg
Categories=Education;
MimeType=application/x-nlpstudio;application/x-nlphomework;
StartupWMClass=NLP Studio
END
    cp "$folder/file-types.xml" "$file_types"
    refresh_desktop
    if [ ! -e "$link" ]; then
        ln -sf "$program" "$link"
    elif [ ! "$link" -ef "$program" ]; then
        say "$link is another program, and was left alone. This one is $program."
    fi
}

# A system without these tools has no desktop that would read their lists.
refresh_desktop() {
    update-mime-database "$share/mime" >/dev/null 2>&1 || true
    update-desktop-database "$share/applications" >/dev/null 2>&1 || true
}

install() {
    check_system
    check_closed
    say "Installing NLP Studio @VERSION@ in $folder"
    check_download
    mkdir -p "${folder%/*}"
    work=$(mktemp -d "$folder.XXXXXX")  # beside it, so that the old version stays until the new one is whole
    trap 'rm -rf "$work"' EXIT
    trap 'exit 130' HUP INT TERM
    unpack
    use_spares
    remove_program
    mkdir -p "$folder"
    mv "$work"/new/* "$folder"
    rm -rf "$work"
    add_to_desktop
    say "NLP Studio is now in your applications menu."
}

# Only what was installed, with the compiled kernels among it: a file that the user saved in the folder stays.
remove_program() {
    for name in digest nlpstudio _internal spare licences icon.svg file-types.xml uninstall; do
        rm -rf "${folder:?}/$name"
    done
    rmdir "$folder" 2>/dev/null || true
}

uninstall() {
    check_closed
    if [ "$link" -ef "$program" ]; then rm "$link"; fi
    rm -f "$entry" "$file_types"
    refresh_desktop
    remove_program
    say "NLP Studio has been removed. Your work has been kept."
}

# The installed copy of this script is named `uninstall`.
if [ "${0##*/}" = uninstall ]; then
    uninstall
    exit
fi
[ "$(cat "$folder/digest" 2>/dev/null)" = @DIGEST@ ] || install
exec "$program" "$@"
