/*
 * The time that expiry may trust. The system's clock can jump by days and back, which would expire
 * every game. So a jump is trusted only once it has lasted, by the monotonic clock.
 */
#ifndef SERVER_DISPATCH_CALENDAR_H
#define SERVER_DISPATCH_CALENDAR_H

#include <stdint.h>

/* Times are in seconds: `wall` by the system's clock, and `steady` by the monotonic one. */
typedef struct calendar {
    double offset;        /* of the time that is trusted, from the steady clock */
    double jumped_offset; /* of the system's clock, since it jumped */
    double trusted_at;    /* when that will be trusted; 0 if the clock has not jumped */
} calendar;

/* `last_run` is when a server last ran on this database, or 0. */
calendar calendar_start(int64_t wall, double steady, int64_t last_run);
/* The trusted time, which is `wall` unless that has jumped lately. Jumps are logged. */
int64_t calendar_read(calendar *calendar, int64_t wall, double steady);

#endif
