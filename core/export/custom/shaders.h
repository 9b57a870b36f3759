#pragma once

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/compile/mesh_passes.h"

namespace celsmith::custom {

class Language;

/// The shaders of one export in both languages, each distinct one once. Each function gives the names of a `vertex` and
/// a `pixel` shader.
class Shaders {
public:
    /// `lightSlots` is the length of the array of lights, unless the engine gives another.
    explicit Shaders(size_t lightSlots);

    /// It writes `buffers`, in that order.
    Json addMeshPass(const QString& family, const MaterialPlan& plan, MeshPass::Kind kind, const QStringList& buffers);
    Json addShadowCaster(const QString& family, const MaterialPlan& plan);
    Json addScreenPass(const ScreenPassPlan& pass);
    /// Lays the buffer called `picture` over the background.
    Json addDisplay(const ScenePlan& plan, const QString& picture);

    const QMap<QString, QByteArray>& files() const { return m_files; }

private:
    struct MeshProgram;

    Json addMesh(const QString& name, const MeshProgram& program);
    Json addOverScreen(const QString& name, const std::function<QString(const Language&)>& printPixel);
    QString add(const QString& name, const QString& stage, const std::function<QString(const Language&)>& print);

    size_t m_lightSlots;
    QMap<QString, QByteArray> m_files;
    QHash<QString, QString> m_namesBySource;
    QMap<QString, UniqueNames> m_namesOfStage;
};

} // namespace celsmith::custom
