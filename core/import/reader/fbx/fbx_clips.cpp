#include "core/import/reader/fbx/fbx_clips.h"

#include "core/import/reader/fbx/fbx_curve.h"
#include "core/import/reader/fbx/fbx_transform.h"

namespace celsmith {
namespace {

/// What one layer does to one property.
struct LayerCurves {
    const FbxObject* layer;
    const FbxObject* defaults;
    std::map<QByteArray, FbxCurve> curves; ///< By the part that each moves, such as `d|X`.
};

/// One property of one object, through all the layers of a stack.
struct AnimatedProperty {
    double at(double time, const QByteArray& part, double rest, bool multiplies = false) const {
        double value = rest;
        for (const auto& [layer, defaults, curves] : layers) {
            const bool isBase = layer == baseLayer;
            enum BlendMode { Additive, Override };
            const int mode = int(layer->number("BlendMode", Additive));
            const bool adds = !isBase && mode == Additive;
            const auto curve = curves.find(part);
            const double own =
                curve != curves.end() ? curve->second.at(time) : defaults->number(part, adds ? multiplies : value);
            const double weight = isBase || mode == Override ? 1 : layer->number("Weight", 100) / 100;
            value = !adds        ? glm::mix(value, own, weight)
                    : multiplies ? value * glm::mix(1.0, own, weight)
                                 : value + own * weight;
        }
        return value;
    }

    glm::dvec3 at(double time, glm::dvec3 rest, bool multiplies = false) const {
        static const std::array<QByteArray, 3> parts{"d|X", "d|Y", "d|Z"};
        return {at(time, parts[0], rest.x, multiplies), at(time, parts[1], rest.y, multiplies),
                at(time, parts[2], rest.z, multiplies)};
    }

    auto allCurves() const {
        return layers | std::views::transform(&LayerCurves::curves) | std::views::join | std::views::values;
    }

    const FbxObject* baseLayer = nullptr;
    std::vector<LayerCurves> layers;
};

using AnimatedObject = std::map<QByteArrayView, AnimatedProperty>;

template <typename T>
void dropKeysIfStill(Track<T>& track) {
    if (std::ranges::all_of(track.values, [&](const T& value) { return value == track.values.front(); })) {
        track.times.resize(1);
        track.values.resize(1);
    }
}

class StackReader {
public:
    StackReader(const FbxObject& stack, const FbxDocument& document) : m_document(document) {
        const std::vector<const FbxObject*> layers = stack.childrenOf("AnimationLayer");
        for (const FbxObject* layer : layers) {
            for (const FbxObject* node : layer->number("Mute", 0) == 0 ? layer->childrenOf("AnimationCurveNode")
                                                                       : std::vector<const FbxObject*>()) {
                addCurves(*node, *layer, *layers.front());
            }
        }
        const glm::dvec2 stated =
            glm::dvec2(stack.number("LocalStart", 0), stack.number("LocalStop", 0)) / document.ticksASecond;
        if (stated != glm::dvec2(0) || m_start > m_end) {
            m_start = stated.x;
            m_end = std::max(stated.x, stated.y);
        }
    }

    double duration() const { return m_end - m_start; }

    Clip::Motion motionOf(const FbxObject& model, int object) {
        const FbxTransform transform(model, m_document.metresInUnit);
        const auto& [moved, turned, scaled] = FbxChannels::names;
        AnimatedObject& properties = animated[&model];
        Clip::Motion motion{object};
        for (const float time : sampleTimes(properties, {moved, turned, scaled})) {
            const double moment = m_start + time;
            const Placement placed = transform.placement({properties[moved].at(moment, transform.rest.translation),
                                                          properties[turned].at(moment, transform.rest.rotation),
                                                          properties[scaled].at(moment, transform.rest.scaling, true)});
            motion.translation.times.push_back(time);
            motion.translation.values.push_back(placed.translation);
            motion.rotation.values.push_back(placed.rotation);
            motion.scale.values.push_back(placed.scale);
        }
        motion.rotation.times = motion.scale.times = motion.translation.times;
        dropKeysIfStill(motion.translation);
        dropKeysIfStill(motion.rotation);
        dropKeysIfStill(motion.scale);
        return motion;
    }

