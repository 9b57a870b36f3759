#pragma once

#include "core/compile/light_groups.h"
#include "core/compile/portable/tree.h"
#include "core/nodes/value.h"
#include "core/scene/scene.h"

#include <QMap>

namespace celsmith {

struct CompiledScene;

/// How much of the ground shows.
enum class Floor { Whole, ShadowOnly, None };

/// Where a value comes from. Plans hold these and not the values, so that a plan outlasts a slider's move.
struct ValueSource {
    glm::vec4 constant{0}; ///< If there is no `read`.
    std::function<glm::vec4(const CompiledScene&)> read;
    QString key;                ///< The same for any two that read the same.
    std::optional<size_t> node; ///< The index of the only node that `read` depends on, if there is one.

    /// Colours are linear, and a choice is its index.
    glm::vec4 in(const CompiledScene& compiled) const { return read ? read(compiled) : constant; }
};

/// A value that the artist can change without a new shader. Its name never holds the user's text.
struct Uniform {
    QString name;
    QString group;
    Port port;
    ValueSource source;

    Type type() const;
};

/// An expression for a value of that type, which is kept in the four floats of `slot`. It holds in GLSL and HLSL.
QString readFromSlot(Type type, const QString& slot);

struct Sampler {
    QString name;
    QString group;
    std::shared_ptr<const Image> image; ///< Null for a buffer of the screen chain, and with `table`.
    bool isColor = true;                ///< Stored as sRGB.
    bool repeats = true;
    bool nearest = false;
    /// Makes the image, where that follows from the draws and the look's values.
    std::function<std::shared_ptr<const Image>(const CompiledScene&)> table;
};

/// Named values in order, and the expressions that they lead to.
struct Program {
    struct Statement {
        QString name;
        Term value;
    };

    /// A variable that each light changes.
    struct Sum {
        QString name;
        Term start;
        Term next;
    };

    std::vector<Statement> statements;
    std::vector<Sum> sums;
    QMap<QString, Term> results;

    bool isEmpty() const { return results.isEmpty(); }
    /// All that the results read, however indirectly.
    Reads reads() const;
    /// The same for any two programs that print the same.
    QString key() const;
};

/// What a set of programs reads from outside.
struct Bindings {
    std::vector<Uniform> uniforms;
    std::vector<Sampler> samplers;

    bool contains(const QString& name) const;
    Bindings among(const QSet<QString>& names) const;
};

/// How one material of the look shades one material of the model. The viewport and every export print this.
///
/// Each program for pixels has these results where they apply: `alpha` and `cutoff`; `is_cut`, true where nothing is
/// drawn; `through_opacity`. All but `cutout` also have `color`; `shown`, which adds the highlights; `coverage`;
/// `NAME_texel` for each buffer; and `base`, `normal`, `ambient`, `id` and `buffer_normal`, from which those are made.
struct MaterialPlan {
    Bindings bindings;
    /// If it is lit, also `light`, the next `light_sum`; and perhaps `highlight`, what one light adds.
    Program surface;
    /// Results: `position`, where it is drawn, in view space; and perhaps `sway`, by which it really moves in the
    /// world. Empty if it stays where the pose puts it.
    Program surfaceVertex;
    Program casterVertex; ///< The same for shadow maps, which know nothing of the camera.
    /// The same, with `overfill` on open sheets, and `moved`, where a surface that moves is drawn. Empty without a
    /// hull.
    Program hullVertex;
    Program hullPixel; ///< If it follows the light, also `light`. It takes no shadows.
    Program cutout;    ///< For passes that draw only depth.
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool twoSided = false;
    bool writesDepth = true;
    bool castsShadow = true;
    bool takesShadows = true;
    bool takesOwnShadow = true; ///< Or else only that of what lies outside its model.
    LightGroup lightGroup = SetGroup;
    int queueOffset = 0;
    bool showsThrough = false;    ///< Through hair.
    bool isFlattened = false;     ///< It is drawn away from where it stands.
    bool paintsLineWidth = false; ///< These two differ from pixel to pixel, and are in the fraction of its `id`.
    bool paintsMedia = false;
    bool isPhysical = false; ///< A node of that trait gives all of its colour and highlights.
    bool isShell = false;    ///< A modelled outline, which the screen chain takes for a hull.
    /// Lies behind everything else, so that it cannot cut into the outlines of what stands on it.
    bool isBackdrop = false;

    bool readsDepthBehind() const { return surface.reads().names.contains("depth_behind"); }
};

} // namespace celsmith
