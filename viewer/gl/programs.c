#include "gl/programs.h"

#include "model/text.h"
#include "proto/embedded.h"

#include <stdio.h>

static view_string format_define(const char *name) {
    return view_sprintf(name[0] ? "#define %s\n" : "%s", name);
}

static GLuint build_program(view_programs *programs, const char *file, const char *definitions) {
    static const GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    char log[256] = "";
    const GLuint program = glCreateProgram();
    for (int i = 0; i < VIEW_COUNT(stages); i++) {
        const char *const sources[] = {
            epoxy_is_desktop_gl() ? "#version 330 core\n" : "#version 300 es\n",
            stages[i] == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
            definitions,
            treb_find_embedded_file("common.glsl")->data,
            treb_find_embedded_file(file)->data,
        };
        const GLuint shader = glCreateShader(stages[i]);
        glShaderSource(shader, VIEW_COUNT(sources), sources, NULL);
        glCompileShader(shader);
        if (!log[0]) glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glAttachShader(program, shader);
        glDeleteShader(shader); // Deletion is deferred while `shader` is attached.
    }
    GLint is_linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        if (!programs->error.text[0]) {
            programs->error = VIEW_FORMAT(_("The graphics driver cannot compile {1}. Update it, or "
                                            "set LIBGL_ALWAYS_SOFTWARE=1. It said: {2}"),
                                          file, log);
        }
        return 0;
    }
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "materials"), VIEW_MATERIALS_UNIT);
    glUniform1i(glGetUniformLocation(program, "shadows"), VIEW_SHADOWS_UNIT);
    glUniform1i(glGetUniformLocation(program, "glyphs"), VIEW_GLYPHS_UNIT);
    glUniform1i(glGetUniformLocation(program, "pieces"), VIEW_PIECES_UNIT);
    glUniform1i(glGetUniformLocation(program, "earth_atlas"), VIEW_EARTH_ATLAS_UNIT);
    return program;
}

GLuint view_programs_use(view_programs *programs, const char *file, const char *style_define,
                         const char *variant_define) {
    char key[sizeof programs->entries[0].key];
    snprintf(key, sizeof key, "%s %s %s", file, style_define, variant_define);
    int index = 0;
    while (index < programs->count && strcmp(programs->entries[index].key, key) != 0) {
        index++;
    }
    if (index == VIEW_COUNT(programs->entries)) return 0;
    if (index == programs->count) {
        const view_string definitions = view_sprintf("%s%s", format_define(style_define).text,
                                                     format_define(variant_define).text);
        memcpy(programs->entries[index].key, key, sizeof key);
        programs->entries[programs->count++].program =
            build_program(programs, file, definitions.text);
    }
    glUseProgram(programs->entries[index].program);
    return programs->entries[index].program;
}
