#!/bin/sh
# A Hub engine that goes wrong when asked to move: faulty-engine.sh crash|cheat|hang
while read -r command _; do
    case "$command $1" in
    hub*) echo wait ;;
    init*) echo ready ;;
    ping*) echo pong ;;
    "go crash") exit 1 ;;
    "go cheat") echo "done move=1-32" ;;
    esac
done
