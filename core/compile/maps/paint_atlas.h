#pragma once

#include "core/scene/pose.h"

#include <QRect>

namespace celsmith {

/// A place on a model at rest, in the model's own space.
struct SurfacePoint {
    glm::vec3 place;
    glm::mat3 frame; ///< The tangent, the bitangent and the normal.
};

/// Gives each triangle that paint touches a cell of its own in one image, as fine as that paint needs. So paint owes
/// nothing to the model's UVs, and to any host it is an ordinary texture on the second UVs.
class PaintAtlas {
public:
    struct Cell {
        size_t instance = 0;
        size_t triangle = 0;
        int firstCorner = 0; ///< The one that faces the longest side, which lies at the cell's top left.
        std::array<SurfacePoint, 3> corners; ///< From that one on.
        Bounds bounds;
        QRect rect;

        /// These two count pixels from the cell's corner.
        SurfacePoint pointAt(QPoint pixel) const;
        QRect pixelsNear(glm::vec3 from, glm::vec3 to, float reach) const;
        glm::vec3 placeAt(QPoint pixel) const;
        size_t hash() const;

    private:
        glm::vec2 sharesAt(QPoint pixel) const;
    };

    /// `texelSizeWithin` gives the size that paint needs for a triangle of those bounds, or 0 if none touches it.
    PaintAtlas(const Scene& scene, std::vector<Instance> instances,
               const std::function<float(const Bounds&)>& texelSizeWithin);

    const std::vector<Cell>& cells() const { return m_cells; }
    /// With its second UVs in the atlas. Triangles that nothing touches read the blank corner.
    std::shared_ptr<const Mesh> meshOf(size_t instance) const;
    /// The mean of the normals within `reach` of a corner, by the area that they stand for.
    glm::vec3 meanNormalRound(const Cell& cell, int corner, float reach) const;

    /// How one cell is painted. Two with the same key give the same pixels.
    struct Painting {
        size_t key = 0;
        std::function<std::vector<glm::vec3>()> texels; ///< Row by row, from 0 to 1. Null to leave it blank.
    };
    std::shared_ptr<const Image> bake(const QString& name, glm::vec3 blank,
                                      const std::function<Painting(const Cell&)>& paint) const;

private:
    void pack(const std::vector<float>& texelSizes);

    std::vector<Instance> m_instances;
    std::vector<std::vector<glm::vec3>> m_places; ///< Of each instance's vertices.
    std::vector<Cell> m_cells;
    QSize m_size;
};

} // namespace celsmith
