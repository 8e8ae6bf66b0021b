#include "ui/campaign/level_menu.h"

#include "room/campaign/daily.h"
#include "room/campaign/level_list.h"
#include "ui/campaign/stars.h"
#include "ui/pages/controls.h"

static cJSON *make_level_command(const char *key) {
    return treb_make_text_command("level", "level", key);
}

static void add_progress(treb_page *page, const treb_star_record *record) {
    const treb_level_list *list = treb_get_level_list();
    const treb_listed_level *first_unfinished = NULL;
    int star_count = 0;
    for (int i = 0; i < list->count; i++) {
        const int stars = treb_star_record_get(record, list->levels[i].key.text);
        star_count += stars;
        if (stars == 0 && !first_unfinished) first_unfinished = &list->levels[i];
    }
    const char *id = first_unfinished ? TREB_ID("{1} of {2} stars")
                                      : TREB_ID("Every level is won: {1} of {2} stars");
    treb_page_add_message(
        page, "heading",
        TREB_MESSAGE(id, TREB_INTEGER(star_count), TREB_INTEGER(TREB_MAX_STARS * list->count)));
    treb_page_add_text(page, "text",
                       _("Each level gives you a machine, a few of its controls and a few stones. "
                         "The fewer you fire, the more stars you earn. Your own machine comes back "
                         "when you leave."));
    if (!first_unfinished) return;
    treb_page_add_primary_button(page,
                                 TREB_FORMAT(page->units,
                                             star_count > 0 ? TREB_ID("Go on with level {1}")
                                                            : TREB_ID("Start the campaign"),
                                             TREB_INTEGER(first_unfinished->number)),
                                 make_level_command(first_unfinished->key.text));
}

static void add_daily_challenge(treb_page *page, const treb_room *room) {
    const treb_star_record *record = &room->star_record;
    const bool is_won = record->daily_day == treb_get_day(room->group->platform.get_date());
    treb_page_add_button(
        page,
        TREB_FORMAT(page->units, "Daily challenge {1}",
                    TREB_TEXT(treb_get_star_text(is_won ? record->daily_stars : 0))),
        make_level_command(TREB_DAILY_KEY));
    if (record->daily_count == 0) return;
    treb_page_add_message(page, "note",
                          TREB_PLURAL("You have won {1} daily challenge.",
                                      "You have won {1} daily challenges.",
                                      TREB_INTEGER(record->daily_count)));
}

void treb_page_add_level_menu(treb_page *page, const treb_room *room) {
    const treb_level_list *list = treb_get_level_list();
    if (room->group->policy) {
        treb_page_add_text(
            page, "text",
            _("A level starts a lab. Each pupil gets its machine and its stones, and "
              "the Board ranks them."));
    } else {
        add_progress(page, &room->star_record);
    }
    add_daily_challenge(page, room);
    treb_page_add_text(page, "heading", _("Levels"));
    for (const treb_listed_level *level = list->levels; level < &list->levels[list->count];
         level++) {
        const char *stars =
            treb_get_star_text(treb_star_record_get(&room->star_record, level->key.text));
        const treb_string label = treb_format_string("%d. %s %s", level->number,
                                                     treb_translate(level->title.text), stars);
        treb_page_add_button(page, label.text, make_level_command(level->key.text));
        treb_page_add_text(page, "note", treb_translate(level->summary));
    }
    treb_page_add_file_chooser(page, _("A level file of your own"), "level");
}
