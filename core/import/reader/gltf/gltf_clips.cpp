#include "core/import/reader/gltf/gltf_clips.h"

#include "core/import/gltf_accessor.h"
#include "core/import/reader/gltf/gltf_textures.h"

#include <QRegularExpression>

namespace celsmith {
namespace {

struct KeySampler {
    KeySampler(GltfFile& file, const Json& sampler)
        : times(file, sampler.at("input")), values(file, sampler.at("output")) {
        const auto name = valueOr<std::string>(sampler, "interpolation", gltfInterpolations.front());
        const auto found = std::ranges::find(gltfInterpolations, name);
        require(found != gltfInterpolations.end(), "a clip has an unknown interpolation");
        interpolation = Interpolation(found - gltfInterpolations.begin());
    }

    /// A cubic key has a slope, a value and another slope.
    size_t valuesInKey() const { return interpolation == Interpolation::Cubic ? 3 : 1; }

    /// `valueAt` reads the output of that number.
    auto track(const auto& valueAt) const {
        Track<decltype(valueAt(0))> track{.interpolation = interpolation};
        for (size_t key = 0; key < times.size(); ++key) {
            if (const float time = std::max(times.number(key), 0.0f); canFollow(track, time)) {
                track.times.push_back(time);
                track.values.push_back(valueAt(key * valuesInKey() + valuesInKey() / 2));
                if (interpolation == Interpolation::Cubic) {
                    track.slopes.push_back({valueAt(3 * key), valueAt(3 * key + 2)});
                }
            }
        }
        return track;
    }

    GltfAccessor times;
    GltfAccessor values;
    Interpolation interpolation = Interpolation::Linear;
};

struct ChannelTarget {
    Json node;
    QString path;
    std::optional<size_t> onlyShape;
};

/// A pointer to anything but a node's place or shapes stays in `path`, with no node.
ChannelTarget targetOf(const Json& target) {
    static const QRegularExpression toNode(
        R"(^/nodes/(\d{1,9})/(translation|rotation|scale|weights)(?:(?<=weights)/(\d{1,9}))?$)");
    const auto pointer = valueOr(extensionOf(target, "KHR_animation_pointer"), "pointer", QString());
    if (pointer.isEmpty()) {
        return {member(target, "node"), valueOr(target, "path", QString())};
    }
    const auto match = toNode.match(pointer);
    return !match.hasMatch()
               ? ChannelTarget{{}, pointer}
               : ChannelTarget{match.captured(1).toUInt(), match.captured(2),
                               match.hasCaptured(3) ? std::optional<size_t>(match.captured(3).toUInt()) : std::nullopt};
}

void addShapeTracks(const KeySampler& sampler, const std::vector<size_t>& shapes, std::optional<size_t> only,
                    Clip& clip) {
    const size_t count = sampler.values.size() / std::max<size_t>(sampler.times.size() * sampler.valuesInKey(), 1);
    for (size_t i = 0; i < count && only.value_or(i) < shapes.size(); ++i) {
        clip.shapes.emplace_back(shapes[only.value_or(i)], sampler.track([&](size_t output) {
            return sampler.values.number(output * count + i);
        }));
    }
}

void addMotionTrack(const KeySampler& sampler, const QString& path, Clip::Motion& motion) {
    const auto vector = [&](size_t output) { return glm::vec3(sampler.values.vector(output)); };
    if (path == "translation") {
        motion.translation = sampler.track(vector);
    } else if (path == "scale") {
        motion.scale = sampler.track(vector);
    } else if (path == "rotation") {
        motion.rotation = sampler.track([&](size_t output) {
            const glm::vec4 stored = sampler.values.vector(output);
            return glm::quat(stored.w, stored.x, stored.y, stored.z);
        });
        for (glm::quat& rotation : motion.rotation.values) {
            rotation = glm::normalize(rotation);
        }
    }
}

} // namespace

void addGltfClips(GltfFile& file, const GltfNodes& nodes, SceneBuilder& builder) {
    QStringList notShown;
    for (const Json& animation : member(file.json, "animations")) {
        Clip& clip = builder.addClip(valueOr(animation, "name", QString()), 0);
        std::map<int, Clip::Motion> motions;
        for (const Json& channel : member(animation, "channels")) {
            const KeySampler sampler(file, animation.at("samplers").at(channel.at("sampler").get<size_t>()));
            for (size_t key = 0; key < sampler.times.size(); ++key) {
                clip.duration = std::min(std::max(clip.duration, sampler.times.number(key)), longestClip);
            }
            const auto [node, path, onlyShape] = targetOf(channel.at("target"));
            const int object = node.is_null() ? -1 : nodes.objectOf(node);
            if (path.startsWith('/')) {
                notShown << path;
            } else if (object >= 0 && path == "weights") {
                addShapeTracks(sampler, builder.shapesOf(object), onlyShape, clip);
            } else if (object >= 0) {
                addMotionTrack(sampler, path, motions.try_emplace(object, object).first->second);
            }
        }
        clip.motions.append_range(motions | std::views::values);
    }
    notShown.removeDuplicates();
    if (!notShown.isEmpty()) {
        builder.note("what KHR_animation_pointer animates is not shown: " + briefList(notShown));
    }
}

} // namespace celsmith
