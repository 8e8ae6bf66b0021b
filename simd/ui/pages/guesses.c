#include "ui/pages/guesses.h"

#include "classroom/guessing.h"
#include "shot_log/csv_headings.h"
#include "ui/pages/controls.h"

static const int max_listed_guesses = 10; // Besides the viewer's own. The teacher sees all.

/// Returns the signed distance [m] of `position` along the bearing `traverse` [°].
static double get_downrange_distance(double traverse, treb_vec3 position) {
    return treb_rotate_y_inverse(position, treb_sincos_degrees(traverse)).x;
}

static void add_ranking(treb_page *page, treb_classroom *classroom,
                        const treb_principal *principal) {
    const treb_column columns[] = {{"place", "", "", 0},
                                   {"nickname", TREB_ID("Pupil"), "", 0},
                                   {"guess", TREB_ID("Guessed"), "m", 3},
                                   {"error", TREB_ID("Off by"), "m", 3}};
    const bool is_teacher = principal->role == TREB_ROLE_TEACHER;
    const treb_guess_ranking *ranking = treb_classroom_rank_guesses(classroom);
    treb_table table = {0};
    treb_table_init(&table, columns, TREB_COUNT(columns));
    for (int i = 0; i < ranking->count; i++) {
        const treb_pupil *pupil = ranking->pupils[i];
        if (i >= max_listed_guesses && pupil != principal->pupil && !is_teacher) continue;
        const double guess = get_downrange_distance(classroom->traverse, pupil->guess);
        const double error = treb_classroom_get_guess_error(classroom, pupil);
        treb_table_add_row(&table,
                           (const treb_cell[]){TREB_NUMBER_CELL(pupil->guess_rank),
                                               TREB_TEXT_CELL(pupil->nickname),
                                               TREB_NUMBER_CELL(guess), TREB_NUMBER_CELL(error)});
    }
    const double range = get_downrange_distance(classroom->traverse, classroom->impact_point);
    const char *id = range < 0.0 ? TREB_ID("The stone came down {1} behind the machine.")
                                 : TREB_ID("The stone came down {1} away.");
    treb_page_add_message(page, "text", TREB_MESSAGE(id, TREB_MEASURE(fabs(range), 4, "m")));
    cJSON *block = treb_page_add_table(page, &table, "guesses");
    treb_translate_table_csv(block, &table, page->units);
    if (!is_teacher) cJSON_DeleteItemFromObject(block, "name");
    treb_table_free(&table);
}

static void add_guess_box(treb_page *page, const treb_principal *principal) {
    const treb_pupil *pupil = principal->pupil;
    const treb_unit unit = treb_get_display_unit(page->units, "m");
    const double distance = get_downrange_distance(principal->room->config.traverse, pupil->guess);
    const treb_short_string value =
        treb_format_measure(treb_convert_to_unit(unit, distance), 3, "");
    treb_page_add_text(page, "text",
                       pupil->has_guessed
                           ? _("Your guess is in. You can change it until the shot is fired.")
                           : _("Tap the ground where you think the stone will land."));
    treb_page_add_text_box(page,
                           TREB_FORMAT(page->units, "Or type it, in {1}", TREB_TEXT(unit.symbol)),
                           pupil->has_guessed ? value.text : "", treb_json_make_message("guess"),
                           "distance", C_("button", "Guess"));
}

void treb_page_add_guesses(treb_page *page, const treb_principal *principal) {
    treb_classroom *classroom = treb_get_classroom(principal->room->group);
    if (classroom->guessing_phase == TREB_GUESSING_OFF) return;
    treb_page_add_text(page, "heading", _("Where will it land?"));
    if (classroom->guessing_phase == TREB_GUESSING_REVEALED && !classroom->has_impact) {
        treb_page_add_text(page, "text", _("Nowhere: the machine misfired, so no guess wins."));
    } else if (classroom->guessing_phase == TREB_GUESSING_REVEALED) {
        add_ranking(page, classroom, principal);
    } else if (classroom->guessing_phase == TREB_GUESSING_CLOSED) {
        treb_page_add_text(page, "text", _("Guesses are closed. Watch the stone."));
    } else if (principal->pupil) {
        add_guess_box(page, principal);
    } else {
        const int count = treb_classroom_count_guesses(classroom);
        treb_page_add_message(
            page, "text",
            TREB_PLURAL("{1} of {2} has guessed. Guesses close when the shot is fired.",
                        "{1} of {2} have guessed. Guesses close when the shot is fired.",
                        TREB_INTEGER(count), TREB_INTEGER(classroom->pupil_count)));
    }
}
