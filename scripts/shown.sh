#!/usr/bin/env bash
# Runs a command on the display or, on Linux with none, under Xvfb.
# With no command, its status says whether there is a display.
if [ "$(uname)" != Linux ] || [ -n "${DISPLAY:-}" ]; then
  exec "$@"
fi
[ $# -gt 0 ] && exec xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' "$@"
