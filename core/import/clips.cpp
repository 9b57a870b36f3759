#include "core/import/clips.h"

#include "core/text.h"

#include <span>

namespace celsmith {
namespace {

glm::vec3 valueOf(const aiVectorKey& key) {
    return toVector(key.mValue);
}
glm::quat valueOf(const aiQuatKey& key) {
    return glm::normalize(glm::quat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z));
}

template <typename Key>
auto toTrack(std::span<Key> keys, double ticksPerSecond) {
    Track<decltype(valueOf(keys[0]))> track;
    // Assimp gives a cubic key as three: a tangent, the value and another tangent. Only the value is kept.
    const bool inThrees = keys.size() >= 3 && keys[0].mInterpolation == aiAnimInterpolation_Cubic_Spline &&
                          keys[0].mTime == keys[2].mTime;
    for (size_t i = inThrees ? 1 : 0; i < keys.size(); i += inThrees ? 3 : 1) {
        const auto time = float(keys[i].mTime / ticksPerSecond);
        if (!track.times.empty() && !(time > track.times.back())) {
            continue;
        }
        if (!track.times.empty() && keys[i].mInterpolation == aiAnimInterpolation_Step) {
            track.times.push_back(glm::mix(track.times.back(), time, 0.999f));
            track.values.push_back(track.values.back());
        }
        track.times.push_back(time);
        track.values.push_back(valueOf(keys[i]));
    }
    return track;
}

void addShapeTracks(const aiMeshMorphAnim& channel, int object, double ticksPerSecond, const Scene& scene, Clip& clip) {
    const auto first =
        size_t(std::ranges::find(scene.blendShapes, object, &BlendShape::object) - scene.blendShapes.begin());
    std::map<size_t, Track<float>> tracks;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
            if (const size_t shape = first + key.mValues[i];
                shape < scene.blendShapes.size() && scene.blendShapes[shape].object == object) {
                tracks[shape].times.push_back(float(key.mTime / ticksPerSecond));
                tracks[shape].values.push_back(float(key.mWeights[i]));
            }
        }
    }
    clip.shapes.append_range(tracks);
}

} // namespace

void importClips(const aiScene& source, const ObjectsByName& objects, Scene& scene) {
    UniqueNames names("#");
    for (const aiAnimation* animation : std::span(source.mAnimations, source.mNumAnimations)) {
        constexpr double assimpDefaultRate = 25;
        const double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : assimpDefaultRate;
        const QString name = QString::fromUtf8(animation->mName.C_Str());
        Clip clip{names.take(name.isEmpty() ? "Clip" : name), float(std::clamp(animation->mDuration / rate, 0.0, 1e6))};
        for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
            if (const auto object = objects.find(channel->mNodeName.C_Str()); object != objects.end()) {
                clip.motions.push_back({object->second,
                                        toTrack(std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate),
                                        toTrack(std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate),
                                        toTrack(std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate)});
            }
        }
        for (const aiMeshMorphAnim* channel :
             std::span(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
            // FBX channels are named `object*mesh`.
            const std::string target = channel->mName.C_Str();
            if (const auto object =
                    objects.find(objects.contains(target) ? target : target.substr(0, target.rfind('*')));
                object != objects.end()) {
                addShapeTracks(*channel, object->second, rate, scene, clip);
            }
        }
        scene.clips.push_back(std::move(clip));
    }
}

} // namespace celsmith
