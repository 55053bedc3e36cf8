#include "server/dispatch/calendar.h"
#include "server/limits.h"
#include "server/log.h"

#include <math.h>

calendar calendar_start(int64_t wall, double steady, int64_t last_run) {
    double offset = (double)wall - steady;
    double days = (double)(wall - last_run) / LIMIT_DAY_SECONDS;
    if (last_run == 0 || fabs(days) < 1)
        return (calendar){.offset = offset};
    log_write(LOG_WARNING,
              "the clock is %+.1f days from the last run, so expiry waits %d s in case it is wrong",
              days, LIMIT_START_GRACE_SECONDS);
    return (calendar){(double)last_run - steady, offset, steady + LIMIT_START_GRACE_SECONDS};
}

int64_t calendar_read(calendar *calendar, int64_t wall, double steady) {
    double offset = (double)wall - steady;
    double jump = offset - calendar->offset;
    if (fabs(jump) > LIMIT_CLOCK_DRIFT_SECONDS) {
        if (calendar->trusted_at == 0 ||
            fabs(offset - calendar->jumped_offset) > LIMIT_CLOCK_DRIFT_SECONDS) {
            log_write(LOG_WARNING,
                      "the clock has jumped by %+.0f s, which expiry will ignore for %d s", jump,
                      LIMIT_CLOCK_GRACE_SECONDS);
            calendar->jumped_offset = offset;
            calendar->trusted_at = steady + LIMIT_CLOCK_GRACE_SECONDS;
        }
        if (steady < calendar->trusted_at)
            return (int64_t)(steady + calendar->offset);
    }
    if (calendar->trusted_at != 0)
        log_write(LOG_INFO, "the clock is trusted again");
    *calendar = (struct calendar){.offset = offset};
    return wall;
}
