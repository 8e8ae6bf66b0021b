// The sentences that say what a level's shot revealed.
#pragma once

#include "engine/message.h"
#include "room/lesson/lesson.h"

/// Returns where `shot` went, relative to its goal in `level`.
treb_message treb_describe_verdict(const treb_campaign_level *level, const treb_lesson_shot *shot);

/// Returns a few words for a table's cell, such as "34 m short", which ignore any sideways error.
treb_message treb_summarise_verdict(const treb_campaign_level *level,
                                    const treb_shot_verdict *verdict);

/// Returns the sideways error of a miss, such as "12 m right", or the empty message.
treb_message treb_summarise_offset(const treb_campaign_level *level,
                                   const treb_shot_verdict *verdict);

/// Returns what the newest shot of `lesson` measured: its gust, or the effect of the one parameter
/// that was changed since the shot before. Returns the empty message if it measured neither.
treb_message treb_describe_observation(const treb_lesson *lesson);

/// Returns the hint of `lesson` for `verdict`, or the empty message.
treb_message treb_get_hint(const treb_lesson *lesson, const treb_shot_verdict *verdict);
