#include "analysis/build/prong.h"

#include "analysis/build/stock.h"
#include "engine/machine.h"

double treb_get_prong_bend(const treb_config *config) {
    const double angle = treb_get_prong_angle(config);
    return angle - 360.0 * round(angle / 360.0);
}

treb_prong_plan treb_plan_prong(const treb_config *config, double max_tension) {
    const double length = treb_get_prong_length(config);

    // The ring carries one cord, and bends the prong most as it slips off the end.
    const double moment = max_tension / 2.0 * length;
    return (treb_prong_plan){
        .angle = treb_get_prong_bend(config),
        .exposed_length = length,
        .embedded_length = 1.5 * length,
        .diameter = treb_choose_rod_for_moment(moment),
    };
}
