#include "core/export/glb_writer.h"

#include "core/json.h"
#include "core/text.h"

#include <QDataStream>

#include <glm/gtc/type_ptr.hpp>

#include <map>
#include <span>

namespace celsmith {
namespace {

/// glTF nodes cannot hold shear, which a rotated child of an unevenly scaled parent has in world space.
bool isSheared(const glm::mat4& transform) {
    const glm::mat3 axes(glm::normalize(glm::vec3(transform[0])), glm::normalize(glm::vec3(transform[1])),
                         glm::normalize(glm::vec3(transform[2])));
    return std::abs(glm::determinant(axes)) < 1 - 1e-6f;
}

class GlbBuilder {
public:
    int addMesh(const QString& name, const Stage& stage, const std::vector<size_t>& draws) {
        Json primitives = Json::array();
        for (const size_t index : draws) {
            const Draw& draw = stage.draws[index];
            primitives.push_back(geometry(*draw.instance.mesh));
            primitives.back()["material"] = draw.material;
        }
        const auto [entry, isNew] = m_meshes.try_emplace(primitives.dump(), int(m_meshes.size()));
        if (isNew) {
            json["meshes"].push_back({{"name", name}, {"primitives", primitives}});
        }
        return entry->second;
    }

    QByteArray finish() {
        if (!m_binary.isEmpty()) {
            json["buffers"].push_back({{"byteLength", m_binary.size()}});
        }
        QByteArray text = QByteArray::fromStdString(json.dump());
        text.append((4 - text.size() % 4) % 4, ' ');
        QByteArray glb;
        QDataStream stream(&glb, QIODevice::WriteOnly);
        stream.setByteOrder(QDataStream::LittleEndian);
        const auto chunk = [&](const char* type, const QByteArray& bytes) {
            stream << quint32(bytes.size());
            stream.writeRawData(type, 4);
            stream.writeRawData(bytes.constData(), bytes.size());
        };
        stream.writeRawData("glTF", 4);
        stream << quint32(2) << quint32(28 + text.size() + m_binary.size());
        chunk("JSON", text);
        chunk("BIN", m_binary);
        return glb;
    }

    Json json{{"asset", {{"version", "2.0"}, {"generator", "Celsmith"}}}, {"scene", 0}};

private:
    template <typename Item>
    size_t accessor(const std::vector<Item>& items) {
        constexpr bool isIndex = std::is_integral_v<Item>;
        const auto bytes = qsizetype(items.size() * sizeof(Item));
        json["bufferViews"].push_back({{"buffer", 0},
                                       {"byteOffset", m_binary.size()},
                                       {"byteLength", bytes},
                                       {"target", isIndex ? 34963 : 34962}});
        m_binary.append(reinterpret_cast<const char*>(items.data()), bytes);
        json["accessors"].push_back(
            {{"bufferView", json["bufferViews"].size() - 1},
             {"componentType", isIndex ? 5125 : 5126},
             {"count", items.size()},
             {"type", isIndex ? "SCALAR" : "VEC" + std::to_string(sizeof(Item) / sizeof(float))}});
        return json["accessors"].size() - 1;
    }

    Json geometry(const Mesh& mesh) {
        Json& primitive = m_geometry[&mesh];
        if (!primitive.is_null()) {
            return primitive;
        }
        const auto attribute = [&](const std::string& name, auto field) {
            primitive["attributes"][name] =
                accessor(mesh.vertices | std::views::transform(field) | std::ranges::to<std::vector>());
        };
        attribute("POSITION", &Vertex::position);
        json["accessors"].back()["min"] = {mesh.bounds.low.x, mesh.bounds.low.y, mesh.bounds.low.z};
        json["accessors"].back()["max"] = {mesh.bounds.high.x, mesh.bounds.high.y, mesh.bounds.high.z};
        attribute("NORMAL", &Vertex::normal);
        attribute("TANGENT", &Vertex::tangent);
        attribute("COLOR_0", [](const Vertex& vertex) { return glm::clamp(vertex.color, 0.0f, 1.0f); });
        attribute("TEXCOORD_0", &Vertex::uv0);
        attribute("TEXCOORD_1", &Vertex::uv1);
        for (size_t i = 0; i < 3; ++i) {
            attribute("TEXCOORD_" + std::to_string(2 + i), [i](const Vertex& vertex) { return vertex.hullNormals[i]; });
        }
        primitive["indices"] = accessor(mesh.indices);
        return primitive;
    }

