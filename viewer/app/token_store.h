// Stores a pupil's token for each class in the user's preferences directory.
#pragma once

#include "net/url.h"

/// Returns the token for the class at `url`, or an empty string.
view_string view_load_token(const view_url *url);

/// An empty `token` deletes the stored one.
void view_save_token(const view_url *url, const char *token);
