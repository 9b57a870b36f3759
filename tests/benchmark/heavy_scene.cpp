#include "tests/benchmark/heavy_scene.h"

#include "core/import/gltf_file.h"
#include "core/scene/shapes.h"
#include "tests/support/test.h"

namespace celsmith {

QString writeHeavyScene(int objects, int materials, unsigned segments) {
    const Mesh ball = sphereMesh(segments);
    const auto bytesOfAll = [](const auto& items) {
        return QByteArray(reinterpret_cast<const char*>(items.data()), qsizetype(items.size() * sizeof(items[0])));
    };
    const QByteArray points =
        bytesOfAll(ball.vertices | std::views::transform(&Vertex::position) | std::ranges::to<std::vector>());
    const QByteArray uvs =
        bytesOfAll(ball.vertices | std::views::transform(&Vertex::uv0) | std::ranges::to<std::vector>());
    GltfFile file;
    Json& json = file.json = {{"asset", {{"version", "2.0"}}}, {"scene", 0}};
    const auto accessor = [&](const QByteArray& bytes, const char* type, size_t count) {
        const size_t view = file.addView(bytes);
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", type == std::string("SCALAR") ? 5125 : 5126},
                                     {"count", count},
                                     {"type", type}});
        return json["accessors"].size() - 1;
    };
    for (int i = 0; i < materials; ++i) {
        const QColor color = QColor::fromHsv(i * 360 / materials, 150, 230);
        json["materials"].push_back(
            {{"name", "m" + std::to_string(i)},
             {"pbrMetallicRoughness",
              {{"baseColorFactor", {color.redF(), color.greenF(), color.blueF(), 1}}, {"metallicFactor", 0}}}});
    }
    const int side = int(std::ceil(std::cbrt(objects)));
    Json roots;
    for (int i = 0; i < objects; ++i) {
        const size_t position = accessor(points, "VEC3", ball.vertices.size());
        json["accessors"][position].update({{"min", {-1, -1, -1}}, {"max", {1, 1, 1}}});
        const Json attributes{{"POSITION", position},
                              {"NORMAL", accessor(points, "VEC3", ball.vertices.size())},
                              {"TEXCOORD_0", accessor(uvs, "VEC2", ball.vertices.size())}};
        const Json primitive{{"attributes", attributes},
                             {"indices", accessor(bytesOfAll(ball.indices), "SCALAR", ball.indices.size())},
                             {"material", i % materials}};
        json["meshes"].push_back({{"primitives", Json::array({primitive})}});
        json["nodes"].push_back({{"name", "ball" + std::to_string(i)},
                                 {"mesh", i},
                                 {"translation", {3 * (i % side), 3 * (i / side % side), 3 * (i / side / side)}}});
        roots.push_back(i);
    }
    json["scenes"].push_back({{"nodes", roots}});
    return writeScratch(QString("heavy-%1-%2-%3.glb").arg(objects).arg(materials).arg(segments), file.toGlb());
}

} // namespace celsmith
