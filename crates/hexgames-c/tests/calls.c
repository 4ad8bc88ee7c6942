/* Every call, with good arguments and bad. AddressSanitizer fails it for a leak. */

#include <string.h>

#include "check.h"

static CanalError *error;

/* The call made nothing, and its error has this status and holds this JSON. */
#define REFUSED(call, status, json)                           \
    do {                                                      \
        CHECK((call) == NULL);                                \
        CHECK(canal_error_status(error) == (status));         \
        CHECK(strstr(canal_error_json(error), json) != NULL); \
        CHECK(strlen(canal_error_message(error)) > 0);        \
        canal_error_free(error);                              \
    } while (0)

#define INVALID(call, json) REFUSED(call, CANAL_STATUS_INVALID, json)

static const char AREA[] = "{\"around\": {\"q\": 10, \"r\": 8}, \"radius\": 4}";

static bool count_down(const CanalProgress *progress, void *reports_left) {
    CHECK(progress->attempt >= 1 && progress->filled <= progress->cells);
    return --*(int *)reports_left > 0;
}

static void bad_text(const CanalTileSet *tiles, const CanalMap *map) {
    INVALID(canal_tileset_shipped("contryside", &error), "\"suggestion\":\"countryside\"");
    INVALID(canal_tileset_from_json("{\"tiles\": 3}", &error), "\"path\":\"$.tiles\"");
    INVALID(canal_generate(tiles, "{\"width\": 0}", NULL, NULL, &error), "\"path\":\"$.width\"");
    INVALID(canal_world_new(tiles, "{\"seed\": []}", &error), "\"path\":\"$.seed\"");
    INVALID(canal_map_regenerate(map, "{\"radius\": []}", 2, "{}", NULL, NULL, &error), "$.radius");
    CHECK(canal_generate(tiles, "{", NULL, NULL, NULL) == NULL);

    const char *texts[] = {"", "{\"seed\":", "{\"a\": \"\xff\"}", NULL};
    const char *codes[] = {"\"syntax\"", "\"syntax\"", "\"encoding\"", "NULL"};
    for (int i = 0; i < 4; i++) {
        INVALID(canal_tileset_shipped(texts[i], &error), i < 2 ? "unknown_name" : codes[i]);
        INVALID(canal_tileset_from_json(texts[i], &error), codes[i]);
        INVALID(canal_generate(tiles, texts[i], NULL, NULL, &error), codes[i]);
        INVALID(canal_map_from_json(texts[i], &error), codes[i]);
        INVALID(canal_map_regenerate(map, texts[i], 2, "{}", NULL, NULL, &error), codes[i]);
        INVALID(canal_map_regenerate(map, AREA, 2, texts[i], NULL, NULL, &error), codes[i]);
        INVALID(canal_world_new(tiles, texts[i], &error), codes[i]);
    }
}

static void null_objects(void) {
    INVALID(canal_generate(NULL, "{}", NULL, NULL, &error), "tiles: the pointer is NULL");
    INVALID(canal_map_regenerate(NULL, AREA, 2, "{}", NULL, NULL, &error), "map: the pointer");
    INVALID(canal_world_new(NULL, "{}", &error), "tiles: the pointer");
    INVALID(canal_world_region(NULL, 0, 0, 4, 4, &error), "world: the pointer");

    size_t cells = 1, steps = 1;
    CHECK(!canal_map_cells(NULL, &cells) && !canal_map_path(NULL, &steps) && cells + steps == 0);
    CHECK(!canal_map_json(NULL) && !canal_map_tile_id(NULL, 0) && !canal_map_warnings(NULL));
    CHECK(!canal_tileset_tile_count(NULL) && !canal_tileset_tile_id(NULL, 0));
    CHECK(!canal_tileset_warnings(NULL) && !canal_world_warnings(NULL));
    CHECK(!canal_error_message(NULL) && !canal_error_json(NULL));
    CHECK(canal_error_status(NULL) == CANAL_STATUS_OK);
    canal_tileset_free(NULL);
    canal_map_free(NULL);
    canal_world_free(NULL);
    canal_error_free(NULL);
}

