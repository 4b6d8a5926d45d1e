# shellcheck shell=bash
# Runs the steps of scripts/test and adds up their results.

LOGS=build/test-logs

# Each counter reads a step's log and prints "PASSED FAILED SKIPPED". It is given the exit status.

count_none() {
    echo 0 0 0
}

count_one() {
    echo $(($1 == 0)) 0 0
}

count_cmocka() {
    awk '/\[ RUN      \]/ { ran++ } /\[       OK \]/ { passed++ }
         /\[  SKIPPED \] [0-9]+ test/ { skipped += $5 }
         END { print passed + 0, ran - passed - skipped, skipped + 0 }'
}

count_tap() {
    awk '/^# (pass|fail|cancelled|skipped) [0-9]+$/ { n[$2] += $3 }
         END { print n["pass"] + 0, n["fail"] + n["cancelled"], n["skipped"] + 0 }'
}

count_playwright() {
    awk '/^ +[0-9]+ (passed|failed|flaky|skipped|interrupted|did not run)/ { n[$2] += $1 }
         END { print n["passed"] + n["flaky"], n["failed"] + n["interrupted"],
                     n["skipped"] + n["did"] }'
}

start_steps() {
    rm -rf "$LOGS"
    mkdir -p "$LOGS"
}

# step NAME COUNTER COMMAND... A step that fails counts as at least one failure, and so does a
# test runner that ran nothing.
step() {
    local name=$1 counter=$2 log=$LOGS/$1.log started=$SECONDS status=0 passed failed skipped
    NO_COLOR=1 "${@:3}" >"$log" 2>&1 </dev/null || status=$?
    read -r passed failed skipped < <("$counter" "$status" <"$log")
    if ((failed == 0)) && { ((status != 0)) || [[ $passed == 0 && $counter != count_none ]]; }; then
        failed=1
    fi
    echo "$name $passed $failed $skipped" >>"$LOGS/results"
    local summary=""
    ((passed + skipped < 2)) || summary="  $passed passed"
    ((skipped == 0)) || summary+=", $skipped skipped"
    printf '%-4s %-20s %4d s%s\n' "$( ((failed)) && echo FAIL || echo ok)" "$name" \
        $((SECONDS - started)) "$summary"
}

# The failures of a test runner or a compiler, or else the end of the log.
show_failures() {
    grep -E -m 8 -A 20 '^ *not ok |\[  ERROR   \]|ERROR: |runtime error: |^FAILED: |^  [0-9]+\) ' "$1" ||
        tail -n 100 "$1"
}

# Shows the failed steps' output, prints the total, and fails if anything did.
finish_steps() {
    local name failed
    while read -r name _ failed _; do
        if ((failed)); then
            printf '\n==== from %s ====\n' "$LOGS/$name.log"
            show_failures "$LOGS/$name.log" | cut -c1-300
        fi
    done <"$LOGS/results"
    printf '\nFinished in %d s.\n' "$SECONDS"
    awk '{ passed += $2; failed += $3; skipped += $4 }
         END { printf "%d passed, %d failed%s\n", passed, failed,
                      skipped ? ", " skipped " skipped" : ""
               exit failed > 0 }' "$LOGS/results"
}
