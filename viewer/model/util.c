#include "model/util.h"

#include <stdarg.h>
#include <stdio.h>

view_string view_sprintf(const char *format, ...) {
    view_string result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}
