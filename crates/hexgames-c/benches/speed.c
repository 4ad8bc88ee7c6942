/* Prints the seconds for a map of 128 by 128 with its cells read, as hexgames-calls' benches/native.rs
 * does. */

#include <stdio.h>
#include <time.h>

#include "canal_wfc.h"

static volatile uint32_t sum;

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    CanalTileSet *tiles = canal_tileset_shipped(argv[argc - 1], NULL);
    double total = 0;
    for (int seed = 1; seed <= 5; seed++) {
        char config[60];
        snprintf(config, sizeof config, "{\"width\": 128, \"height\": 128, \"seed\": %d}", seed);
        double best = 1e9;
        for (int round = 0; round < 5; round++) {
            double started = now();
            size_t count;
            CanalMap *map = canal_generate(tiles, config, NULL, NULL, NULL);
            if (!map) return 1;
            const CanalCell *cells = canal_map_cells(map, &count);
            for (size_t i = 0; i < count; i++) sum += cells[i].rotation;
            canal_map_free(map);
            double seconds = now() - started;
            if (seconds < best) best = seconds;
        }
        total += best;
    }
    canal_tileset_free(tiles);
    printf("%.9f\n", total / 5);
    return 0;
}
