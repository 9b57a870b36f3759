#pragma once

#include "core/compile/compiled_scene.h"

namespace celsmith {

/// Sorts the blended draws of a compiled scene. Making one does all that is the same for every camera.
class BlendSorter {
public:
    /// Something blended: its bounds, and the two planes along its mean normal that it lies between.
    struct Layer {
        Bounds bounds;
        glm::vec3 normal{0};
        std::vector<glm::vec3> points; ///< Three for each triangle.
    };

    struct Sorted {
        size_t draw = 0;
        std::vector<std::uint32_t> indices; ///< With its triangles from back to front.
    };

    explicit BlendSorter(const CompiledScene& compiled);

    /// Those that write depth first, then by queue offset, then from back to front.
    std::vector<Sorted> sort(const Camera& camera) const;

private:
    struct Blended {
        size_t draw = 0;
        std::pair<bool, int> turn;
        std::vector<Layer> pieces;
        std::vector<std::vector<std::uint32_t>> indices; ///< Of each piece.
    };

    static std::vector<std::uint32_t> sortedTriangles(const Blended& blended, const Camera& camera);

    std::vector<Blended> m_blended;
    std::vector<Layer> m_wholes;
};

} // namespace celsmith
