# shellcheck shell=bash
# Installs tools for the other scripts, which source this from the project's root.

PAGES=crates/server/web
BUILT=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
TOOLS=$BUILT/tools
# The program that the pages' tests run.
export GUNBAI_BIN=$BUILT/debug/gunbai

# As maturin builds the Python module: for any Python from 3.10 on, and linked to none.
export PYO3_BUILD_EXTENSION_MODULE=1 PYO3_NO_PYTHON=1

fail() {
  echo "error: $*" >&2
  exit 1
}

# Where a path that was typed in a folder leads, now that the script has left that folder.
from_folder() {
  if [[ $2 = /* ]]; then echo "$2"; else echo "$1/$2"; fi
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

# Japanese is measured and fitted in a real font. macOS and Windows come with one.
install_japanese_font() {
  command -v fc-list >/dev/null || return 0
  [ -n "$(fc-list :lang=ja)" ] || apt_install fonts-noto-cjk
}

find_nginx() {
  PATH=$PATH:/usr/sbin command -v nginx
}

install_nginx() {
  NGINX=${NGINX:-$(find_nginx || { apt_install nginx && find_nginx; })}
  export NGINX
}

install_caddy() {
  command -v caddy >/dev/null || apt_install caddy
}

install_nextest() {
  command -v cargo-nextest >/dev/null || cargo install --locked cargo-nextest
}

install_target() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
}

WASM=wasm32-unknown-unknown

# Where rustup cannot add the target, conda-forge has it, but only for a compiler from the same place.
install_wasm_target() {
  local rust=$TOOLS/wasm version=1.96.0 host
  if [ ! -x "$rust/bin/rustc" ]; then
    install_target "$WASM" >&2 && return
    command -v micromamba >/dev/null || fail "please run: rustup target add $WASM"
    host=$(rustc --print host-tuple)
    micromamba create --quiet --yes --prefix "$rust" --channel conda-forge --no-deps \
      "rust=$version" "rust-std-$host=$version" "rust-std-$WASM=$version" >&2
  fi
  PATH=$rust/bin:$PATH
}

install_mingw() {
  command -v x86_64-w64-mingw32-gcc >/dev/null || apt_install gcc-mingw-w64-x86-64-win32
}

make_venv() {
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  python3 -m venv "$1"
}

# Into an environment of their own, which it then activates.
install_python_tools() {
  export VIRTUAL_ENV=$TOOLS/python
  PATH=$VIRTUAL_ENV/bin:$PATH
  if ! cmp -s python/requirements.txt "$VIRTUAL_ENV/installed.txt"; then
    make_venv "$VIRTUAL_ENV"
    pip install --quiet --disable-pip-version-check --no-compile -r python/requirements.txt >&2
    cp python/requirements.txt "$VIRTUAL_ENV/installed.txt"
  fi
}

# Zig compiles C for other systems, and links against an old glibc.
install_zig() {
  if [ ! -x "$TOOLS/zig/bin/cargo-zigbuild" ]; then
    make_venv "$TOOLS/zig"
    "$TOOLS/zig/bin/pip" install --quiet cargo-zigbuild==0.24.1 ziglang==0.15.2 >&2
  fi
  PATH=$TOOLS/zig/bin:$PATH
}
