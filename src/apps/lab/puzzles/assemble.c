#include "apps/lab/puzzles/generator.h"
#include "apps/lab/puzzles/puzzles.h"
#include "platform/i18n/catalog.h"
#include "platform/os/clock.h"

enum { MS_PER_DAY = 24 * 60 * 60 * 1000 };

static Date get_first_day(void) {
    return date_from_parts(2026, 12, 1);
}

// Time zones run up to 14 hours ahead of UTC.
static bool may_have_begun(Date date) {
    return date <= clock_unix_ms() / MS_PER_DAY + 1;
}

static int make_plan(const Arguments *arguments, WholeBank *bank, BankPlan *plan) {
    Date last;
    Message error;
    if (!date_read(flag_text(arguments, "until"), &last, &error)) {
        return command_fail(arguments, "%s", english(&error).text);
    }
    *plan = (BankPlan){.days = last - bank->first + 1,
                       .practice = (int)flag_number(arguments, "practice"),
                       .seed = (uint64_t)flag_number(arguments, "seed")};
    int days = whole_bank_days(bank);
    if (plan->days < days || plan->days < 1) {
        return command_fail(arguments, "--until must be %s or later: days are never taken away",
                            date_write(bank->first + (days > 0 ? days - 1 : 0)).text);
    }
    if (days > 0 && plan->days > days && may_have_begun(bank->first + days)) {
        return command_fail(arguments, "%s has begun, and its puzzles may no longer change",
                            date_write(bank->first + days).text);
    }
    bank->cycle = days > 0 ? bank->cycle : plan->days;
    return STATUS_OK;
}

static int report_shortage(const Arguments *arguments, const WholeBank *bank,
                           const BankPlan *plan) {
    int missing[TIER_COUNT] = {0};
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        for (int pool = 0; pool < POOL_COUNT; pool++) {
            int lack = plan_quota(plan, (Pool)pool, (Tier)tier) - bank->puzzles[pool][tier].count;
            missing[tier] += lack > 0 ? lack : 0;
        }
    }
    if (missing[TIER_EASY] + missing[TIER_MEDIUM] + missing[TIER_HARD] == 0) {
        return STATUS_OK;
    }
    return command_fail(arguments, "mine more games: %d easy, %d medium and %d hard are missing",
                        missing[TIER_EASY], missing[TIER_MEDIUM], missing[TIER_HARD]);
}

static int fill_bank(const Arguments *arguments, WholeBank *bank, const BankPlan *plan) {
    PuzzleList candidates = {0};
    const char *path = NULL;
    const char *error = NULL;
    for (int index = 0; index < arguments->operand_count && !error; index++) {
        path = arguments->operands[index];
        error = candidates_read(path, bank->rules, &candidates);
    }
    if (!error) {
        Admission admission;
        path = flag_text(arguments, "proofs");
        admission_open(&admission, path, bank->rules);
        bank_fill(bank, plan, &candidates, &admission);
        error = admission.error;
        admission_close(&admission);
    }
    list_free(&candidates);
    return error ? command_fail(arguments, "cannot use %s: %s", path, error)
                 : report_shortage(arguments, bank, plan);
}

static int assemble(const Arguments *arguments, WholeBank *bank) {
    const char *directory = flag_text(arguments, "data");
    BankError error;
    if (bank_directory_exists(directory, bank->rules) &&
        !bank_directory_read(directory, bank->rules, bank, &error)) {
        return command_fail(arguments, "%s", error.message);
    }
    BankPlan plan = {0};
    int status = make_plan(arguments, bank, &plan);
    status = status == STATUS_OK ? fill_bank(arguments, bank, &plan) : status;
    if (status != STATUS_OK) {
        return status;
    }
    if (!bank_directory_write(directory, bank, &error)) {
        return command_fail(arguments, "%s", error.message);
    }
    printf("%d puzzles, for %d days and for practice\n", whole_bank_size(bank), plan.days);
    return STATUS_OK;
}

static int run(const Arguments *arguments) {
    WholeBank bank = {.rules = arguments->rules, .first = get_first_day()};
    int status = assemble(arguments, &bank);
    whole_bank_free(&bank);
    return status;
}

const Command puzzles_assemble_command = {
    .name = "assemble",
    .summary = "Prove and grade mined puzzles, and add them to the bank",
    .details = "Each puzzle is solved again with ten times the mining search. What the bank "
               "already holds never changes. Run it again to go on from where it stopped.",
    .example = "makhos-lab puzzles assemble --until 2031-12-31 --proofs proofs.tsv mined.tsv",
    .operands = "FILE...",
    .flags = FLAGS({.name = "until", .value = "DATE", .help = "the last day", .required = true},
                   {.name = "practice",
                    .value = "N",
                    .help = "puzzles for practice",
                    .fallback = "2000",
                    .max = 30000},
                   {.name = "proofs",
                    .value = "FILE",
                    .help = "stores the verdicts between runs",
                    .required = true},
                   DATA_FLAG, SEED_FLAG),
    .takes = TAKES_RULES,
    .run = run,
};
