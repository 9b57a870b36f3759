#include "tests/support/marks.h"

#include "core/look/edit/painting.h"
#include "tests/support/test.h"

namespace celsmith {

Stroke strokeFrom(glm::dvec3 from, glm::dvec3 to, double radius, Stroke::Effect effect) {
    return {effect, {}, {{from, radius}, {to, radius}}};
}

Shot paintedSample(QSize size) {
    Shot shot = framedShot({}, "basic", size).set("key.shadows=false hull.width=6");
    const Head& head = shot.scene->head;
    const auto onHead = [&](glm::vec3 point) { return glm::dvec3(head.centre + point * head.radius); };
    for (const auto& [use, stroke] :
         {std::pair(PaintUse::Shading,
                    strokeFrom(onHead({0.8, 0, 0.7}), onHead({0.3, -2.5, 0.6}), 0.5 * head.radius, Stroke::Subtract)),
          {PaintUse::LineWidth, strokeFrom(onHead({-1.6, 1, 0}), onHead({-1.6, -1, 0}), head.radius)},
          {PaintUse::InnerLines, strokeFrom(onHead({-0.6, -0.5, 0.75}), onHead({0, -0.6, 0.85}), 0.2 * head.radius)},
          {PaintUse::SmoothNormals,
           strokeFrom(onHead({-0.5, 0.7, 0.8}), onHead({0.5, 0.7, 0.8}), 0.6 * head.radius)}}) {
        shot.look.find(must(paintNodeFor(shot.look, "toon", use)))->set("strokes", Strokes{stroke});
    }
    const ShapeKey key{{0, 0, 1}, onHead({0, -2.2, 0.6}), {0, -0.7 * head.radius, 0}, 0.5 * head.radius};
    Node& shape = *shot.look.find(must(addShadowShape(shot.look, "toon", key, false)));
    must(setShapeKey(shape, {{1, 0, 0}, onHead({-0.5, -2.2, 0.5}), key.toTip, key.halfWidth}));
    shot.look.clip = "celsmith_wave";
    return shot.assemble();
}

} // namespace celsmith
