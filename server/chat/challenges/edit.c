/*
 * `edit CODE`. A result's marks go by place, so a word that anyone has met keeps its place. Its
 * spelling may be mended, which clears its marks: they were earned at another word.
 */
#include "server/chat/challenges/challenge.h"
#include "server/chat/challenges/manage.h"

#include <stdlib.h>
#include <string.h>

enum { MENDED_LETTERS_MAX = 2, LISTED_BYTES_MAX = LIMIT_REPLY_BYTES * 3 / 4 };

/* The challenge as it was before the edit. */
typedef struct {
    store_challenge challenge;
    store_secret secrets[STORE_SECRETS_MAX];
} edition;

store_wants edit_needs(const step *step) {
    store_wants wants = challenge_needs_named(step);
    wants.marks_given = step->command.text_length > 0;
    return wants;
}

static shown spell(const step *step, const store_secret *secret) {
    return show_spelt(step->extras->challenge.alphabet, secret->secret.cells, secret->spelling);
}

/* As its setter wrote it, where that is known. */
static void add_line(const step *step, const store_secret *secret, hm_buffer *text) {
    const store_challenge *challenge = &step->extras->challenge;
    hm_buffer_add(text, secret->spelling[0]
                            ? secret->spelling
                            : show_small(challenge->alphabet, secret->secret.cells).text);
    while (text->length > 0 && text->text[text->length - 1] == ' ')
        text->length--;
    if (secret->clue[0])
        hm_buffer_printf(text, challenge->size == 1 ? " clue: %s" : ": %s", secret->clue);
    hm_buffer_add_char(text, '\n');
}

static void give_list(step *step) {
    const store_extras *extras = step->extras;
    hm_buffer text = hm_buffer_growing(sizeof extras->secrets);
    for (int64_t i = 0; i < extras->challenge.size; i++)
        add_line(step, &extras->secrets[i], &text);
    step_leave_unrecorded(step);
    manage_describe(step, NULL, text.overflowed ? NULL : text.text);
    shown code = show_code(extras->challenge.code);
    /* Part of a list, sent back, would lose the rest. */
    if (text.overflowed || text.length > LISTED_BYTES_MAX) {
        step_say(step, "%s is too long to show in a chat. Edit it on the page, with `link %s`.",
                 manage_title(step).text, code.text);
    } else {
        step_say(step, "To change %s, send `edit %s` with the whole list on the lines below it:",
                 manage_title(step).text, code.text);
        for (char *rest = text.text; *rest;)
            reply_add(step->reply, REPLY_LINE, "%s", show_prose(strsep(&rest, "\n")).text);
    }
    hm_buffer_free(&text);
}

/* Whether changing, adding or dropping up to `edits` letters makes one into the other. */
static bool is_near(const char *one, const char *other, int edits) {
    while (*one && *one == *other)
        one++, other++;
    if (!*one && !*other)
        return true;
    return edits > 0 && ((*one && is_near(one + 1, other, edits - 1)) ||
                         (*other && is_near(one, other + 1, edits - 1)) ||
                         (*one && *other && is_near(one + 1, other + 1, edits - 1)));
}

static const store_secret *find_in(const step *step, const edition *old, const store_secret *word) {
    shown spelt = spell(step, word);
    for (const store_secret *each = old->secrets; each < old->secrets + old->challenge.size; each++)
        if (strcmp(spell(step, each).text, spelt.text) == 0)
            return each;
    return NULL;
}

/* Notes the words whose marks must go. If the marks could not stay true, it says why. */
static bool keeps_marks_true(step *step, const edition *old) {
    store_extras *extras = step->extras;
    for (int64_t i = 0; i < old->challenge.size; i++) {
        const store_secret *was = &old->secrets[i];
        const store_secret *now = i < extras->challenge.size ? &extras->secrets[i] : NULL;
        if (!extras->marks_given[i][0] ||
            (now && strcmp(spell(step, was).text, spell(step, now).text) == 0))
            continue;
        extras->clears_marks[i] = now && !find_in(step, old, now) &&
                                  is_near(was->secret.cells, now->secret.cells, MENDED_LETTERS_MAX);
        if (!extras->clears_marks[i]) {
            step_say(
                step,
                "I've changed nothing. People have played %s, so it must stay as word %d, "
                "though you can mend its spelling. For other changes, `copy %s` and edit that.",
                show_prose(spell(step, was).text).text, (int)i + 1,
                show_code(old->challenge.code).text);
            return false;
        }
    }
    return true;
}

/* The list is shown without its title and categories, so they stay unless it gives others. */
static void keep_title_and_categories(step *step, const edition *old) {
    store_extras *extras = step->extras;
    if (!extras->challenge.title[0])
        memcpy(extras->challenge.title, old->challenge.title, STORE_TITLE_SIZE);
    for (int64_t i = 0; i < extras->challenge.size; i++) {
        store_secret *now = &extras->secrets[i];
        const store_secret *was = find_in(step, old, now);
        if (!was && i < old->challenge.size &&
            is_near(old->secrets[i].secret.cells, now->secret.cells, MENDED_LETTERS_MAX))
            was = &old->secrets[i];
        if (was && !now->category[0])
            memcpy(now->category, was->category, sizeof now->category);
    }
}

static void replace_list(step *step, edition *old) {
    store_extras *extras = step->extras;
    old->challenge = extras->challenge;
    memcpy(old->secrets, extras->secrets, sizeof old->secrets);
    extras->challenge.title[0] = '\0';
    size_t said = step->reply->part_count;
    if (!challenge_read_secrets(step))
        return;
    size_t read = step->reply->part_count;
    if (!keeps_marks_true(step, old)) {
        reply_move_parts(step->reply, read, said);
        return;
    }
    keep_title_and_categories(step, old);
    challenge_let_bot_play(step);
    challenge_put_off_expiry(step);
    extras->changes_secrets = true;
    step_say_count(step, (size_t)extras->challenge.size, "%s now has %d word, under the same code.",
                   "%s now has %d words, under the same code.", manage_title(step).text,
                   (int)extras->challenge.size);
    size_t cleared = 0;
    for (size_t i = 0; i < STORE_SECRETS_MAX; i++)
        cleared += extras->clears_marks[i];
    if (cleared > 0)
        step_say_count(step, cleared, "I've cleared the marks for %d mended word.",
                       "I've cleared the marks for %d mended words.", (int)cleared);
    reply_move_parts(step->reply, read, said);
    hm_copy(step->reply->code, sizeof step->reply->code, show_code(old->challenge.code).text);
    manage_describe(step, NULL, NULL);
}

void edit_challenge(step *step) {
    static _Thread_local edition old; /* too large for a stack */
    if (manage_refuses(step))
        return;
    const store_challenge *challenge = &step->extras->challenge;
    const command *command = &step->command;
    const chat_world *senders = step->world;
    /* A remark after the code must not take the place of a whole list. */
    if (command->text_length == 0 ||
        (challenge->size > 1 && !memchr(command->text, '\n', command->text_length))) {
        give_list(step);
    } else if (challenge_enter_language(step)) {
        replace_list(step, &old);
        step_enter(step, senders);
    }
}
