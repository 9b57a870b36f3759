#pragma once

#include "core/import/pipe_stream.h"
#include "core/scene/scene.h"

#include <map>

namespace celsmith {

/// What `celsmith-reader` sends: any number of fractions done, then a cause, or a scene, or word that the scene is in
/// the cache.
enum class ReaderMessage : char { Progress, Failure, Scene, Kept };

// Each names every field in a structured binding, so that a field which is added but not sent fails to compile.

void transfer(auto& stream, ImportOptions& options) {
    auto& [relinks, scene, materialVariant, isMotion] = options;
    stream(relinks, scene, materialVariant, isMotion);
}

void transfer(auto& stream, Image& image) {
    auto& [name, pixels] = image;
    stream(name, pixels);
}

void transfer(auto& stream, Mesh& mesh) {
    auto& [vertices, indices, material, bounds, isSkinned, hasOpenSheets] = mesh;
    stream(vertices, indices, material, bounds, isSkinned, hasOpenSheets);
}

void transfer(auto& stream, MmdMaterial& material) {
    auto& [sphere, specular, shininess, toonRamp, edgeSize, edgeColor, castsShadow, takesShadows] = material;
    stream(sphere, specular, shininess, toonRamp, edgeSize, edgeColor, castsShadow, takesShadows);
}

void transfer(auto& stream, SceneObject& object) {
    auto& [name, parent, local, isHidden, gltfNode, model] = object;
    stream(name, parent, local, isHidden, gltfNode);
}

void transfer(auto& stream, BlendShape& shape) {
    auto& [name, object, weight, numberedName, drives] = shape;
    stream(name, object, weight, numberedName, drives);
}

template <typename T>
void transfer(auto& stream, Track<T>& track) {
    auto& [times, values, interpolation, slopes] = track;
    stream(times, values, interpolation, slopes);
}

void transfer(auto& stream, Clip::Motion& motion) {
    auto& [object, translation, rotation, scale] = motion;
    stream(object, translation, rotation, scale);
}

void transfer(auto& stream, Clip& clip) {
    auto& [name, duration, motions, shapes] = clip;
    stream(name, duration, motions, shapes);
}

void transfer(auto& stream, ModelLight& light) {
    auto& [object, local, color, type, coneDegrees] = light;
    stream(object, local, color, type, coneDegrees);
}

/// Passes a scene, with each mesh and image once however often it is used.
template <typename Stream>
class SceneTransfer {
public:
    explicit SceneTransfer(Stream& stream) : m_stream(stream) {}

    void pass(Scene& scene) {
        // The head is found, and the model adjusted and joined to others, on the other side.
        auto& [path, options, objects, materials, instances, bounds, joints, blendShapes, morphDeltas, clips,
               addedClips, lights, cameras, humanoid, sceneNames, materialVariants, licence, sidecarFiles, textureFiles,
               missingTextures, unreadableTextures, notes, head, findsRolesByColor, adjustment, models, memory] = scene;
        m_stream(path, options, objects, bounds, joints, blendShapes, clips, lights, cameras, humanoid, sceneNames,
                 materialVariants, licence, sidecarFiles, textureFiles, missingTextures, unreadableTextures, notes);
        passShared(morphDeltas);
        passEach(materials);
        passEach(instances);
    }

private:
    void passEach(auto& items) {
        size_t count = items.size();
        m_stream(count);
        items.resize(count);
        for (auto& item : items) {
            pass(item);
        }
    }

    void pass(Instance& instance) {
        auto& [mesh, transform, object, bounds, roles, first] = instance;
        m_stream(transform, object, bounds, roles);
        passShared(mesh);
    }

    void pass(TextureSlot& slot) {
        auto& [image, uvSet, uvTransform, wrapU, wrapV, nearest, channel] = slot;
        m_stream(uvSet, uvTransform, wrapU, wrapV, nearest, channel);
        passShared(image);
    }

    void pass(ModelMaterial& material) {
        auto& [name, englishName, baseColor, emission, metallic, roughness, normalScale, occlusionStrength, baseMap,
               normalMap, emissionMap, occlusionMap, metallicMap, roughnessMap, alphaMode, alphaCutoff, twoSided,
               usesVertexColor, isUnlit, isShell, isGlass, mtoon, mmd, extraMaps] = material;
        QStringList extraNames = extraMaps.keys();
        m_stream(name, englishName, baseColor, emission, metallic, roughness, normalScale, occlusionStrength, alphaMode,
                 alphaCutoff, twoSided, usesVertexColor, isUnlit, isShell, isGlass, mtoon, mmd, extraNames);
        for (TextureSlot* slot : {&baseMap, &normalMap, &emissionMap, &occlusionMap, &metallicMap, &roughnessMap}) {
            pass(*slot);
        }
        for (const QString& extra : std::as_const(extraNames)) {
            pass(extraMaps[extra]);
        }
    }

    /// Goes by its address in the sender, and brings its contents the first time.
    template <typename T>
    void passShared(std::shared_ptr<const T>& shared) {
        const void* address = shared.get();
        m_stream(address);
        const auto [entry, isNew] = m_passed.try_emplace(address, shared);
        if (address && isNew) {
            if constexpr (!Stream::sends) {
                entry->second = std::make_shared<T>();
            }
            m_stream(*const_cast<T*>(static_cast<const T*>(entry->second.get())));
        }
        shared = std::static_pointer_cast<const T>(entry->second);
    }

    Stream& m_stream;
    std::map<const void*, std::shared_ptr<const void>> m_passed;
};

} // namespace celsmith
