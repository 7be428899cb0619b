# Sets $python to Python 3.11 or later. $root is the checkout.
for python in "$root/.venv/bin/python" python3 python python3.14 python3.13 python3.12 python3.11 ""; do
    if [ -z "$python" ]; then
        echo "NLP Studio needs Python 3.11 or later, and there is none on the PATH." >&2
        exit 2
    fi
    "$python" -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
done
