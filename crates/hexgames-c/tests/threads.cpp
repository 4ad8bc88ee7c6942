// The library from C++, as an engine would use it: owned by smart pointers, and shared by threads.

#include <future>
#include <memory>
#include <string>
#include <vector>

#include "check.h"

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

static Owned<CanalMap> own(CanalMap *map) { return {map, canal_map_free}; }

// The status of a call that must make no map.
template <typename Call> static CanalStatus refusal(Call call) {
    CanalError *error = nullptr;
    CHECK(!own(call(&error)));
    return canal_error_status(Owned<CanalError>(error, canal_error_free).get());
}

int main() {
    Owned<CanalTileSet> tiles(canal_tileset_shipped("countryside", nullptr), canal_tileset_free);
    Owned<CanalWorld> world(canal_world_new(tiles.get(), WORLD_CONFIG, nullptr), canal_world_free);
    auto generate = [&](const char *config, CanalOnProgress on_progress) {
        return [&, config, on_progress](CanalError **error) {
            return canal_generate(tiles.get(), config, on_progress, nullptr, error);
        };
    };
    auto stop = [](const CanalProgress *progress, void *) { return progress->filled == 0; };
    CHECK(refusal(generate("{\"width\": ", nullptr)) == CANAL_STATUS_INVALID);
    CHECK(refusal(generate(nullptr, nullptr)) == CANAL_STATUS_INVALID);
    CHECK(refusal(generate(MAP_CONFIG, stop)) == CANAL_STATUS_CANCELLED);

    auto map = own(generate(MAP_CONFIG, nullptr)(nullptr));
    auto window = [&] { return own(canal_world_region(world.get(), -20, -15, 40, 30, nullptr)); };
    auto texts = [&] {
        return std::string(canal_map_json(map.get())) + canal_map_json(window().get());
    };
    std::vector<std::future<std::string>> others;
    for (int i = 0; i < 4; i++) {
        others.push_back(std::async(std::launch::async, texts));
    }
    for (auto &other : others) {
        CHECK(other.get() == texts());
    }

    print_map(map.get());
    print_map(window().get());
}
