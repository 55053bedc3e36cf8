/* Plans: whatever is accepted is written back byte for byte. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hm_plan *plan = NULL;
    if (hm_plan_parse(&plan, (const char *)data, size) != HM_OK)
        return 0;
    hm_buffer text = hm_buffer_growing(size + 1);
    hm_plan_write(plan, &text);
    assert(text.length == size && memcmp(text.text, data, size) == 0);
    hm_buffer_free(&text);
    hm_plan_free(plan);
    return 0;
}
