#include "format/throws/throws_parser.h"

#include <string.h>

void treb_item_list_add(treb_item_list *list, treb_argument item) {
    if (list->count == 0) list->items = TREB_LIST(", ", ", ");
    if (++list->count <= TREB_MAX_LISTED_ITEMS) treb_message_append(&list->items, item);
    if (list->count == TREB_MAX_LISTED_ITEMS + 1) treb_message_append(&list->items, TREB_TEXT("…"));
}

treb_message treb_item_list_describe(const treb_item_list *list, const char *singular_id,
                                     const char *plural_id) {
    if (list->count == 0) return (treb_message){0};
    return TREB_PLURAL(singular_id, plural_id, TREB_INTEGER(list->count), TREB_NESTED(list->items));
}

bool treb_starts_with_number(const char *text) {
    return text[0] && (strchr("+-.,0123456789", text[0]) || strncmp(text, "−", strlen("−")) == 0);
}
