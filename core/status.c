#include "core/hangman.h"

const char *hm_status_text(hm_status status) {
    switch (status) {
    case HM_OK:
        return "done";
    case HM_NO_MEMORY:
        return "out of memory";
    case HM_NOT_TEXT:
        return "it is binary, not text";
    case HM_NO_WORDS:
        return "it holds no playable word";
    case HM_BAD_PLAN:
        return "it is not a well-formed plan";
    case HM_CANCELLED:
        return "cancelled";
    }
    return "unknown error";
}
