/* The path of a message, from top to bottom: read it once, play it once, draw it once. */
#include "server/chat/chat.h"
#include "server/chat/challenges/challenge.h"
#include "server/chat/games/player_guesses.h"
#include "server/chat/read/read.h"
#include "server/chat/verbs.h"
#include "server/chat/view/view.h"

#include <inttypes.h>
#include <string.h>

void chat_prepare(const chat_message *message, int64_t now, reply *reply, store_rows *rows) {
    reply_clear(reply);
    rows->conversation_key = message->room[0] ? message->room : message->player;
    rows->player_key = message->player;
    rows->reply = &reply->stored;
    rows->now = now;
    hm_buffer id = hm_buffer_over(rows->delivery_id, sizeof rows->delivery_id);
    /* With no id of its own, the same text at the same turn is a retry. */
    if (message->has_turn && !message->delivery_id[0])
        hm_buffer_printf(&id, "%" PRId64 ":%" PRIx64, message->turn, hm_hash(message->text));
    else
        hm_buffer_add(&id, message->delivery_id);
}

/* ---- Messages that are answered without being played --------------------------------------- */

static const char turned_off[] = "its language or its alphabet is turned off";

static void say_repeated(step *step) {
    step_say(step, "I've answered that message already.");
}

static void say_button_is_old(step *step) {
    step_say(step, "The game has moved on since that button was drawn.");
    step_tip(step, "Send `board` for new ones.");
}

static void say_turn_has_passed(step *step) {
    step_say(step, "The game had moved on, so I ignored that. Here's how it stands.");
}

/* For a look, this is all that there is to say. */
static void tell_of_damage(step *step) {
    if (step->rows->damage == turned_off)
        step_say(step, "The game that was saved here is in a language that's turned off. It will "
                       "wait, unless a new one, like `hangman 5`, replaces it.");
    else if (step->rows->damage)
        step_say(step, "Sorry, I can't read the game that was saved here. Only a new one, like "
                       "`hangman 5`, replaces it.");
}

/* ---- Reading ------------------------------------------------------------------------------- */

/* The row stays as it is, for when the language is on again, unless a new game replaces it. */
static void set_aside_foreign_game(const chat_world *worlds, store_rows *rows) {
    store_match *match = &rows->conversation.match;
    if (match->game.mode == HM_NO_GAME ||
        world_of_stored(worlds, match->language, match->game.alphabet))
        return;
    if (hm_game_is_on(&match->game))
        rows->damage = turned_off;
    *match = (store_match){0};
    rows->conversation.prompt = (store_prompt){0};
}

static void start_step(step *step, const chat_world *worlds, const chat_message *message,
                       store_rows *rows) {
    static const chat_medium plain_text = {0};
    const chat_medium *medium = message->medium ? message->medium : &plain_text;
    bool is_in_room = message->room[0];
    *step = (struct step){.name = is_in_room || medium->shows_name ? message->name : "",
                          .languages = message->languages,
                          .senders_offset = message->utc_offset,
                          .sender = store_digest(message->player),
                          .is_in_room = is_in_room,
                          .is_private = !is_in_room || medium->has_private_replies,
                          .worlds = worlds,
                          .work_left = LIMIT_STEP_WORK,
                          .rows = rows,
                          .conversation = &rows->conversation,
                          .match = &rows->conversation.match,
                          .game = &rows->conversation.match.game,
                          .player = &rows->player,
                          .extras = rows->extras,
                          .medium = medium,
                          .is_tap = message->kind == MESSAGE_TAP};
    step_enter(step, world_current(worlds, &rows->conversation, message->languages));
    step_moved(step);
    step->lives_before = step->position.lives;
}

