# What the scripts share. They source it from the top of the checkout.
# shellcheck shell=bash disable=SC2034

# Debian, Ubuntu and Raspberry Pi OS names. The program loads these when it runs; gcc links it.
RUN_PACKAGES=(gcc libc6-dev libegl1 libgl1 libgles2 libgl1-mesa-dri libx11-xcb1 libxcursor1 libxi6
  libxkbcommon-x11-0 libwayland-client0 libwayland-egl1)
LEGACY_PACKAGES=(g++ make freeglut3-dev libegl-dev libgl-dev)
WINDOW_TEST_PACKAGES=(xvfb xdotool x11-apps openbox)

# The most that one compiler takes, in MB.
MEMORY_PER_JOB=1200

say() { printf '%s\n' "$*" >&2; }
fail() { say "$0: $*"; exit 1; }

need_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    [ "$(uname -s)" != Linux ] || say "This needs your system's equivalents of: $*"
    return
  fi
  local missing=() package as_root=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  say "Installing the system packages that are missing: ${missing[*]}"
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source should not stop the rest.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    fail "could not install: ${missing[*]}"
}

need_rust() {
  command -v cargo >/dev/null || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  local needed found
  needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  command -v cargo >/dev/null || fail "Rust $needed or later is needed. Get it from https://rustup.rs"
  found=$(rustc --version | cut -d ' ' -f 2)
  [ "$(printf '%s\n' "$needed" "$found" | sort -V | head -n 1)" = "$needed" ] ||
    fail "Rust $found is too old: $needed or later is needed. Run 'rustup update stable'; or if Rust" \
      "came with the system, get a current one from https://rustup.rs"
}

# A Pi has more cores than it has memory for compilers.
fit_jobs_to_memory() {
  [ -z "${CARGO_BUILD_JOBS:-}" ] && [ -r /proc/meminfo ] || return 0
  local free_mb jobs
  free_mb=$(awk '/^MemAvailable:/ { print int($2 / 1024) }' /proc/meminfo)
  jobs=$((free_mb / MEMORY_PER_JOB))
  [ "$jobs" -lt "$(nproc)" ] || return 0
  export CARGO_BUILD_JOBS=$((jobs > 0 ? jobs : 1))
  say "$free_mb MB of memory is free, so the build takes $CARGO_BUILD_JOBS job(s) at a time."
  [ "$jobs" -gt 0 ] || say "If the compiler is killed all the same, close other programs or add swap."
}

prepare() {
  need_rust
  need_packages "${RUN_PACKAGES[@]}" "$@"
  fit_jobs_to_memory
}
