#!/bin/sh
# Installs Gettone for this user alone: ./install.sh, or ./install.sh --uninstall.
# Neither touches campaigns, cards or settings.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
program=$HOME/.local/lib/gettone
command=$HOME/.local/bin/vtt
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/gettone.desktop
mime=$share/mime/packages/gettone.xml
picture=$share/icons/hicolor/256x256/apps/gettone.png
drawing=$share/icons/hicolor/scalable/apps/gettone.svg

say() {
    case ${VTT_LANG:-${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}}} in
    it*) printf '%s\n' "$2" ;;
    *) printf '%s\n' "$1" ;;
    esac
}

place() {
    mkdir -p "$(dirname "$2")"
    cp "$program/_internal/desktop/$1" "$2"
}

tell_the_desktop() {
    # A desktop without these reads the folders itself.
    update-mime-database "$share/mime" 2>/dev/null || true
    update-desktop-database "$share/applications" 2>/dev/null || true
    touch -c "$share/icons/hicolor"
}

copy_program() {
    # The old version goes only once the new one is whole.
    mkdir -p "$(dirname "$program")"
    rm -rf "$program.new"
    cp -RPp "$here" "$program.new" || { rm -rf "$program.new"; exit 1; }
    rm -rf "$program"
    mv "$program.new" "$program"
}

install() {
    if [ ! -x "$here/gettone" ]; then
        say "Unpack the whole archive, then run the install.sh inside it." \
            "Estrai tutto l’archivio, poi avvia l’install.sh che contiene." >&2
        exit 1
    fi
    [ "$here" -ef "$program" ] || copy_program
    place gettone.xml "$mime"
    place gettone.png "$picture"
    place gettone.svg "$drawing"
    place gettone.desktop "$entry"
    # A desktop entry escapes twice: once for the quoted word, once for the line.
    quoted=$(printf %s "$program/gettone" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    printf 'Exec="%s" %%f\n' "$quoted" >>"$entry"
    # Another program may own the name.
    if [ ! -e "$command" ] && [ ! -L "$command" ]; then
        mkdir -p "$(dirname "$command")"
        ln -s "$program/vtt" "$command"
    fi
    tell_the_desktop
    say "Gettone is in your applications menu. To remove it: $program/install.sh --uninstall" \
        "Gettone è nel menu delle applicazioni. Per toglierlo: $program/install.sh --uninstall"
}

uninstall() {
    [ "$(readlink "$command" || true)" != "$program/vtt" ] || rm "$command"
    rm -f "$entry" "$mime" "$picture" "$drawing"
    rm -rf "$program"
    tell_the_desktop
    say "Gettone is removed. Your campaigns are still in $share/gettone" \
        "Gettone è stato tolto. Le tue campagne sono ancora in $share/gettone"
}

case $* in
"") install ;;
--uninstall) uninstall ;;
*)
    say "Usage: install.sh [--uninstall]" "Uso: install.sh [--uninstall]" >&2
    exit 2
    ;;
esac
