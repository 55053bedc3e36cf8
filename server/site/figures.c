#include "server/site/figures.h"
#include "server/site/admission.h"
#include "server/site/site.h"

static void add_tally(cJSON *json, const odds_tally *tally) {
    cJSON_AddNumberToObject(json, "won", (double)tally->won);
    cJSON_AddNumberToObject(json, "lost", (double)(tally->words - tally->won));
    cJSON_AddNumberToObject(json, "win_percent", odds_win_percent(tally));
    cJSON_AddNumberToObject(json, "mean_misses", odds_mean_misses(tally));
}

cJSON *figures_json(const hm_strategy *strategy, const odds_tally by_length[HM_BOARD_MAX + 1]) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "strategy", strategy->name);
    add_tally(json, &by_length[0]);
    cJSON *rows = cJSON_AddArrayToObject(json, "by_length");
    for (size_t length = 1; length <= HM_BOARD_MAX; length++) {
        if (by_length[length].words == 0)
            continue;
        cJSON *row = cJSON_CreateObject();
        cJSON_AddNumberToObject(row, "letters", (double)length);
        add_tally(row, &by_length[length]);
        cJSON_AddItemToArray(rows, row);
    }
    return json;
}

static bool report_winrate(exchange *exchange) {
    const chat_world *world = page_world_asked_for(exchange);
    if (!world || !admission_charge(exchange, 1))
        return false;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "words",
                            (double)hm_dictionary_size(hm_solver_dictionary(world->solver)));
    cJSON_AddNumberToObject(json, "lives", HM_BOT_LIVES);
    cJSON *results = cJSON_AddArrayToObject(json, "results");
    cJSON *pending = cJSON_AddArrayToObject(json, "pending");
    bool is_ready = true;
    for (size_t i = 0; i < hm_strategy_count(); i++) {
        /* In another alphabet it knows nothing special, so its figures are not worth the time. */
        if (hm_strategy_at(i)->needs_english && !hm_alphabet_is_english(world->alphabet))
            continue;
        const odds_tally *by_length = odds_by_length(world->odds, hm_strategy_at(i));
        if (by_length)
            cJSON_AddItemToArray(results, figures_json(hm_strategy_at(i), by_length));
        else if (pending)
            cJSON_AddItemToArray(pending, cJSON_CreateString(hm_strategy_at(i)->name));
        is_ready &= by_length || hm_strategy_at(i)->is_slow;
    }
    cJSON_AddBoolToObject(json, "ready", is_ready);
    exchange_add_header(exchange, "Cache-Control", "no-store");
    exchange_respond_json(exchange, json);
    return false;
}

const endpoint page_winrate_endpoint = {
    .name = "web", .is_part_of_page = true, .receive = report_winrate};
