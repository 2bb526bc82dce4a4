# shellcheck shell=bash
# Installs tools for the other scripts, which source this from the project's root.

PAGES=crates/server/web

fail() {
  echo "error: $*" >&2
  exit 1
}

apt_install() {
  command -v apt-get >/dev/null || fail "please install $1, and put it on the PATH"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  echo "Installing $1" >&2
  "${apt[@]}" update >&2 && "${apt[@]}" install -y --no-install-recommends "$1" >&2
}

install_page_tools() {
  command -v npm >/dev/null || fail "please install Node.js 20.19+ or 22.12+, with npm"
  local installed=$PAGES/node_modules/installed-lock.json
  if ! cmp -s "$PAGES/package-lock.json" "$installed"; then
    npm --prefix "$PAGES" ci --include=dev
    cp "$PAGES/package-lock.json" "$installed"
  fi
}

find_chromium() {
  local name
  for name in chromium-headless-shell chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

# The headless shell builds no browser window around each of the tests' many phones.
install_chromium() {
  CHROMIUM=${CHROMIUM:-$(find_chromium || { apt_install chromium-headless-shell && find_chromium; })}
  export CHROMIUM
}

find_nginx() {
  PATH=$PATH:/usr/sbin command -v nginx
}

install_nginx() {
  NGINX=${NGINX:-$(find_nginx || { apt_install nginx && find_nginx; })}
  export NGINX
}
