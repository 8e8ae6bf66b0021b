#include "library/shared_world.h"

#include <pthread.h>

static treb_world *shared_world;

static void create_shared_world(void) {
    shared_world = treb_world_create_for_collision();
}

bool treb_get_shared_world(const treb_config *config, const treb_world **world,
                           treb_problem *problem) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    *world = NULL;
    if (config->field == TREB_FIELD_FLAT) return true;
    pthread_once(&once, create_shared_world);
    *world = shared_world;
    return shared_world || treb_fail_memory(problem);
}