/* All that the sender can see, which is all that the reader may know. */
static scene scene_of(const step *step, const chat_world *world, const chat_message *message) {
    scene scene = {.world = world,
                   .situation = step_situation(step),
                   .position = step->position,
                   .bot_game = step->game->mode == HM_BOT_GUESSES ? step->game : NULL,
                   .named = step->match->named,
                   .is_bystander = !step_is_in_charge(step),
                   .is_addressed = message->is_addressed,
                   .is_overheard = step->is_in_room,
                   .hears_all = step->medium->hears_all,
                   .awaits_consent = step_prompted(step) == STORE_ASKED_CONSENT,
                   .awaits_length = step_prompted(step) == STORE_ASKED_LENGTH};
    const char *prompt = step->conversation->prompt.text;
    hm_buffer letter = HM_BUFFER(2);
    if (step_prompted(step) == STORE_ASKED_PLACES)
        hm_fold_in(step->alphabet, prompt, strlen(prompt), &letter);
    scene.awaits_places_of = letter.text[0];
    return scene;
}

/*
 * A conversation may have left its last game's language, as it does after a challenge in another.
 * But that game's last reply gave its advice in it, and asked for a word of it.
 */
static const chat_world *world_to_read_in(const step *step, const chat_message *message) {
    const chat_world *last =
        step->game->mode == HM_NO_GAME ? step->world : step_world_of_game(step);
    bool is_in_last = last != step->world && (step_situation(step) == WHEN_LOST
                                                  ? !read_prefers(step->world, last, message->text)
                                                  : read_prefers(last, step->world, message->text));
    return is_in_last ? last : step->world;
}

static void read_typed(chat_turn *turn) {
    step *step = &turn->step;
    scene scene = scene_of(step, world_to_read_in(step, turn->message), turn->message);
    reading reading;
    read_message(&reading, turn->message, &scene);
    /* The reader never sees the secret. This is the one rule that does: to say it is to win. */
    if (step_is_playing(step, HM_PLAYER_GUESSES) &&
        strcmp(reading.candidate.cells, step->game->start.cells) == 0 &&
        player_guesses_is_settled(step)) {
        step->command = (command){VERB_GUESS, .board = step->game->start};
        return;
    }
    /* Digits or blanks alone were most likely an answer in a damaged game, not a new game. */
    if (step->rows->damage && reading.command.verb == VERB_NEW && !reading.has_letters)
        return;
    step->command = reading.command;
    step->is_doubtful = reading.certainty == DOUBTFUL;
    step->is_misunderstood = !reading.is_whole || reading.certainty == CHATTER;
    turn->is_chatter = reading.certainty == CHATTER;
    turn->names_bot = reading.has_mention;
}

/* Text after a slash may be a command's exact spelling, as that of every button is. */
static bool parse_exact(step *step, const chat_message *message) {
    const char *text = chat_whole_text(message);
    command exact;
    if (text[0] != '/' || !command_parse(&exact, step->world, text + 1) ||
        (message->is_too_long && !(command_has_list(&exact) && message->long_text)))
        return false;
    /* With no game on, "/5" was typed as a length and is no place. */
    if (!step->is_tap && !verbs_suits(exact.verb, step_situation(step)))
        return false;
    step->command = exact;
    return true;
}

/* A guess belongs to the game and not to the turn, so that two players can tap at once. */
static bool is_button_old(const step *step, int64_t drawn_at) {
    bool is_guess = step_is_playing(step, HM_PLAYER_GUESSES) &&
                    (step->command.verb == VERB_LETTERS || step->command.verb == VERB_GUESS);
    return drawn_at > step->conversation->turn ||
           drawn_at < (is_guess ? step->match->started : step->match->changed);
}

/* A yes stands for what the bot has proposed. One that is in doubt is asked again. */
static void resolve_yes(step *step) {
    command proposal;
    if (step_prompted(step) == STORE_ASKED_CONSENT &&
        command_parse(&proposal, step->world, step->conversation->prompt.text)) {
        bool agrees = step->command.verb == VERB_AGREE
                          ? step->command.number == step_proposal_number(step)
                          : step->command.verb == VERB_YES;
        step->command = agrees ? proposal : step->command;
        step->was_proposed = step->command.verb == proposal.verb;
    }
    if (step->command.verb == VERB_YES && (step_situation(step) & (WHEN_IDLE | WHEN_OVER)))
        step->command.verb = VERB_AGAIN;
}

