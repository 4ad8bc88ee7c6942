/* The jobs of benches/features/jobs.rs, from C. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "hexgames.h"

static const char *folder;
static HexgamesError *error;
/* The values of one run of a job. */
static HexgamesValue *values[8];
static size_t value_count;
static volatile int32_t sum;

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static HexgamesValue *kept(HexgamesValue *value) {
    if (!value) {
        fprintf(stderr, "%s\n", hexgames_error_message(error));
        exit(1);
    }
    return values[value_count++] = value;
}

#define TEXT(key, value) {.name = key, .text = value}
#define JSON(key, value) {.name = key, .json = value}
#define LIST(...) (HexgamesArgument[]){__VA_ARGS__}
#define COUNTED(...) LIST(__VA_ARGS__), sizeof LIST(__VA_ARGS__) / sizeof(HexgamesArgument)
#define OPEN(name, ...) kept(hexgames_open(name, COUNTED(__VA_ARGS__), &error))
#define CALL(object, name, ...) kept(hexgames_call(object, name, COUNTED(__VA_ARGS__), &error))
#define ASK(object, name) kept(hexgames_call(object, name, NULL, 0, &error))

#define TIME(name, job) do { \
    double began = now(), least = 1e9; \
    for (int runs = 0; runs < 3 || now() - began < 0.2; runs++) { \
        double started = now(); \
        job; \
        while (value_count > 0) hexgames_free(values[--value_count]); \
        double seconds = now() - started; \
        if (seconds < least) least = seconds; \
    } \
    printf("%s\t%.9f\n", name, least); \
} while (0)

/* The text of an input, which is never freed. */
static const char *input(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) exit(1);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    rewind(file);
    if (!text || fread(text, 1, size, file) != size) exit(1);
    fclose(file);
    return text;
}

static void read_cells(const HexgamesValue *map) {
    size_t size;
    const uint8_t *cells = hexgames_part(ASK(map, "packed_cells"), 0, &size);
    for (size_t at = 0; at < size; at += 5 * sizeof(int32_t)) {
        int32_t rotation;
        memcpy(&rotation, cells + at + 3 * sizeof(int32_t), sizeof rotation);
        sum += rotation;
    }
}

static void time_canal(void) {
    const char *tiles = input("tiles.json"), *config = input("config.json"), *text = input("map.json");
    const char *pins = input("pins.json"), *samples = input("samples.json");
    const char *area = "{\"around\": {\"q\": 8, \"r\": 9}, \"radius\": 5}";
    char width[8], height[8];
    if (sscanf(input("window.txt"), "%7s %7s", width, height) != 2) exit(1);
#define MAKE(name) OPEN(name, TEXT("tiles", tiles), TEXT("config", config))
#define MAP OPEN("canal.Map.from_json", TEXT("source", text))
#define WORLD OPEN("canal.World", TEXT("tiles", tiles), JSON("config", "{\"seed\": 41}"))
#define WINDOW JSON("x", "0"), JSON("y", "0"), JSON("width", width), JSON("height", height)
    TIME("make a map", ASK(MAKE("canal.generate"), "to_json"));
    TIME("make a map and read its cells", read_cells(MAKE("canal.generate")));
    TIME("read a map", MAP);
    TIME("draw a map as SVG", ASK(MAP, "to_svg"));
    TIME("draw a map as PNG", ASK(MAP, "to_png"));
    TIME("export to Tiled", ASK(MAP, "to_tiled"));
    TIME("export placements", ASK(MAP, "to_placements"));
    TIME("mend a map", ASK(ASK(CALL(MAP, "mend", TEXT("changes", pins)), "map"), "to_json"));
    TIME("regenerate an area", ASK(CALL(MAP, "regenerate", JSON("area", area), JSON("seed", "2")), "to_json"));
    TIME("make a world's window", ASK(CALL(WORLD, "region", WINDOW), "to_json"));
    TIME("solve a batch of 3", CALL(MAKE("canal.Solver"), "batch", JSON("seeds", "{\"first\": 1, \"last\": 3}")));
    TIME("lint a tile set", ASK(OPEN("canal.TileSet", TEXT("source", tiles)), "lint"));
    TIME("learn a tile set", ASK(OPEN("canal.learn", JSON("samples", samples)), "to_json"));
}

static void time_eclipse(void) {
    const char *setup = input("setup.json"), *opening = input("opening.json");
    const char *text = input("galaxy.json"), *fight = input("fight.json");
#define GALAXY(source) OPEN("eclipse.Galaxy.from_json", TEXT("source", source))
    HexgamesValue *made;
    TIME("explore a galaxy", (made = OPEN("eclipse.Galaxy", TEXT("setup", setup), JSON("seed", "41")),
                              CALL(made, "simulate", JSON("seed", "41")), ASK(made, "to_json")));
    TIME("read a galaxy", GALAXY(text));
    TIME("list legal actions", CALL(GALAXY(text), "legal_actions", JSON("player", "1")));
    TIME("give the odds of exploring", CALL(GALAXY(opening), "prospects", JSON("query", "{\"player\": 1}")));
    TIME("draw a galaxy", ASK(GALAXY(text), "to_svg"));
    TIME("give the odds of a battle", OPEN("eclipse.battle_odds", TEXT("battle", fight)));
}

static void time_knights(void) {
    const char *scenario = input("scenario.json"), *save = input("save.json"), *sample = input("sample.tmx");
#define START OPEN("knights.Battle", TEXT("scenario", scenario), JSON("seed", "41"))
#define SAVED OPEN("knights.Battle.from_json", TEXT("source", save))
#define GAMES TEXT("a", "greedy"), TEXT("b", "greedy"), JSON("seeds", "{\"first\": 1, \"last\": 1}")
    HexgamesValue *battle;
    TIME("play a battle out", (battle = START, ASK(battle, "play_out"), ASK(battle, "to_json")));
    TIME("start a battle and list its commands", ASK(START, "legal_commands"));
    TIME("read a save", SAVED);
    TIME("draw a battle", ASK(SAVED, "to_svg"));
    TIME("write a replay page", ASK(SAVED, "to_html"));
    TIME("play a tournament of 2", OPEN("knights.tournament", GAMES, TEXT("scenario", scenario)));
    TIME("import a board from Tiled", ASK(OPEN("knights.Scenario.from_tiled", TEXT("map", sample)), "to_json"));
}

int main(int argc, char **argv) {
    if (argc < 2) return !ASK(OPEN("canal.TileSet", TEXT("source", "v0")), "lint");
    folder = argv[1];
    time_canal();
    time_eclipse();
    time_knights();
    return 0;
}
