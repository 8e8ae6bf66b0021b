// The instructions for joining a classroom: its code, its address and a QR code.
#pragma once

#include "ui/pages/page_kind.h"

void treb_page_add_join_info(treb_page *page, const treb_principal *principal);

treb_string treb_make_join_url(const treb_room_group *group);

/// Returns the address and the code of the class `group` on one line; "" if nobody can join.
treb_string treb_format_join_line(const treb_room_group *group);
