/* The rules of the game in which the bot holds a secret and the player guesses. */
#include "core/game/game.h"
#include "core/sentence.h"

#include <stdlib.h>
#include <string.h>

static const hm_level levels[HM_LEVELS] = {
    [HM_EASY] = {N_("easy"), 12},
    [HM_MODERATE] = {N_("moderate"), 9},
    [HM_HARD] = {N_("hard"), 6},
    [HM_EVIL] = {N_("evil"), 12},
};

const hm_level *hm_level_of(hm_difficulty difficulty) {
    return &levels[difficulty];
}

hm_difficulty hm_difficulty_named(const char *name) {
    hm_difficulty difficulty = 0;
    while (difficulty < HM_LEVELS && strcmp(levels[difficulty].name, name) != 0)
        difficulty++;
    return difficulty;
}

void hm_guessing_start(hm_game *game, hm_difficulty difficulty, const char *secret,
                       const char *category) {
    *game = (hm_game){
        .mode = HM_PLAYER_GUESSES, .lives = levels[difficulty].lives, .difficulty = difficulty};
    game->start = hm_board_folded(secret);
    hm_copy(game->category, sizeof game->category, category);
}

hm_position hm_guessing_position(const hm_game *game, size_t move_count) {
    hm_position position = {.lives = game->lives};
    bool is_solved = false;
    for (const hm_move *move = game->moves; move < game->moves + move_count; move++) {
        position.guessed |= hm_letter(move->letter);
        if (move->kind == HM_WORD && strcmp(move->text.cells, game->start.cells) == 0)
            is_solved = true;
        else if (move->kind == HM_WORD || (move->kind == HM_HINT && move->letter))
            position.lives--;
    }
    position.board =
        hm_board_showing(game->start.cells, is_solved ? HM_ANY_LETTER : position.guessed);
    position.lives -= hm_letters_count(hm_position_missed(&position));
    return position;
}

bool hm_guessing_is_wrong_word(const hm_game *game, const hm_move *move) {
    return move->kind == HM_WORD && strcmp(move->text.cells, game->start.cells) != 0;
}

static bool has_tried_word(const hm_game *game, const char *word) {
    for (const hm_move *move = game->moves; move < game->moves + game->move_count; move++)
        if (move->kind == HM_WORD && strcmp(move->text.cells, word) == 0)
            return true;
    return false;
}

static hm_move folded_move(const hm_move *move) {
    char letter = hm_board_folded((char[]){move->letter, '\0'}).cells[0];
    return (hm_move){move->kind, letter, hm_board_folded(move->text.cells)};
}

hm_verdict hm_guessing_move(hm_game *game, const hm_move *guess) {
    hm_move move = folded_move(guess);
    hm_position before = hm_game_position(game);
    if (move.kind == HM_WORD ? has_tried_word(game, move.text.cells)
                             : !(hm_letter(move.letter) & ~before.guessed))
        return HM_REPEATED;
    hm_game_add_move(game, move);
    return hm_game_position(game).lives < before.lives ? HM_WRONG : HM_RIGHT;
}

const char *hm_guessing_category(const hm_game *game) {
    bool is_shown = game->difficulty == HM_EASY;
    for (size_t i = 0; i < game->move_count; i++)
        is_shown |= game->moves[i].kind == HM_HINT;
    return is_shown ? game->category : "";
}

static char draw_letter(hm_letters letters, hm_random *random) {
    for (size_t skip = hm_random_below(random, (size_t)hm_letters_count(letters)); skip > 0; skip--)
        letters &= letters - 1;
    return hm_letter_at(__builtin_ctz(letters));
}

hm_hint hm_guessing_hint(hm_game *game, hm_random *random) {
    if (game->category[0] && !hm_guessing_category(game)[0]) {
        hm_game_add_move(game, (hm_move){.kind = HM_HINT});
        return HM_HINT_CATEGORY;
    }
    hm_position position = hm_game_position(game);
    hm_letters hidden = hm_letters_in(game->start.cells) & ~position.guessed;
    if (position.lives == 1)
        return HM_HINT_LAST_LIFE;
    if (hm_letters_count(hidden) == 1)
        return HM_HINT_LAST_LETTER;
    hm_game_add_move(game, (hm_move){.kind = HM_HINT, .letter = draw_letter(hidden, random)});
    return HM_HINT_LETTER;
}

/* The words that the secret could still be, and that would give one answer to the guess. */
typedef struct {
    hm_cells answer;
    size_t size;
    const char *drawn; /* one of them, each as likely */
} word_group;

/* The first group is the misses, so they win a tie. On a last life they win however few they are.
 */
static const word_group *choose_group(const word_group *groups, size_t count, int lives) {
    const word_group *best = groups;
    for (size_t i = 1; i < count && !(lives == 1 && groups[0].size > 0); i++)
        best = groups[i].size > best->size ? &groups[i] : best;
    return best;
}

void hm_guessing_dodge(hm_game *game, const hm_move *guess, const char *const *words, size_t count,
                       hm_random *random) {
    /* Without memory the secret stays as it is, which is just as honest. */
    word_group *groups = malloc((count + 1) * sizeof *groups);
    if (!groups)
        return;
    hm_position position = hm_game_position(game);
    hm_move move = folded_move(guess);
    /* The words lie far apart in memory, so they are fetched side by side, and not one by one. */
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(words[i]);
    groups[0] = (word_group){0};
    size_t group_count = 1;
    for (const char *const *word = words; word < words + count; word++) {
        if (!hm_position_fits(&position, *word) || has_tried_word(game, *word) ||
            (move.text.cells[0] && strcmp(*word, move.text.cells) == 0))
            continue;
        hm_cells answer = hm_cells_holding(*word, move.letter);
        word_group *group = groups;
        while (group < groups + group_count && hm_compare_cells(&group->answer, &answer) != 0)
            group++;
        if (group == groups + group_count)
            groups[group_count++] = (word_group){answer, 0, NULL};
        if (hm_random_below(random, ++group->size) == 0)
            group->drawn = *word;
    }
    const char *secret = choose_group(groups, group_count, position.lives)->drawn;
    if (secret)
        hm_copy(game->start.cells, sizeof game->start.cells, secret);
    free(groups);
}