static void cancelling(const CanalTileSet *tiles, const CanalMap *map) {
    int left = 1000000;
    CanalMap *watched = canal_generate(tiles, MAP_CONFIG, count_down, &left, NULL);
    CHECK(strcmp(canal_map_json(watched), canal_map_json(map)) == 0);
    canal_map_free(watched);

    int reports = 1000000 - left, stops[] = {1, reports / 2, reports};
    CHECK(reports >= 3);
    for (int i = 0; i < 3; i++) {
        left = stops[i];
        REFUSED(canal_generate(tiles, MAP_CONFIG, count_down, &left, &error),
                CANAL_STATUS_CANCELLED, "\"cancelled\"");
        CHECK(left == 0);
    }
    left = 1;
    REFUSED(canal_map_regenerate(map, AREA, 2, "{}", count_down, &left, &error),
            CANAL_STATUS_CANCELLED, "\"cancelled\"");
}

static void own_tiles(void) {
    const char *json = "{tiles: [{id: 'lawn', wieght: 2, sockets: ['bank', 'bank', 'bank', 'bank', "
                       "'bank', 'bank']}]}";
    CanalTileSet *dry = canal_tileset_from_json(json, NULL);
    CHECK(canal_tileset_tile_count(dry) == 1 && !canal_tileset_tile_id(dry, 1));
    CHECK(strcmp(canal_tileset_tile_id(dry, 0), "lawn") == 0);
    CHECK(strstr(canal_tileset_warnings(dry), "$.tiles[0].wieght"));
    REFUSED(canal_generate(dry, "{\"require_entry_exit_path\": true}", NULL, NULL, &error),
            CANAL_STATUS_IMPOSSIBLE, "\"rule\":\"require_entry_exit_path\"");
    REFUSED(canal_world_new(dry, "{\"wrap\": \"both\"}", &error), CANAL_STATUS_INVALID, "wrap");

    CanalMap *lawn = canal_generate(dry, "{require_entry_exit_path: false, sede: 2}", 0, 0, NULL);
    CHECK(strstr(canal_map_warnings(lawn), "$.sede"));
    CHECK(canal_map_cells(lawn, NULL) && !canal_map_path(lawn, NULL));
    CHECK(!canal_map_tile_id(lawn, UINT32_MAX));
    canal_map_free(lawn);
    canal_tileset_free(dry);
}

static void loading_and_redoing(const CanalMap *map) {
    CanalMap *loaded = canal_map_from_json(canal_map_json(map), NULL);
    CHECK(strcmp(canal_map_json(loaded), canal_map_json(map)) == 0);
    CanalMap *redone = canal_map_regenerate(loaded, AREA, 2, "{}", NULL, NULL, NULL);
    canal_map_free(loaded);

    size_t count, changed = 0;
    const CanalCell *before = canal_map_cells(map, &count), *after = canal_map_cells(redone, NULL);
    for (size_t i = 0; i < count; i++) {
        if (before[i].tile != after[i].tile || before[i].rotation != after[i].rotation) {
            int q = before[i].q - 10, r = before[i].r - 8;
            CHECK(abs(q) <= 4 && abs(r) <= 4 && abs(q + r) <= 4);
            changed++;
        }
    }
    CHECK(changed > 0);
    canal_map_free(redone);
}

int main(void) {
    CanalTileSet *tiles = canal_tileset_shipped("countryside", &error);
    CanalMap *map = canal_generate(tiles, MAP_CONFIG, NULL, NULL, &error);
    CHECK(map != NULL);
    bad_text(tiles, map);
    null_objects();
    cancelling(tiles, map);
    own_tiles();
    loading_and_redoing(map);

    /* `error` still points at one that was freed, and a success must clear it. */
    CanalWorld *world = canal_world_new(tiles, WORLD_CONFIG, &error);
    CHECK(error == NULL && strcmp(canal_world_warnings(world), "[]") == 0);
    canal_tileset_free(tiles);
    INVALID(canal_world_region(world, 0, 0, 0, 4, &error), "out_of_range");
    INVALID(canal_world_region(world, 0, 0, UINT32_MAX, UINT32_MAX, &error), "out_of_range");
    INVALID(canal_world_region(world, INT32_MAX, INT32_MIN, 4, 4, &error), "out_of_range");
    CanalMap *region = canal_world_region(world, -20, -15, 40, 30, NULL);
    canal_world_free(world);

    print_map(map);
    print_map(region);
    canal_map_free(map);
    canal_map_free(region);
    return 0;
}
