#include "ui/pages/join_info.h"

#include <string.h>

static const int quiet_zone_modules = 3; // The white margin around a QR code.

/// Draws `qr` at most `max_size` wide, with one box for each horizontal run of dark modules.
static void add_qr_code(treb_page *page, const treb_qr *qr, const char *url, double max_size) {
    const double module = floor(max_size / (qr->width + 2 * quiet_zone_modules));
    const double height = module * (qr->width + 2 * quiet_zone_modules);
    const double left = floor((TREB_PLOT_WIDTH - module * qr->width) / 2.0);
    treb_drawing drawing = {0};
    treb_draw_box(&drawing, (treb_point2){0.0, 0.0}, (treb_point2){TREB_PLOT_WIDTH, height},
                  0xffffff);
    for (int row = 0; row < qr->width; row++) {
        const double top = module * (quiet_zone_modules + row);
        for (int start = 0, end = 1; end <= qr->width; end++) {
            if (end < qr->width && qr->is_dark[row][end] == qr->is_dark[row][start]) continue;
            if (qr->is_dark[row][start]) {
                treb_draw_box(&drawing, (treb_point2){left + module * start, top},
                              (treb_point2){left + module * end, top + module}, 0x000000);
            }
            start = end;
        }
    }
    treb_page_add_drawing(page, &drawing, TREB_MESSAGE("A QR code of {1}", TREB_TEXT(url)), height);
}

treb_string treb_make_join_url(const treb_room_group *group) {
    return treb_format_string("%s/join/%s", group->platform.origin, group->name);
}

/// Returns the origin of `group` as pupils type it, without the default scheme.
static const char *get_typed_origin(const treb_room_group *group) {
    const char *origin = group->platform.origin;
    return strncmp(origin, "http://", 7) == 0 ? &origin[7] : origin;
}

treb_string treb_format_join_line(const treb_room_group *group) {
    if (treb_get_classroom(group)->settings.is_closed || !group->platform.origin[0])
        return (treb_string){""};
    return treb_format_string("%s/join · %s", get_typed_origin(group), group->name);
}

void treb_page_add_join_info(treb_page *page, const treb_principal *principal) {
    const treb_room_group *group = principal->room->group;
    const treb_classroom *classroom = treb_get_classroom(group);
    const char *origin = group->platform.origin;
    if (classroom->settings.is_closed) {
        treb_page_add_text(page, "text",
                           _("Joining is closed. Pupils who have joined can still come back."));
        return;
    }
    if (!origin[0]) {
        treb_page_add_text(
            page, "warning",
            _("Pupils cannot join yet: this server has no address that other devices can "
              "reach. Start it again with ./run --lan, or with --public-url; in Docker, "
              "set TREBUCHET_ADDRESS. The class will still be here."));
        return;
    }
    const treb_string url = treb_make_join_url(group);
    const bool is_large = principal->role == TREB_ROLE_PROJECTOR || classroom->pupil_count == 0;
    treb_qr qr;
    group->platform.encode_qr(url.text, &qr);
    treb_page_add_text(page, "address",
                       treb_format_string("%s/join", get_typed_origin(group)).text);
    treb_page_add_text(page, "code", group->name);
    if (qr.width > 0) add_qr_code(page, &qr, url.text, is_large ? 280.0 : 140.0);
}