/* Sets the step's command, and returns the function that answers the message. */
static step_function *choose_answer(chat_turn *turn) {
    step *step = &turn->step;
    const chat_message *message = turn->message;
    if (step->rows->is_repeat)
        return say_repeated;
    if (message->has_turn && message->turn != step->conversation->turn)
        return say_turn_has_passed;
    if (message->kind == MESSAGE_NEW_KEY)
        step->rows->new_key = message->text;
    if (message->kind == MESSAGE_NEW_KEY || message->kind == MESSAGE_LOOK)
        return tell_of_damage;
    if (message->kind == MESSAGE_LENGTHS)
        step->command = read_as_lengths(message, step->world);
    else if (!parse_exact(step, message) && !step->is_tap)
        read_typed(turn);
    if (step->is_tap && is_button_old(step, message->turn))
        return say_button_is_old;
    resolve_yes(step);
    step->extras->wants = verbs_needs(step);
    return verbs_play;
}

bool chat_read(chat_turn *turn, const chat_world *worlds, hm_random *random,
               const chat_message *message, store_rows *rows, reply *reply) {
    store_clear_extras(rows->extras);
    turn->play = NULL;
    if (rows->is_repeat && reply->stored.length > 0) {
        reply_decode(reply);
        return false;
    }
    set_aside_foreign_game(worlds, rows);
    memcpy(&turn->conversation, &rows->conversation, sizeof turn->conversation);
    memcpy(&turn->player, &rows->player, sizeof turn->player);
    turn->message = message;
    turn->is_chatter = turn->names_bot = false;
    start_step(&turn->step, worlds, message, rows);
    turn->step.random = random;
    turn->step.reply = reply;
    turn->play = choose_answer(turn);
    const store_wants *wants = &rows->extras->wants;
    return wants->challenge[0] || wants->own_challenges || wants->leaders || wants->others_results;
}

/* ---- Playing ------------------------------------------------------------------------------- */

/* A question of the bot's lasts for one message, but it waits through small talk for a length. */
static void end_prompt(step *step, bool is_chatter) {
    store_prompt_kind prompt = step_prompted(step);
    if (!is_chatter || (prompt != STORE_NO_PROMPT && prompt != STORE_ASKED_LENGTH))
        step_prompt(step, STORE_NO_PROMPT, "");
}

/* Padding that differs can only cause a needless save. */
static bool differs(const void *before, const void *after, size_t size) {
    return memcmp(before, after, size) != 0;
}

/* Whatever a step does to a game shows in one of these. */
static bool is_same_game(const hm_game *one, const hm_game *other) {
    size_t last = one->move_count ? one->move_count - 1 : 0;
    return one->move_count == other->move_count && one->question == other->question &&
           one->strategy == other->strategy &&
           (one->move_count == 0 ||
            strcmp(one->moves[last].text.cells, other->moves[last].text.cells) == 0);
}

/* Moves the turn on if anything but the prompt has changed, and returns whether it has. */
static bool advance_turn(chat_turn *turn) {
    step *step = &turn->step;
    store_rows *rows = step->rows;
    store_conversation *before = &turn->conversation;
    store_conversation *now = step->conversation;
    rows->player_changed = differs(&turn->player, step->player, sizeof turn->player);
    bool is_deleted = rows->forget_player && (!step->is_in_room || now->turn == 0);
    if (is_deleted || (rows->damage && step->game->mode == HM_NO_GAME))
        return false;

    rows->conversation_changed = differs(&before->prompt, &now->prompt, sizeof now->prompt);
    memcpy(&before->prompt, &now->prompt, sizeof now->prompt);
    bool is_changed = differs(before, now, sizeof *now);
    step->reply->is_redrawn |= is_changed || step_prompted(step) != STORE_NO_PROMPT;
    if (!is_changed && !rows->player_changed && !step->extras->adds_challenge &&
        !(rows->conversation_changed && now->turn == 0))
        return false;
    rows->conversation_changed = true;
    /* The first turn is the time in milliseconds, so that none is used again after `forget me`. */
    now->turn = now->turn ? now->turn + 1 : rows->now * 1000;
    step->reply->is_move = step->is_new_game || !is_same_game(&before->match.game, step->game);
    if (step->reply->is_move) {
        step->match->changed = now->turn;
        step->match->started = step->is_new_game ? now->turn : step->match->started;
        step->match->moved = rows->now;
        step->match->picks = (hm_board){{0}};
    }
    return true;
}

