#include "core/solver/english.h"

#include <endian.h>
#include <math.h>

hm_english hm_english_over(const char *image) {
    const hm_english_header *header = (const void *)image;
    hm_english english = {.rows = (const void *)(header + 1),
                          .shape_count = le32toh(header->shapes)};
    english.shapes = (const void *)(english.rows + le32toh(header->rows));
    english.words = (const void *)(english.shapes + english.shape_count);
    english.pairs = (const void *)(english.words + le32toh(header->words) + 1);
    english.text = (const void *)(english.pairs + le32toh(header->pairs));
    for (int cost = 0; cost < HM_COSTS; cost++) {
        double nats = (double)cost / HM_STEPS_PER_NAT;
        english.chances[cost] = (float)exp(-nats);
        english.lifts[cost] = (float)exp(HM_LIFT_NATS - nats);
    }
    return english;
}
