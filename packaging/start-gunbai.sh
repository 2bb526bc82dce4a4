#!/bin/sh
# Starts gunbai and opens its host page. macOS gives this a Terminal window; on Linux it finds one.
cd "$(dirname "$0")" || exit

if [ ! -t 1 ] && [ "${1-}" != --in-window ] && [ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ]; then
  for terminal in xdg-terminal-exec "gnome-terminal --" "ptyxis --" "konsole -e" \
    "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    if command -v "${terminal% *}" >/dev/null; then
      # shellcheck disable=SC2086 # The flag is a word of its own.
      exec $terminal "$PWD/$(basename "$0")" --in-window
    fi
  done
fi

./gunbai serve --open && exit
echo
echo "gunbai has stopped. Press Enter to close this window."
echo "gunbai は停止しました。Enter キーを押すと、このウィンドウを閉じます。"
read -r _
exit 1
