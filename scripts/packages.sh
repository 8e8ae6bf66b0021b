# The packages that each task requires, and functions that install them. Sourced by ./run.
# An entry is a Debian package, or COMMAND:PACKAGE if any COMMAND on the PATH satisfies it.

BUILD_PACKAGES=(
  cc:gcc libc6-dev cmake:cmake ninja:ninja-build pkg-config:pkgconf msgattrib:gettext
  libwebsockets-dev libcjson-dev zlib1g-dev libsqlite3-dev libssl-dev libqrencode-dev libutf8proc-dev
  libsdl2-dev libsdl2-ttf-dev libepoxy-dev libcglm-dev libpng-dev liburiparser-dev
  fonts-dejavu-core libgl1-mesa-dri
)
CHECK_PACKAGES=(check libgsl-dev node:nodejs npm:npm openssl:openssl sqlite3:sqlite3)
PYTHON_PACKAGES=(
  make:make python3-{numpy,pandas,scipy,matplotlib,pytest,pip,setuptools,wheel}
)
LINT_PACKAGES=(flake8 mypy python3-numpy python3-setuptools clang:clang clang-format-19 clang-tidy-19 shellcheck:shellcheck)
OFFLINE_PACKAGES=(clang:clang wasm-ld:lld llvm-ar:llvm wasi-libc libclang-rt-dev-wasm32 dpkg-source:dpkg-dev node:nodejs)
ARM_PACKAGES=(aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-aarch64:qemu-user)
SCREEN_PACKAGES=(
  chromium-headless-shell:chromium-headless-shell Xvfb:xvfb xdotool:xdotool setxkbmap:x11-xkb-utils
  libegl1 libgles2
)
FIREFOX_PACKAGES=(firefox-esr:firefox-esr Xvfb:xvfb libegl1 libgl1 libpci3)
FUZZ_PACKAGES=(clang:clang ld.lld:lld libclang-rt-dev)
DEPLOY_PACKAGES=(docker-compose:docker-compose)
IMAGE_PACKAGES=(buildah:buildah debootstrap ip:iproute2 systemd-analyze:systemd)
CHROOT_PACKAGES=(debootstrap debian-archive-keyring ca-certificates rsync:rsync)

is_installed() {
  if [[ $1 == *:* ]]; then
    command -v "${1%%:*}" >/dev/null
  else
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
  fi
}

run_as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  local entry missing=()
  for entry in "$@"; do
    is_installed "$entry" || missing+=("${entry#*:}")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. If a step below fails, install your system's equivalents of:"
    echo "  ${missing[*]}"
    return 0
  fi
  echo "Installing: ${missing[*]}"
  run_as_root apt-get update -qq
  run_as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Unpacks package $1 without installing it, which would start its server on every interface.
unpack_package() {
  local tools_directory=$PWD/build/tools
  PATH=$PATH:$tools_directory/usr/bin
  if command -v "$1" >/dev/null; then return 0; fi
  echo "Unpacking Debian's $1 into build/tools"
  mkdir -p "$tools_directory"
  (
    cd "$tools_directory" || exit
    apt-get download -qq "$1" || { run_as_root apt-get update -qq && apt-get download -qq "$1"; }
    dpkg-deb --extract "$1"_*.deb .
    rm "$1"_*.deb
  )
}

install_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}
