#pragma once

#include "core/match/picture_tones.h"
#include "core/match/tone_solver.h"

namespace celsmith {

/// What the camera sees of one material of the look.
struct MaterialInView {
    QString material;
    Hit spot;                      ///< Where it has its commonest colour.
    Color color;                   ///< That colour, unlit.
    std::vector<glm::vec2> places; ///< Where it has it: right and down from the middle, in heights of the picture.
};

/// The largest first.
std::vector<MaterialInView> materialsInView(const CompiledScene& compiled, const Camera& camera, double aspect);

/// For each material, the one of the picture's pairs that most likely stands for it: by where they lie, so far as the
/// two figures stand alike, and by their colours.
std::vector<std::optional<size_t>> proposePairs(const PictureTones& picture,
                                                const std::vector<MaterialInView>& materials);

/// For every hull and Ink Lines.
void setLineColor(Look& look, Color color);

} // namespace celsmith
