#!/usr/bin/env bash
# Builds the sdist and from it the wheel, installs that elsewhere, and uses it there.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python -m build --outdir "$work/dist" . > "$work/log" 2>&1 || { cat "$work/log"; exit 1; }
cd "$work"
tar tf dist/*.tar.gz | grep /Makefile > /dev/null
python -m venv venv
venv/bin/pip install --quiet dist/*.whl
venv/bin/knighttour 100 --closed -o tour.html
venv/bin/knighttour verify tour.html --closed
venv/bin/knighttour 3x4 --labels Rösselsprung --color teal -o word.pdf
test "$(venv/bin/knighttour count 5)" = 1728
venv/bin/knighttour 5 --layers 4 --closed | venv/bin/knighttour verify - --layers 4 --closed
test -f venv/lib/python*/site-packages/knighttour/py.typed
test -f venv/lib/python*/site-packages/knighttour/_core/engine.pyi
