/* The script of hexgames-calls, which `cargo xtask c` writes as script.inc, and what only C can get
 * wrong in such calls. */

#include <string.h>

#include "check.h"

static HexgamesError *error;
static HexgamesValue *values[1000];
static size_t value_count;

static void require(int line, bool truth, const char *found) {
    if (!truth) {
        fprintf(stderr, "script.txt:%d: found %.300s\n", line, found ? found : "NULL");
        exit(1);
    }
}

static HexgamesValue *kept(int line, HexgamesValue *value) {
    require(line, value && !error, hexgames_error_message(error));
    CHECK(value_count < sizeof values / sizeof *values);
    return values[value_count++] = value;
}

static HexgamesValue *same(int line, HexgamesValue *value, const char *json) {
    const char *text = hexgames_text(kept(line, value));
    require(line, strcmp(text ? text : "null", json) == 0, text);
    return value;
}

static HexgamesValue *digested(int line, HexgamesValue *value, uint32_t expected) {
    uint32_t hash = 2166136261u;
    const uint8_t *part;
    kept(line, value);
    for (size_t index = 0, size; (part = hexgames_part(value, index, &size)); index++) {
        for (size_t i = 0; i < size; i++) hash = (hash ^ part[i]) * 16777619u;
    }
    require(line, hash == expected, hexgames_text(value));
    return value;
}

static void refused(int line, HexgamesValue *value, const char *code) {
    require(line, !value && strcmp(hexgames_error_code(error), code) == 0, hexgames_error_json(error));
    hexgames_error_free(error);
}

/* An earlier result as an argument. */
static HexgamesArgument variable(const char *name, const HexgamesValue *value) {
    HexgamesArgument argument = {.name = name};
    argument.bytes = hexgames_part(value, 0, &argument.size);
    if (!argument.bytes) argument.object = value;
    return argument;
}

static bool go_on(const char *progress, void *user) {
    return !user && strstr(progress, "\"stage\"");
}

static bool cancel(const char *progress, void *user) {
    return !go_on(progress, user);
}

static const char *bot(const HexgamesValue *view, void *user) {
    static char command[200];
    (void)user;
    HexgamesValue *listed = hexgames_call(view, "legal_commands", NULL, 0, NULL);
    const char *last = hexgames_text(listed);
    for (const char *next; (next = strstr(last + 1, "{\"type\"")); ) last = next;
    snprintf(command, sizeof command, "%.*s", (int)strlen(last) - 1, last);
    hexgames_free(listed);
    return command;
}

static const char *meddler(const HexgamesValue *view, void *battle) {
    (void)view;
    refused(__LINE__, hexgames_call(battle, "outcome", NULL, 0, &error), "busy");
    hexgames_free(battle);
    return NULL;
}

static void misuse(void) {
    HexgamesValue *battle = hexgames_open("knights.Battle", NULL, 0, &error);
    HexgamesValue *data = kept(__LINE__, hexgames_call(battle, "state", NULL, 0, &error));
    const HexgamesArgument bad[][2] = {
        {{.name = "playr", .json = "1"}, {.name = "since"}},
        {{.name = "player", .json = "1"}, {.name = "player", .json = "1"}},
        {{.name = "player", .json = "1", .text = "1"}, {.name = "since"}},
        {{.name = "player", .json = "{"}, {.name = "since"}},
        {{.name = "player", .text = "\xff"}, {.name = "since"}},
        {{.name = "player", .object = data}, {.name = "since"}},
        {{.name = "player", .object = battle}, {.name = "since"}},
        {{.name = "player", .bot = bot}, {.name = "since"}},
        {{.json = "1"}, {.name = "since"}},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        refused((int)i, hexgames_call(battle, "events", bad[i], 2, &error), "invalid");
    }
    refused(__LINE__, hexgames_call(battle, "events", NULL, 1, &error), "invalid");
    refused(__LINE__, hexgames_call(battle, "submit", NULL, 0, &error), "invalid");
    refused(__LINE__, hexgames_call(battle, NULL, NULL, 0, &error), "invalid");
    refused(__LINE__, hexgames_call(data, "state", NULL, 0, &error), "invalid");
    refused(__LINE__, hexgames_call(NULL, "state", NULL, 0, &error), "invalid");
    refused(__LINE__, hexgames_open("knights.Battle.state", NULL, 0, &error), "invalid");
    CHECK(!hexgames_open("canal.generat", NULL, 0, &error));
    CHECK(strstr(hexgames_error_message(error), "did you mean \"canal.generate\""));
    hexgames_error_free(error);
    CHECK(!hexgames_text(NULL) && !hexgames_text(battle) && !hexgames_share(data));
    CHECK(strchr(hexgames_version(), '.'));

    HexgamesArgument ai = {.name = "ai", .on_progress = go_on};
    refused(__LINE__, hexgames_call(battle, "play_turn", &ai, 1, &error), "invalid");
    ai = (HexgamesArgument){.name = "ai", .bot = meddler, .user = battle};
    refused(__LINE__, hexgames_call(battle, "play_turn", &ai, 1, &error), "cancelled");
}

/* The typed functions' objects have every method too. */
static void typed(void) {
    CanalTileSet *tiles = canal_tileset_shipped("countryside", NULL);
    CanalMap *map = canal_generate(tiles, MAP_CONFIG, NULL, NULL, NULL);
    CanalWorld *world = canal_world_new(tiles, WORLD_CONFIG, NULL);
    same(__LINE__, hexgames_call(canal_map_value(map), "cell_count", NULL, 0, &error), "640");
    same(__LINE__, hexgames_call(canal_tileset_value(tiles), "warnings", NULL, 0, &error), "[]");
    same(__LINE__, hexgames_call(canal_world_value(world), "warnings", NULL, 0, &error), "[]");
    CanalMap *region = canal_world_region(world, -20, -15, 40, 30, NULL);
    print_map(map);
    print_map(region);
    canal_map_free(region);
    canal_world_free(world);
    canal_map_free(map);
    canal_tileset_free(tiles);
}

static void script(void) {
#include "script.inc"
}

int main(void) {
    script();
    misuse();
    typed();
    while (value_count > 0) hexgames_free(values[--value_count]);
    return 0;
}
