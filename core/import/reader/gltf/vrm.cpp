#include "core/import/reader/gltf/vrm.h"

#include "core/import/reader/gltf/gltf_textures.h"

#include <glm/gtc/matrix_transform.hpp>

namespace celsmith {
namespace {

struct LicenceTerm {
    const char* key;
    const char* label;
    const char* unstated = ""; ///< What the specification takes silence to mean.
};

QStringList termsOf(const Json& meta, std::initializer_list<LicenceTerm> terms) {
    QStringList lines;
    for (const auto& [key, label, unstated] : terms) {
        QStringList values;
        for (const Json& value : member(meta, key)) {
            values << (value.is_string() ? value.get<QString>() : value == true ? "allowed" : "prohibited");
        }
        if (const QString text = values.isEmpty() ? unstated : values.join(", ").simplified().left(300);
            !text.isEmpty()) {
            lines << QString("%1: %2").arg(label, text);
        }
    }
    return lines;
}

class VrmReader {
public:
    VrmReader(const GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder)
        : m_file(file), m_nodes(nodes), m_builder(builder), m_scene(builder.scene) {}

    void readVersion0(const Json& vrm) {
        // It faces -Z; everything else here faces +Z.
        for (SceneObject& object : m_scene.objects) {
            object.local = object.parent < 0 ? glm::scale(glm::mat4(1), {-1, 1, -1}) * object.local : object.local;
        }
        for (const Json& bone : member(member(vrm, "humanoid"), "humanBones")) {
            addBone(valueOr(bone, "bone", QString()), bone);
        }
        for (const Json& group : member(member(vrm, "blendShapeMaster"), "blendShapeGroups")) {
            Drives drives;
            for (const Json& bind : member(group, "binds")) {
                for (const int object : m_nodes.withMeshes) {
                    if (m_file.entry("nodes", m_scene.objects[size_t(object)].gltfNode)["mesh"] ==
                        member(bind, "mesh")) {
                        addDrive(object, bind, 0.01f, drives);
                    }
                }
            }
            addExpression(valueOr(group, "name", valueOr(group, "presetName", QString())), drives,
                          !member(group, "materialValues").empty());
        }
        m_scene.licence = termsOf(member(vrm, "meta"), {{"author", "author"},
                                                        {"licenseName", "licence", "not stated"},
                                                        {"otherLicenseUrl", "licence text"},
                                                        {"allowedUserName", "who may use it"},
                                                        {"commercialUssageName", "commercial use"},
                                                        {"violentUssageName", "violent use"},
                                                        {"sexualUssageName", "sexual use"},
                                                        {"otherPermissionUrl", "further terms"}});
    }

    void readBones(const Json& vrm) {
        for (const auto& [name, bone] : member(member(vrm, "humanoid"), "humanBones").items()) {
            addBone(QString::fromStdString(name), bone);
        }
    }

    void readVersion1(const Json& vrm) {
        readBones(vrm);
        for (const char* kind : {"preset", "custom"}) {
            for (const auto& [name, expression] : member(member(vrm, "expressions"), kind).items()) {
                Drives drives;
                for (const Json& bind : member(expression, "morphTargetBinds")) {
                    addDrive(m_nodes.objectOf(bind.at("node")), bind, 1, drives);
                }
                addExpression(QString::fromStdString(name), drives,
                              !member(expression, "materialColorBinds").empty() ||
                                  !member(expression, "textureTransformBinds").empty());
            }
        }
        m_scene.licence = termsOf(member(vrm, "meta"), {{"authors", "author"},
                                                        {"copyrightInformation", "copyright"},
                                                        {"licenseUrl", "licence"},
                                                        {"modification", "modification", "prohibited"},
                                                        {"allowRedistribution", "redistribution", "prohibited"},
                                                        {"creditNotation", "credit", "required"},
                                                        {"avatarPermission", "who may use it", "onlyAuthor"},
                                                        {"commercialUsage", "commercial use", "personalNonProfit"},
                                                        {"otherLicenseUrl", "further terms"}});
    }

    QStringList changingMaterials; ///< The expressions that do.

private:
    using Drives = std::vector<std::pair<size_t, float>>;

    void addBone(const QString& name, const Json& bone) {
        if (const int object = m_nodes.objectOf(valueOr(bone, "node", -1)); object >= 0) {
            m_scene.humanoid[name] = object;
        }
    }

    void addDrive(int object, const Json& bind, float unit, Drives& drives) {
        if (const auto index = size_t(valueOr(bind, "index", -1)); index < m_builder.shapesOf(object).size()) {
            drives.emplace_back(m_builder.shapesOf(object)[index], valueOr(bind, "weight", 0.0f) * unit);
        }
    }

    void addExpression(const QString& name, const Drives& drives, bool changesMaterials) {
        m_builder.addExpression(name, drives);
        if (changesMaterials) {
            changingMaterials << name;
        }
    }

    const GltfFile& m_file;
    const GltfNodes& m_nodes;
    SceneBuilder& m_builder;
    Scene& m_scene;
};

} // namespace

void addVrm(const GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder) {
    VrmReader reader(file, nodes, builder);
    if (const Json& newer = extensionOf(file.json, "VRMC_vrm"); newer.is_object()) {
        reader.readVersion1(newer);
    } else if (file.uses("VRMC_vrm_animation")) {
        reader.readBones(extensionOf(file.json, "VRMC_vrm_animation"));
    } else if (file.uses("VRM")) {
        reader.readVersion0(extensionOf(file.json, "VRM"));
    }
    if (!reader.changingMaterials.isEmpty()) {
        builder.note("what these expressions do to materials is not shown: " + briefList(reader.changingMaterials));
    }
}

} // namespace celsmith
