#include "core/import/reader/assimp/assimp_reader.h"

#include "core/import/reader/assimp/assimp_clips.h"
#include "core/import/reader/assimp/assimp_materials.h"
#include "core/import/reader/assimp/assimp_meshes.h"

#include <QFileInfo>

#include <assimp/Importer.hpp>

#include <span>

namespace celsmith {
namespace {

glm::mat4 aimedAlong(const aiVector3D& position, const aiVector3D& direction) {
    return aimedTransform(toVector(position), direction.Length() > 0 ? toVector(direction) : glm::vec3(0, 0, -1));
}

void addLightsAndCameras(const AssimpFile& file, SceneBuilder& builder) {
    const aiScene& source = file.source();
    for (const aiLight* light : std::span(source.mLights, source.mNumLights)) {
        if (const auto object = file.objectNamed(light->mName.C_Str());
            object && light->mType != aiLightSource_AMBIENT) {
            const aiColor3D color = light->mColorDiffuse;
            const char* type = light->mType == aiLightSource_DIRECTIONAL ? "sun"
                               : light->mType == aiLightSource_SPOT      ? "spot"
                                                                         : "point";
            builder.scene.lights.push_back({*object,
                                            aimedAlong(light->mPosition, light->mDirection),
                                            {color.r, color.g, color.b},
                                            type,
                                            glm::degrees(light->mAngleOuterCone)});
        }
    }
    for (const aiCamera* camera : std::span(source.mCameras, source.mNumCameras)) {
        if (const auto object = file.objectNamed(camera->mName.C_Str())) {
            const double aspect = camera->mAspect > 0 ? camera->mAspect : 1;
            builder.addCamera(*object, aimedAlong({}, camera->mLookAt),
                              glm::degrees(2 * std::atan(std::tan(camera->mHorizontalFOV / 2) / aspect)),
                              2 * camera->mOrthographicWidth / aspect);
        }
    }
}

} // namespace

void readThroughAssimp(const QString& path, SceneBuilder& builder) {
    static const QMap<QString, SourceFormat> bySuffix{{"obj", SourceFormat::Obj},
                                                      {"stl", SourceFormat::Stl},
                                                      {"ply", SourceFormat::Ply},
                                                      {"blend", SourceFormat::Blend}};
    const AssimpFile file(path, bySuffix.value(QFileInfo(path).suffix().toLower(), SourceFormat::Other), builder);
    addAssimpMaterials(file, builder);
    addAssimpMeshes(file, builder);
    addAssimpClips(file, builder);
    addLightsAndCameras(file, builder);
    builder.finish();
}

QStringList assimpPatterns() {
    std::string patterns;
    Assimp::Importer().GetExtensionList(patterns);
    return QString::fromStdString(patterns).split(';');
}

} // namespace celsmith
