#pragma once

#include "core/export/common/export.h"
#include "core/export/unreal/custom_code.h"

namespace celsmith::unreal {

/// The materials, instances and textures of look.json, each once, with the files that they name.
class Materials {
public:
    /// A material instance before it has a name.
    struct Instance {
        QString family; ///< What its parent would be called.
        Json parent;
        Json values = Json::object();
        Json textures = Json::object();
    };

    Materials(Export& made, bool isLossless) : m_made(made), m_isLossless(isLossless) {}

    /// `parent` has the material's settings, and `codes` its Custom expressions, by their role.
    Instance describe(const QString& family, Json parent, const QMap<QString, CustomCode>& codes,
                      const CompiledScene& compiled);
    /// Gives its name, which is another's if they are the same.
    QString add(const QString& name, const Instance& instance);
    const Json& json() const { return m_json; }

private:
    Json describeInputs(const CustomInputs& inputs, const CompiledScene& compiled, Instance& instance);
    QString addTexture(const Sampler& sampler);

    Export& m_made;
    bool m_isLossless;
    Json m_json{{"materials", Json::object()}, {"instances", Json::object()}, {"textures", Json::object()}};
    QMap<QString, QString> m_codeFiles;
    std::map<std::string, QString> m_parents;
    std::map<std::string, QString> m_instances;
    std::map<std::tuple<std::shared_ptr<const Image>, bool, bool, bool>, QString> m_textures;
    UniqueNames m_codeNames;
    UniqueNames m_parentNames;
    UniqueNames m_instanceNames;
    UniqueNames m_textureNames;
};

} // namespace celsmith::unreal
