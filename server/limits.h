/* The limits on what the server takes in, but for the sizes of rows in db/.
 * docs/operating.md lists them for operators. */
#ifndef SERVER_LIMITS_H
#define SERVER_LIMITS_H

enum {
    LIMIT_DAY_SECONDS = 24 * 60 * 60,

    /* A request */
    LIMIT_HEADER_BYTES = 16 * 1024, /* with the first line */
    LIMIT_COOKIE_BYTES = 8 * 1024,
    LIMIT_HEADER_FIELDS = 100,          /* headers, cookies and the query's fields, together */
    LIMIT_CONNECTION_BYTES = 36 * 1024, /* holds those: see server/http/headers.c */
    LIMIT_BODY_BYTES = 256 * 1024,
    LIMIT_DISCARDED_BYTES =
        16 * 1024 * 1024, /* of a larger body, read only to be able to refuse it */
    LIMIT_FORM_FIELDS = 1000,
    LIMIT_JSON_VALUES = 3000,
    LIMIT_JSON_DEPTH = 32,
    LIMIT_DELIVERY_ID_BYTES = 200,
    LIMIT_SIGNATURE_SECONDS = 300,
    LIMIT_REQUEST_SECONDS = 10, /* to send a whole request */
    LIMIT_IDLE_SECONDS = 30,    /* between requests */

    /* The log */
    LIMIT_LOG_LINE_BYTES = 1024,
    LIMIT_LOG_QUEUE_BYTES = 1024 * 1024, /* of lines that wait for stderr */
    LIMIT_LOG_DELAY_MILLISECONDS = 2,    /* for lines to gather */
    LIMIT_LOG_FLUSH_SECONDS = 3,         /* for a reader to take the last lines */

    /* A message */
    LIMIT_MESSAGE_BYTES = 1000,
    LIMIT_CHALLENGE_BYTES = 32 * 1024, /* of one that sets a list, by the webhook or the page */
    LIMIT_CHALLENGE_LINE_ENDS = 1000,
    LIMIT_NAME_CHARACTERS = 32,
    LIMIT_LANGUAGES_BYTES = 127, /* that are read of an Accept-Language */
    LIMIT_REPLY_BYTES = 4000,
    LIMIT_DETAILS_BYTES = 256 * 1024, /* of the JSON beside it */
    LIMIT_REMARK_BYTES = 200,

    LIMIT_LINK_MESSAGES = 256,               /* that one link holds at a time */
    LIMIT_LINK_BODY_BYTES = 4 * 1024 * 1024, /* of a response or an event from a link's service */
    LIMIT_LINK_BACKLOG_SECONDS = 600, /* an older message has waited for the bot to come back */

    LIMIT_READING_STEPS = 100000, /* of the matcher, after which a message is not understood */

    /* What is optional in a reply, in the units of hm_solver_work. The worst board is 401. */
    LIMIT_STEP_WORK = 600,       /* enough to play out an unknown word of ordinary length */
    LIMIT_CHALLENGE_WORK = 1500, /* for the bot's own score on a list: 100 dictionary words */
    LIMIT_THINKING_WORK = 200,   /* for the page's chances, which come on top of a step's guess */
    LIMIT_VISITED_WORDS = 300 * 1000, /* that fit a board, to find examples or odds among them */
    LIMIT_PLAYED_ON_WORDS = 200,      /* that fit a board, to play each to its end for the odds */

    /* A player */
    LIMIT_RATE_MAX = 1000000, /* the most that --rate-limit may be */
    LIMIT_DRAWN_DAYS = 7, /* that a race lasts from its last use, and a daily word from its draw */
    LIMIT_PROTECTED_MINUTES = 5, /* without a move, before a bystander may end a room's game */
    LIMIT_TURN_SECONDS = 30, /* before anyone may guess twice running, where a room takes turns */
    LIMIT_DELIVERY_DAYS = 2,
    LIMIT_KEPT_DAYS = 365, /* that a conversation, a cookie and a player's challenge last unused */

    /* An IP address. The first three are multiplied by --rate-limit. */
    LIMIT_NEW_VISITOR_MINUTES = 4, /* new visitors at once, which take as many minutes to refill */
    LIMIT_ADDRESS_PLAYERS = 300,   /* messages a minute, and as many other requests */
    LIMIT_ADDRESS_DAILY_BYTES = 512 * 1024, /* of new rows */
    LIMIT_BYTES_PER_COST = 256,             /* of a long text, that count as one more request */

    /* The server */
    LIMIT_CONNECTIONS = 2048,
    LIMIT_SMALL_BODY_BYTES = 8 * 1024,           /* a body this small is always read... */
    LIMIT_LARGE_BODIES_BYTES = 16 * 1024 * 1024, /* ...and the larger ones share this much */
    LIMIT_QUEUED_MESSAGES = 1024,
    LIMIT_STALL_SECONDS = 3,     /* once a batch has taken this long, new messages are refused */
    LIMIT_WAIT_SECONDS = 10,     /* a message that has waited this long is refused, unplayed */
    LIMIT_COMMAND_MS = 2500,     /* the same for Slack and Discord, which give up after 3 s */
    LIMIT_ISOLATION_SECONDS = 2, /* to find which messages of a batch meet a lock or damage */
    LIMIT_BATCH_MESSAGES = 1024,
    LIMIT_STOP_SECONDS = 5, /* to send the last replies */

    /* The system's clock: see server/dispatch/calendar.h */
    LIMIT_CLOCK_DRIFT_SECONDS = 300, /* a greater change in the clock is a jump... */
    LIMIT_CLOCK_GRACE_SECONDS = 600, /* ...which expiry ignores for this long... */
    LIMIT_START_GRACE_SECONDS = 60,  /* ...or this long, if it is found on starting */

    /* A word list */
    LIMIT_LIST_MEBIBYTES = 256,
    LIMIT_LIST_BYTES = LIMIT_LIST_MEBIBYTES * 1024 * 1024,
};

#endif
