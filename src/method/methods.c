#include "method/method.h"

#include <string.h>

static const tw_method *const methods[] = {
#define METHOD(name) &tw_##name##_method,
#include "method/methods.def"
    NULL};

const tw_method *tw_method_at(int index) {
    return index >= 0 && (size_t)index < TW_LENGTH(methods) ? methods[index] : NULL;
}

const tw_method *tw_method_find(const char *name) {
    const tw_method *const *method = methods;
    while (*method && strcmp((*method)->name, name) != 0) {
        method++;
    }
    return *method;
}

const char *tw_method_name(int index) {
    return tw_method_at(index) ? tw_method_at(index)->name : NULL;
}

const char *tw_method_summary(int index) {
    return tw_method_at(index) ? tw_method_at(index)->summary : NULL;
}
