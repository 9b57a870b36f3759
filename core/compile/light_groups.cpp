#include "core/compile/light_groups.h"

#include "core/motion/humanoid.h"
#include "core/shot/shot_pose.h"

namespace celsmith {
namespace {

unsigned groupsNamed(const QString& name) {
    static const QHash<QString, unsigned> groups{{"everything", allLightGroups},
                                                 {"figures", HeroGroup | ExtrasGroup},
                                                 {"hero", HeroGroup},
                                                 {"extras", ExtrasGroup},
                                                 {"set", SetGroup}};
    return groups.value(name);
}

} // namespace

unsigned groupsLitBy(const Node& light) {
    return groupsNamed(light.get<QString>("shines_on"));
}

LightGroup lightGroupOf(const Node* material, LightGroup ofModel) {
    const unsigned named = material ? groupsNamed(material->get<QString>("light_group")) : 0;
    return named != 0 ? LightGroup(named) : ofModel;
}

LightGroup lightGroupOf(const Look& look, const Scene& scene, size_t model) {
    const Scene& own = ownScene(scene, model);
    const ModelSetup& setup = setupOf(look, scene, model);
    // A skeleton alone would not do, since a set may have one for its tram or its flags.
    const auto isFigure = [&] { return !own.joints.empty() && missingBones(mapBones(own, setup.bones)).isEmpty(); };
    return lightGroupOf(&setup.setup, model == 0 ? HeroGroup : isFigure() ? ExtrasGroup : SetGroup);
}

} // namespace celsmith
