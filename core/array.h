#ifndef CORE_ARRAY_H
#define CORE_ARRAY_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
