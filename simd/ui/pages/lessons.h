// The Lessons page: the list of lessons, or the current lesson and its reveal.
#pragma once

#include "ui/pages/page_kind.h"

extern const treb_page_kind treb_lessons_page;
