#include "app/preferences.h"

#include <SDL_filesystem.h>
#include <SDL_locale.h>
#include <stdio.h>

view_string view_get_preference_path(const char *name) {
    char *directory = SDL_GetPrefPath("", "trebuchet-viewer");
    const view_string path = directory ? view_sprintf("%s%s", directory, name) : (view_string){""};
    SDL_free(directory);
    return path;
}

/// Returns NULL on failure.
static FILE *open_preferences(const char *name, const char *mode) {
    return fopen(view_get_preference_path(name).text, mode);
}

/// The file holds two words, such as "on off"; the second is for pupils.
void view_load_audio_preferences(view_audio_preferences *preferences) {
    FILE *file = open_preferences("audio", "re");
    if (!file) return;
    char words[2][4];
    if (fscanf(file, "%3s %3s", words[0], words[1]) == 2)
        *preferences =
            (view_audio_preferences){strcmp(words[0], "off") != 0, strcmp(words[1], "on") == 0};
    fclose(file);
}

void view_save_audio_preferences(view_audio_preferences preferences) {
    FILE *file = open_preferences("audio", "we");
    if (!file) return;
    fprintf(file, "%s %s\n", preferences.is_enabled ? "on" : "off",
            preferences.is_enabled_for_pupil ? "on" : "off");
    fclose(file);
}

/// Returns the first of the system's preferred locales that has a catalogue, or else English.
static const treb_language *find_system_language(void) {
    SDL_Locale *locales = SDL_GetPreferredLocales();
    const treb_language *language = NULL;
    for (const SDL_Locale *locale = locales; locale && locale->language && !language; locale++) {
        language = treb_find_language(
            locale->country ? view_sprintf("%s-%s", locale->language, locale->country).text
                            : locale->language);
    }
    SDL_free(locales);
    return language ? language : &treb_english;
}

const treb_language *view_load_language(void) {
    FILE *file = open_preferences("language", "re");
    char tag[32];
    const treb_language *language =
        file && fscanf(file, "%31s", tag) == 1 ? treb_find_language(tag) : NULL;
    if (file) fclose(file);
    return language ? language : find_system_language();
}

void view_save_language(const treb_language *language) {
    FILE *file = open_preferences("language", "we");
    if (!file) return;
    fprintf(file, "%s\n", language->tag);
    fclose(file);
}
