// Compiles and caches shader variants on first use.
#pragma once

#include "model/util.h"

#include <epoxy/gl.h>

enum {
    VIEW_MATERIALS_UNIT,
    VIEW_SHADOWS_UNIT,
    VIEW_GLYPHS_UNIT,
    VIEW_PIECES_UNIT,
    VIEW_EARTH_ATLAS_UNIT
};

/// Initialise with {0}.
typedef struct view_programs {
    struct {
        char key[96];
        GLuint program;
    } entries[128];
    int count;
    view_string error; ///< The first compile or link error, or empty.
} view_programs;

/// Activates and returns the program of `file` with both macros defined; either may be "". Returns
/// 0 if compilation failed.
GLuint view_programs_use(view_programs *programs, const char *file, const char *style_define,
                         const char *variant_define);
