// Tunes a back-garden machine for a heavier ball, and says what its axle must carry.
#include <stdio.h>
#include <trebuchet.h>

static bool tune_and_fire(treb_config *machine, treb_result *shot, treb_problem *problem) {
    if (!treb_preset_config("garden", machine, problem)) return false;
    machine->projectile_mass = 0.3;

    treb_dial_shot best;
    if (!treb_find_best_pin(machine, &best, problem)) return false;
    machine->pin_angle = best.pin_angle;
    return treb_fire(machine, shot, problem);
}

int main(void) {
    treb_config machine;
    treb_result shot;
    treb_problem problem;
    if (!tune_and_fire(&machine, &shot, &problem)) {
        fprintf(stderr, "%s\n", problem.message);
        return 1;
    }
    printf("With the pin at %g°, it throws %.2f m and loads the axle with %.0f N.\n",
           machine.pin_angle, shot.range, shot.max_axle_force);
    return 0;
}
