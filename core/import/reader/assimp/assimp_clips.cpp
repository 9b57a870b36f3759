#include "core/import/reader/assimp/assimp_clips.h"

#include <span>

namespace celsmith {
namespace {

glm::vec3 valueOf(const aiVectorKey& key) {
    return toVector(key.mValue);
}
glm::quat valueOf(const aiQuatKey& key) {
    return glm::normalize(glm::quat(key.mValue.w, key.mValue.x, key.mValue.y, key.mValue.z));
}

template <typename T>
void addKey(Track<T>& track, double seconds, const T& value) {
    if (const auto time = float(std::max(seconds, 0.0)); canFollow(track, time)) {
        track.times.push_back(time);
        track.values.push_back(value);
    }
}

template <typename Key>
auto toTrack(std::span<Key> keys, double ticksPerSecond) {
    Track<decltype(valueOf(keys[0]))> track;
    for (const Key& key : keys) {
        addKey(track, key.mTime / ticksPerSecond, valueOf(key));
    }
    return track;
}

void addShapeTracks(const aiMeshMorphAnim& channel, const std::vector<size_t>& shapes, double ticksPerSecond,
                    Clip& clip) {
    std::map<size_t, Track<float>> tracks;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
            if (key.mValues[i] < shapes.size()) {
                addKey(tracks[shapes[key.mValues[i]]], key.mTime / ticksPerSecond, float(key.mWeights[i]));
            }
        }
    }
    clip.shapes.append_range(tracks);
}

} // namespace

void addAssimpClips(const AssimpFile& file, SceneBuilder& builder) {
    for (const aiAnimation* animation : std::span(file.source().mAnimations, file.source().mNumAnimations)) {
        constexpr double assimpDefaultRate = 25;
        const double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : assimpDefaultRate;
        Clip& clip = builder.addClip(QString::fromUtf8(animation->mName.C_Str()), animation->mDuration / rate);
        for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
            if (const auto object = file.objectNamed(channel->mNodeName.C_Str())) {
                clip.motions.push_back({*object,
                                        toTrack(std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate),
                                        toTrack(std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate),
                                        toTrack(std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate)});
            }
        }
        for (const aiMeshMorphAnim* channel :
             std::span(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
            if (const auto object = file.objectNamed(channel->mName.C_Str())) {
                addShapeTracks(*channel, builder.shapesOf(*object), rate, clip);
            }
        }
    }
}

} // namespace celsmith
