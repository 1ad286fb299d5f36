#!/usr/bin/env bash
# Installs the Debian packages that are missing for the named needs:
# display, browser, race, make, art, lua. Other systems bring their own display.
set -euo pipefail
[ "$(uname)" = Linux ] || exit 0

missing=()
program() { command -v "$1" >/dev/null || missing+=("${@:2}"); }
libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null || true)
library() { [[ $libraries == *"$1"* ]] || missing+=("$2"); }

for need in "$@"; do
  case $need in
  display)
    library libX11.so.6 libx11-6
    library libXcursor.so.1 libxcursor1
    library libXi.so.6 libxi6
    library libXinerama.so.1 libxinerama1
    library libXrandr.so.2 libxrandr2
    library libGL.so.1 libgl1
    if [ -z "${DISPLAY:-}" ]; then
      program Xvfb xvfb
      program xauth xauth
      library libGLX_mesa.so.0 libglx-mesa0
      # Ebitengine prefers OpenGL ES where that is installed, and then needs EGL.
      [[ $libraries != *libGLESv2.so* ]] || library libEGL_mesa.so.0 libegl1
      compgen -G '/usr/lib*/dri/swrast_dri.so' >/dev/null || compgen -G '/usr/lib/*/dri/swrast_dri.so' >/dev/null || missing+=(libgl1-mesa-dri)
    fi
    ;;
  browser) command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || program chromium chromium ;;
  race) program gcc gcc libc6-dev ;;
  art)
    # Endless Sky's images. Only Debian's place for them is known; elsewhere what reads them skips.
    if [ ! -d "${PARAPARA_ENDLESS_SKY:-/usr/share/games/endless-sky/images}" ] && command -v apt-get >/dev/null; then
      missing+=(endless-sky-data)
    fi
    ;;
  lua) program lua5.3 lua5.3 ;;
  make) program make make ;;
  *) echo "setup.sh: unknown need $need" >&2 && exit 2 ;;
  esac
done
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "Please install your system's equivalents of these Debian packages: ${missing[*]}" >&2
  exit 1
fi
echo "Installing ${missing[*]}"
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
