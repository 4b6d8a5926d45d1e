#include "domain/player/player.h"
#include "domain/player/push_url.h"
#include "domain/player/rating_trust.h"
#include "platform/i18n/catalog.h"
#include "support/positions.h"

static void the_worked_example_of_glickmans_paper(void **state) {
    (void)state;
    RatedGame games[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    Rating after = rating_after((Rating){1500, 200, 0.06}, games, 3);
    // The paper rounds each step, and so its last digit is off by one.
    assert_float_equal(after.rating, 1464.06, 0.02);
    assert_float_equal(after.deviation, 151.52, 0.01);
    assert_float_equal(after.volatility, 0.05999, 0.00001);
}

static void an_upset_raises_the_volatility(void **state) {
    (void)state;
    Rating after = rating_after((Rating){1200, 60, 0.06}, &(RatedGame){{2400, 60}, 1}, 1);
    assert_true(after.volatility > 0.06 && after.volatility < 0.061);
    assert_float_equal(after.rating, 1221, 1);
}

static void a_deviation_grows_with_whole_days_away(void **state) {
    (void)state;
    Rating settled = {1700, 60, 0.06};
    assert_float_equal(rating_aged(settled, RATING_DAY_MS - 1).deviation, 60, 1e-4);
    assert_false(rating_is_provisional(rating_aged(settled, 78LL * RATING_DAY_MS)));
    assert_true(rating_is_provisional(rating_aged(settled, 79LL * RATING_DAY_MS)));
    assert_float_equal(rating_aged(settled, 9999LL * RATING_DAY_MS).deviation, 350, 1e-4);
}

static void trust_takes_full_games_on_three_days_against_three_opponents(void **state) {
    (void)state;
    static const char *const ids[] = {"AAAAAAAAAA", "CCCCCCCCCC", "DDDDDDDDDD"};
    TrustProgress short_games = {0};
    TrustProgress one_day = {0};
    TrustProgress one_opponent = {0};
    TrustProgress regular = {0};
    for (int i = 0; i < 3; i++) {
        int64_t at = (i + 1LL) * RATING_DAY_MS;
        assert_false(trust_is_earned(&regular));
        trust_add_game(&short_games, ids[i], FULL_GAME_PLIES - 1, at);
        trust_add_game(&one_day, ids[i], FULL_GAME_PLIES, RATING_DAY_MS + i);
        trust_add_game(&one_opponent, ids[0], FULL_GAME_PLIES, at);
        trust_add_game(&regular, ids[i], FULL_GAME_PLIES, at);
    }
    assert_true(trust_is_earned(&regular));
    assert_false(trust_is_earned(&short_games) || trust_is_earned(&one_day) ||
                 trust_is_earned(&one_opponent));
}

static void only_a_full_game_against_a_trusted_player_passes_the_cap(void **state) {
    (void)state;
    assert_float_equal(rating_cap_gain((Rating){1700}, (Rating){1900}, false, 60).rating, 1800, 0);
    assert_float_equal(rating_cap_gain((Rating){2000}, (Rating){2010}, true, 2).rating, 2000, 0);
    assert_float_equal(rating_cap_gain((Rating){2000}, (Rating){2010}, true, 60).rating, 2010, 0);
    assert_float_equal(rating_cap_gain((Rating){2000}, (Rating){1950}, false, 2).rating, 1950, 0);
}

static void only_a_known_push_service_is_called(void **state) {
    (void)state;
    assert_true(is_push_url("https://fcm.googleapis.com/fcm/send/a:b", NULL));
    assert_true(is_push_url("https://jmt17.google.com/fcm/send/a", NULL));
    assert_true(is_push_url("https://web.push.apple.com/abc", NULL));
    assert_true(is_push_url("https://updates.push.services.mozilla.com/wpush/v2/a", NULL));
    assert_true(is_push_url("https://db5p.notify.windows.com/w/?token=a%2b", NULL));
    assert_true(is_push_url("https://push.example/a", "https://push.example"));
    static const char *const others[] = {"",
                                         "https://",
                                         "https://other.example/",
                                         "http://fcm.googleapis.com/a",
                                         "https://fcm.googleapis.com",
                                         "https://fcm.googleapis.com:8/a",
                                         "https://fcm.googleapis.com.example/a",
                                         "https://fcm.googleapis.com@other.example/a",
                                         "https://other.example/fcm.googleapis.com/a",
                                         "https://other.example#.push.apple.com/a",
                                         "https://other.example\\.push.apple.com/a",
                                         "https://fcm.googleapis.com/a\r\nb",
                                         "https://push.example.example/a",
                                         "https://push.example@other.example/"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_false(is_push_url(others[i], "https://push.example"));
}

static void each_nickname_has_its_words_in_each_language(void **state) {
    (void)state;
    for (const Catalog *each = CATALOGS; each->language; each++) {
        assert_non_null(
            catalog_find(each->language,
                         key_in("nicknames.traits", number_text(NICKNAME_TRAITS - 1).text).text));
        assert_non_null(
            catalog_find(each->language,
                         key_in("nicknames.animals", number_text(NICKNAME_ANIMALS - 1).text).text));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_of_glickmans_paper),
        cmocka_unit_test(an_upset_raises_the_volatility),
        cmocka_unit_test(a_deviation_grows_with_whole_days_away),
        cmocka_unit_test(trust_takes_full_games_on_three_days_against_three_opponents),
        cmocka_unit_test(only_a_full_game_against_a_trusted_player_passes_the_cap),
        cmocka_unit_test(only_a_known_push_service_is_called),
        cmocka_unit_test(each_nickname_has_its_words_in_each_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
