#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void complain(const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    vfprintf(stderr, format, rest);
    va_end(rest);
}

int main(void) {
    complain("%s", getenv("QUERY_STRING"));
    return 0;
}