    Track<float> weightsOf(const FbxObject& channel, float rest) {
        AnimatedObject& properties = animated[&channel];
        Track<float> track;
        for (const float time : sampleTimes(properties, {"DeformPercent"})) {
            track.times.push_back(time);
            track.values.push_back(
                float(properties["DeformPercent"].at(m_start + time, "d|DeformPercent", rest * 100.0) / 100));
        }
        return track;
    }

    std::map<const FbxObject*, AnimatedObject> animated;

private:
    void addCurves(const FbxObject& node, const FbxObject& layer, const FbxObject& baseLayer) {
        LayerCurves own{&layer, &node};
        for (const auto& [child, part] : node.children) {
            if (FbxCurve curve(*child, m_document); !curve.isEmpty()) {
                m_start = std::min(m_start, curve.start());
                m_end = std::max(m_end, curve.end());
                own.curves.try_emplace(part.toByteArray(), std::move(curve));
            }
        }
        for (const auto& [target, name] : node.parents) {
            if (!name.isEmpty() && !own.curves.empty()) {
                AnimatedProperty& property = animated[target][name];
                property.baseLayer = &baseLayer;
                property.layers.push_back(own);
            }
        }
    }

    std::set<float> sampleTimes(AnimatedObject& properties, std::initializer_list<QByteArrayView> names) const {
        std::set<float> times{0, float(duration())};
        for (const QByteArrayView name : names) {
            for (const FbxCurve& curve : properties[name].allCurves()) {
                curve.addSampleTimes(m_start, duration(), name == "Lcl Rotation", times);
            }
        }
        std::erase_if(times, [&](float time) { return time < 0 || time > float(duration()); });
        return times;
    }

    const FbxDocument& m_document;
    double m_start = std::numeric_limits<double>::max();
    double m_end = std::numeric_limits<double>::lowest();
};

void noteWhatIsNotShown(const StackReader& reader, SceneBuilder& builder) {
    std::set<QString> names;
    for (const auto& [object, properties] : reader.animated) {
        for (const auto& [name, property] : properties) {
            const bool isShown = std::ranges::contains(FbxChannels::names, name) || name == "DeformPercent";
            // Programs keep their own settings as properties, which change nothing that is drawn.
            const bool isDrawn = object->record->name != "Model" || name == "Visibility" || name.endsWith("Pivot") ||
                                 name.endsWith("Rotation");
            if (!isShown && isDrawn && object->record->name != "Geometry" &&
                std::ranges::any_of(property.allCurves(), &FbxCurve::changes)) {
                names.insert(QString::fromUtf8(name));
            }
            if (isShown && std::ranges::any_of(property.allCurves(), &FbxCurve::isApproximate)) {
                builder.note("the tension and velocity of its keys are not followed; bake the clip when exporting it");
            }
            if (isShown && property.layers.size() > 1) {
                builder.note("its animation layers are blended only roughly; bake the clip when exporting it");
            }
        }
    }
    if (!names.empty()) {
        builder.note("the animation of these properties is not shown: " + briefList({names.begin(), names.end()}));
    }
}

} // namespace

void addFbxClips(const FbxDocument& document, const FbxTargets& targets, SceneBuilder& builder) {
    for (const FbxObject* stack : document.objectsOf("AnimationStack")) {
        StackReader reader(*stack, document);
        noteWhatIsNotShown(reader, builder);
        Clip read;
        for (const auto& [model, object] : targets.objects) {
            if (const auto found = reader.animated.find(model);
                found != reader.animated.end() && std::ranges::any_of(FbxChannels::names, [&](QByteArrayView name) {
                    return found->second.contains(name);
                })) {
                read.motions.push_back(reader.motionOf(*model, object));
            }
        }
        for (const auto& [channel, shape] : targets.shapes) {
            if (reader.animated.contains(channel)) {
                read.shapes.emplace_back(shape, reader.weightsOf(*channel, builder.scene.blendShapes[shape].weight));
            }
        }
        if (!read.motions.empty() || !read.shapes.empty()) {
            std::ranges::sort(read.motions, {}, &Clip::Motion::object);
            Clip& clip = builder.addClip(stack->name, reader.duration());
            clip.motions = std::move(read.motions);
            clip.shapes = std::move(read.shapes);
        }
    }
}

} // namespace celsmith
