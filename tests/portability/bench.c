// `makhos bench` without the libraries that makhos needs, for building on another processor.
#include "engine/search/engine.h"
#include "platform/assets/assets.h"

#include <inttypes.h>
#include <stdio.h>

int main(int count, char **words) {
    Rules rules = RULES_AMERICAN;
    if (count != 2 || !rules_from_name(words[1], &rules)) {
        fputs("Usage: portable-bench american|thai\n", stderr);
        return 2;
    }
    printf("%" PRIu64 "\n", engine_bench(rules, embedded_engine_data(rules)));
    return 0;
}
