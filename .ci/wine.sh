# Sourced by .ci/windows: a Windows Python under Wine, in the folder $scratch.
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all LANG=C.UTF-8
# Wine's C runtime lacks functions that numpy needs, so conda's comes first.
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b'
export WINEPATH="Z:$scratch/py;Z:$scratch/py/Library/bin"
# Wine's XAudio2 deadlocks now and then.
export PYGLET_AUDIO=directsound,silent
site=$scratch/py/Lib/site-packages

# Wine gives Python no usable handle for a file, so the output is piped. A crashed process can linger.
windows_python() {
  timeout "${limit:-600}" wine "$scratch/py/python.exe" "$@" </dev/null 2>&1 | cat
}

set_up_wine() {
  micromamba create -q -y -p "$scratch/py" --platform win-64 --override-channels -c conda-forge python=3.12 pip >/dev/null
  wine wineboot -i 2>/dev/null
  wine winecfg -v win10
  # Wine 8 lacks a function that this module needs, and a library that Rust programs import.
  rm "$scratch/py/DLLs/_wmi.pyd"
  printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$scratch/random.def"
  ld -m i386pep --shared -e 0 -o "$scratch/py/bcryptprimitives.dll" "$scratch/random.def"
}

# Windows' own pip installs the wheel, so that it makes the launchers.
install_wheel() {
  uv pip install -q --python python3 --python-platform x86_64-pc-windows-msvc --python-version 3.12 \
    --link-mode copy --target "$site" "$1" pandas pip pytest pytest-timeout pytest-xdist
  windows_python -m pip install -q --force-reinstall --no-deps --no-index --no-warn-script-location "Z:$1"
  cp "$checkout/.ci/wine_flip.py" "$site/"
  local window=$site/pyglet/window/win32/__init__.py
  grep -q wine_flip "$window" || printf '\nimport wine_flip\nwine_flip.install(Win32Window)\n' >>"$window"
}
