#include "core/import/reader/fbx/fbx_attributes.h"

namespace celsmith {
namespace {

/// The height of the picture over the film's own: under 1 where a wide picture is fitted to the film's width.
double heightOfGate(const FbxObject& camera, double filmAspect, double pictureAspect) {
    enum GateFit { None, Vertical, Horizontal, Fill, Overscan };
    const int fit = int(camera.number("GateFit", None));
    const bool fitsWidth = fit == Horizontal || (fit == Fill && pictureAspect > filmAspect) ||
                           (fit == Overscan && pictureAspect < filmAspect);
    return fitsWidth ? filmAspect / pictureAspect : 1;
}

double verticalFieldOfView(const FbxObject& camera, double aspect) {
    enum ApertureMode { BothAngles, HorizontalAngle, VerticalAngle, FocalLength };
    constexpr double millimetresInInch = 25.4;
    const int mode = int(camera.number("ApertureMode", camera.property("FieldOfView") ? VerticalAngle : FocalLength));
    const double angle = camera.number(mode == BothAngles ? "FieldOfViewY" : "FieldOfView", 0);
    const double filmHeight = camera.number("FilmHeight", 0.612) * camera.number("FilmSqueezeRatio", 1);
    const double tangent = mode == FocalLength
                               ? filmHeight *
                                     heightOfGate(camera, camera.number("FilmWidth", 0.816) / filmHeight, aspect) *
                                     millimetresInInch / 2 / camera.number("FocalLength", 0)
                               : std::tan(glm::radians(angle) / 2) / (mode == HorizontalAngle ? aspect : 1);
    return glm::degrees(2 * std::atan(tangent));
}

} // namespace

void addFbxLightOrCamera(const FbxDocument& document, const FbxObject& model, int object,
                         std::optional<glm::vec3> toTarget, SceneBuilder& builder) {
    for (const FbxObject* camera : model.childrenOf("NodeAttribute", "Camera")) {
        const double aspect = camera->number("AspectWidth", 320) / camera->number("AspectHeight", 200);
        // The SDK shows 30 units at a zoom of 1. Blender writes the width itself, in metres.
        const double orthoExtent =
            camera->number("OrthoZoom", 1) * (document.isFromBlender ? 1 : 30 * document.metresInUnit);
        const bool isOrthographic = camera->number("CameraProjectionType", 0) == 1;
        builder.addCamera(object, aimedTransform({}, toTarget.value_or(glm::vec3(1, 0, 0))),
                          verticalFieldOfView(*camera, aspect),
                          isOrthographic ? orthoExtent * heightOfGate(*camera, 1, aspect) : 0);
    }
    for (const FbxObject* light : model.childrenOf("NodeAttribute", "Light")) {
        const int type = int(light->number("LightType", 0));
        builder.scene.lights.push_back({object, aimedTransform({}, toTarget.value_or(glm::vec3(0, -1, 0))),
                                        light->vector("Color", glm::dvec3(1)) * light->number("Intensity", 100) / 100.0,
                                        type == 1   ? "sun"
                                        : type == 2 ? "spot"
                                                    : "point",
                                        float(light->number("OuterAngle", 45))});
    }
}

} // namespace celsmith
