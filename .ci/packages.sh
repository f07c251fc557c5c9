# Sourced by the other scripts: what a bare machine lacks.

# Those that the window's tests need, and any more that are named.
install_packages() {
  local packages=(xvfb xauth xdotool xclip xsel x11-xserver-utils libgl1 libglu1-mesa libgl1-mesa-dri
    fontconfig fonts-dejavu-core fonts-lohit-deva fonts-wqy-microhei pulseaudio pulseaudio-utils
    dbus at-spi2-core python3-pyatspi "$@")
  if command -v apt-get >/dev/null && ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    local sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
  fi
}

install_uv() {
  if ! command -v uv >/dev/null; then
    python3 -m venv "$scratch/uv"
    "$scratch/uv/bin/pip" install -q uv
    PATH=$PATH:$scratch/uv/bin
  fi
}
