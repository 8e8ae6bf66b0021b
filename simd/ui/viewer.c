#include "ui/viewer.h"

#include <stdlib.h>

const treb_workshop_state *treb_viewer_get_workshop(const treb_viewer *viewer) {
    static const treb_workshop_state initial_state;
    return viewer->workshop ? viewer->workshop : &initial_state;
}

bool treb_viewer_allocate_workshop(treb_viewer *viewer, treb_problem *problem) {
    if (!viewer->workshop) viewer->workshop = calloc(1, sizeof *viewer->workshop);
    return viewer->workshop || treb_fail_memory(problem);
}
