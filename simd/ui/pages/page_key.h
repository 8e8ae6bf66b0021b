// Encodes every input of a viewer's page as a key, so that viewers with equal keys can share a
// page.
#pragma once

#include "ui/viewer.h"

/// Appends the key of the open page of `viewer`, in the thread's language, to an empty `key`.
/// Appends nothing if that page is personal, or the side panel is closed.
void treb_viewer_write_page_key(const treb_viewer *viewer, treb_buffer *key);