/* A room sees no reply to chatter, nor to a misunderstood message, which could show a secret. */
static void choose_audience(const chat_turn *turn) {
    reply *reply = turn->step.reply;
    reply->is_chatter = (reply->is_chatter || turn->is_chatter) && !turn->names_bot;
    reply->is_private |= turn->step.is_misunderstood && turn->step.is_in_room && !reply->is_chatter;
}

static void record_delivery(const chat_turn *turn, bool has_advanced) {
    const step *step = &turn->step;
    store_rows *rows = step->rows;
    bool is_known_by_turn = turn->message->has_turn && !turn->message->delivery_id[0];
    /* A message for an earlier turn is ignored anyway, so its stored reply is no longer needed. */
    rows->forget_earlier_deliveries =
        is_known_by_turn && has_advanced && step->medium->has_one_chat;
    /* One that left the turn as it was is answered afresh: `odds`, sent again, may now be ready. */
    if (is_known_by_turn && !has_advanced && !rows->forget_player)
        rows->delivery_id[0] = '\0';
    /* Another player may ask to be forgotten, so a reply that names one is not kept. */
    if (rows->delivery_id[0] && !step->reply->names_another)
        reply_encode(step->reply);
}

static message_outcome outcome_of(const chat_turn *turn) {
    const step *step = &turn->step;
    message_outcome outcome = {OUTCOME_OTHER, .finished = HM_NO_GAME};
    store_prompt_kind prompt = step_prompted(step);
    bool is_overheard = step->is_in_room && step->medium->hears_all && step->reply->is_chatter;
    if (turn->play != verbs_play || is_overheard)
        return outcome;
    if (step->reply->is_move)
        outcome.kind = OUTCOME_MOVED;
    else if (prompt == STORE_ASKED_CONSENT || prompt == STORE_ASKED_PLACES)
        outcome.kind = OUTCOME_ASKED_BACK;
    else if (step->command.verb == VERB_NEXT_STEP)
        outcome.kind = OUTCOME_NOT_UNDERSTOOD;
    if (step->reply->is_move && !step->is_on) {
        outcome.finished = step->game->mode;
        outcome.has_player_won = hm_game_result(step->game) == HM_PLAYER_WON;
    }
    return outcome;
}

/* The match keeps the accents of the bot's word, since its JSON is written without a world. */
static void spell_bots_word(step *step) {
    store_match *match = step->match;
    const chat_world *world = world_of_stored(step->worlds, match->language, match->game.alphabet);
    if (match->game.mode != HM_BOT_GUESSES || !world || !world->spellings)
        return;
    hm_board board = hm_game_position(&match->game).board;
    memset(match->spelling, 0, sizeof match->spelling);
    hm_buffer spelling = hm_buffer_over(match->spelling, sizeof match->spelling);
    spellings_write(world->spellings,
                    hm_board_is_complete(&board) ? board.cells : match->named.cells, &spelling);
}

message_outcome chat_play(chat_turn *turn) {
    step *step = &turn->step;
    if (!turn->play)
        return (message_outcome){OUTCOME_OTHER, .finished = HM_NO_GAME};
    if (turn->play == verbs_play) {
        tell_of_damage(step);
        end_prompt(step, turn->is_chatter);
    }
    turn->play(step);
    challenge_settle(step, &turn->conversation.match);
    spell_bots_word(step);
    bool has_advanced = advance_turn(turn);
    view_draw(step);
    choose_audience(turn);
    record_delivery(turn, has_advanced);
    return outcome_of(turn);
}