    QByteArray m_binary;
    std::map<const Mesh*, Json> m_geometry;
    std::map<std::string, int> m_meshes;
};

/// Shear is a scale along some axes followed by a rotation: S = V·diag·Vᵀ. Jacobi rotations find V.
std::array<glm::mat4, 2> withoutShear(const glm::mat4& transform) {
    glm::dmat3 stretched(transform);
    glm::dmat3 rotation(1);
    for (int sweep = 0; sweep < 24; ++sweep) {
        const int a = sweep % 3;
        const int b = (a + 1) % 3;
        const double angle =
            0.5 * std::atan2(2 * glm::dot(stretched[a], stretched[b]),
                             glm::dot(stretched[a], stretched[a]) - glm::dot(stretched[b], stretched[b]));
        glm::dmat3 turn(1);
        turn[a][a] = turn[b][b] = std::cos(angle);
        turn[a][b] = std::sin(angle);
        turn[b][a] = -std::sin(angle);
        stretched *= turn;
        rotation *= turn;
    }
    glm::mat4 outer{glm::mat3(stretched)};
    outer[3] = transform[3];
    return {outer, glm::mat4(glm::mat3(glm::transpose(rotation)))};
}

Json node(const QString& name, const glm::mat4& transform) {
    Json json{{"name", name}};
    if (transform != glm::mat4(1)) {
        json["matrix"] = std::vector(glm::value_ptr(transform), glm::value_ptr(transform) + 16);
    }
    return json;
}

} // namespace

WrittenModel writeGlb(const Stage& stage, const QStringList& materialNames) {
    GlbBuilder builder;
    for (const QString& name : materialNames) {
        builder.json["materials"].push_back({{"name", name}});
    }
    std::map<int, std::vector<size_t>> drawsByObject;
    for (size_t i = 0; i < stage.draws.size(); ++i) {
        drawsByObject[stage.draws[i].instance.object].push_back(i);
    }

    WrittenModel model{.surfaces = std::vector<WrittenModel::Surface>(stage.draws.size())};
    UniqueNames names;
    names.take("model");
    Json nodes = Json::array({{{"name", "Objects"}}});
    names.take("Objects");
    for (const auto& [object, draws] : drawsByObject) {
        const QString name =
            names.take(object < 0 ? "Ground" : plainName(stage.scene->objects[size_t(object)].name, "Object"));
        glm::mat4 transform = stage.draws[draws.front()].instance.transform;
        QString path = "Objects/" + name;
        nodes[0]["children"].push_back(nodes.size());
        if (isSheared(transform)) {
            const auto [outer, inner] = withoutShear(transform);
            const QString holder = names.take(name + "_scale");
            nodes.push_back(node(holder, outer));
            nodes.back()["children"] = {nodes.size()};
            transform = inner;
            path = "Objects/" + holder + '/' + name;
        }
        nodes.push_back(node(name, transform));
        nodes.back()["mesh"] = builder.addMesh(name, stage, draws);
        for (size_t i = 0; i < draws.size(); ++i) {
            model.surfaces[draws[i]] = {path, int(i)};
        }
    }
    builder.json["nodes"] = nodes;
    builder.json["scenes"].push_back({{"nodes", {0}}});
    model.glb = builder.finish();
    return model;
}

} // namespace celsmith
