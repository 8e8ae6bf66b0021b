// Opens a viewer's side panel for an event in its room or classroom, once for each event. The
// panels of a visitor and of the projector stay open.
#pragma once

#include "ui/viewer.h"

void treb_viewer_auto_open_page(treb_viewer *viewer);
