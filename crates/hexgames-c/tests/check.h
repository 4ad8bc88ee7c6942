/* What the C and the C++ test share. Each prints a map and a region for `cargo xtask c` to compare
 * with the command's. */

#include <stdio.h>
#include <stdlib.h>

#include "canal_wfc.h"

#define CHECK(truth)                                                    \
    do {                                                                \
        if (!(truth)) {                                                 \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #truth); \
            exit(1);                                                    \
        }                                                               \
    } while (0)

#define MAP_CONFIG "{\"width\": 32, \"height\": 20, \"seed\": 5}"
#define WORLD_CONFIG "{\"seed\": 5}"

static void print_map(const CanalMap *map) {
    size_t count;
    fputs(canal_map_json(map), stdout);
    const CanalCell *cells = canal_map_cells(map, &count);
    for (size_t i = 0; i < count; i++) {
        const char *id = canal_map_tile_id(map, cells[i].tile);
        printf("%d,%d %s %d %d\n", cells[i].q, cells[i].r, id, cells[i].rotation, cells[i].level);
    }
    const CanalHex *path = canal_map_path(map, &count);
    for (size_t i = 0; i < count; i++) {
        printf("%d,%d\n", path[i].q, path[i].r);
    }
}
