#pragma once

#include "core/compile/maps/box_tree.h"
#include "core/compile/maps/paint_atlas.h"
#include "core/look/look.h"

namespace celsmith {

/// What a baked map holds where there is nothing to bake.
glm::vec3 blankTexelOf(const QString& map);

/// Whether the node holds strokes or keys that were put on that model.
bool marksModel(const Node& node, const QString& model);

/// The maps that the Paint, Smooth Normals and Shadow Shape nodes of one material read, on some meshes of one model.
class PaintMaps {
public:
    PaintMaps(const std::vector<const Node*>& nodes, const Scene& scene, const QString& model,
              const std::vector<Instance>& instances);

    const PaintAtlas& atlas() const { return m_atlas; }
    bool touchesAnything(const Node& node) const;
    /// Null if it touches nothing.
    std::shared_ptr<const Image> bake(const Node& node, const QString& map) const;

    /// The brush's way from one dab of a stroke to the next, or the space of a shape.
    struct Mark {
        const Node* node = nullptr;
        const Stroke* stroke = nullptr;
        qsizetype dab = 0;
        Bounds bounds;
        float texelSize = 0;
        size_t hash = 0;
    };

private:
    float finestTexelWithin(const Bounds& bounds);
    PaintAtlas::Painting paintStrokes(const Node& node, const PaintAtlas::Cell& cell, float smoothingReach) const;

    std::vector<Mark> m_marks;
    BoxTree m_tree;
    /// Filled as the atlas is laid out.
    std::vector<std::vector<size_t>> m_marksOfCells;
    PaintAtlas m_atlas;
};

} // namespace celsmith
