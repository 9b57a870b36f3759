#include "tests/support/gltf_maker.h"

#include "core/base/files.h"
#include "core/import/import.h"
#include "tests/support/test.h"

namespace celsmith {

GltfMaker::GltfMaker() {
    json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{}]})");
    // Members lie in a vector, and callers hold one list while adding to another.
    json.get_ref<Json::object_t&>().reserve(32);
}

size_t GltfMaker::addAccessor(std::span<const std::byte> bytes, GltfComponent type, size_t width, size_t count,
                              bool normalised) {
    const size_t view = file.addView({reinterpret_cast<const char*>(bytes.data()), qsizetype(bytes.size())});
    json["accessors"].push_back({{"bufferView", view},
                                 {"componentType", int(type)},
                                 {"count", count},
                                 {"normalized", normalised},
                                 {"type", width == 1    ? "SCALAR"
                                          : width == 16 ? "MAT4"
                                                        : "VEC" + std::to_string(width)}});
    return json["accessors"].size() - 1;
}

size_t GltfMaker::addCard(const Json& changes) {
    Json primitive{
        {"attributes",
         {{"POSITION", add(std::vector<glm::vec3>{{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}})},
          {"NORMAL", add(std::vector(4, glm::vec3(0, 0, 1)))},
          {"TEXCOORD_0", add(std::vector<glm::vec2>{{0, 1}, {1, 1}, {1, 0}, {0, 0}})}}},
        {"indices", add(std::vector<std::uint16_t>{0, 1, 2, 0, 2, 3})}};
    primitive.merge_patch(changes);
    json["meshes"].push_back({{"primitives", Json::array({primitive})}});
    return json["meshes"].size() - 1;
}

size_t GltfMaker::addPaint(const QString& name, glm::vec3 color) {
    Json material = extension("KHR_materials_unlit", Json::object());
    material.update({{"name", name}, {"pbrMetallicRoughness", {{"baseColorFactor", {color.r, color.g, color.b, 1}}}}});
    json["materials"].push_back(material);
    return json["materials"].size() - 1;
}

size_t GltfMaker::addCardWithVariant() {
    json.update(extension("KHR_materials_variants", Json::parse(R"({"variants": [{"name": "night"}]})")));
    const Json mapping{{"material", addPaint("blue", {0, 0, 1})}, {"variants", {0}}};
    Json primitive = extension("KHR_materials_variants", {{"mappings", Json::array({mapping})}});
    primitive["material"] = addPaint("red", {1, 0, 0});
    return addCard(primitive);
}

size_t GltfMaker::addTexture(const std::vector<QColor>& row) {
    QImage image(int(row.size()), 1, QImage::Format_RGBA8888);
    for (int x = 0; x < image.width(); ++x) {
        image.setPixelColor(x, 0, row[size_t(x)]);
    }
    image.setText("Author", "a private note");
    const size_t view = file.addView(encodePng(image));
    json["images"].push_back({{"bufferView", view}, {"mimeType", "image/png"}});
    json["samplers"] = Json::parse(R"([{"magFilter": 9728}])");
    json["textures"].push_back({{"source", json["images"].size() - 1}, {"sampler", 0}});
    return json["textures"].size() - 1;
}

size_t GltfMaker::addNode(const Json& node, bool isRoot) {
    const size_t index = json["nodes"].size();
    json["nodes"].push_back(node);
    if (isRoot) {
        json["scenes"][0]["nodes"].push_back(index);
    }
    return index;
}

Json GltfMaker::extension(const char* name, const Json& contents) {
    if (!file.uses(name)) {
        json["extensionsUsed"].push_back(name);
    }
    return {{"extensions", {{name, contents}}}};
}

QString GltfMaker::written(const QString& name) {
    return writeScratch(name, file.toGlb());
}

std::shared_ptr<const Scene> GltfMaker::opened(const ImportOptions& options, const QString& name) {
    return must(importModel(written(name), {}, options));
}

} // namespace celsmith
