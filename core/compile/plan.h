#pragma once

#include "core/nodes/value.h"
#include "core/scene/scene.h"

#include <QMap>
#include <QSet>

namespace celsmith {

/// When a value can be known. A wire cannot lead from a later phase to an earlier one.
enum class Phase {
    Surface, ///< Once a vertex or a pixel, before any light.
    Light,   ///< Once a light.
    Resolve, ///< Once a pixel, from the sum of the lights.
};

/// How much of the ground shows.
enum class Floor { Whole, ShadowOnly, None };

/// A value that the artist can change without a new shader. Its name never holds the user's text.
struct Uniform {
    QString name;
    QString group;
    Port port;
    glm::vec4 value; ///< Colours are linear, and a choice is its index.

    QString shaderType() const;
    /// A `#define` that reads it from an expression of four floats.
    QString definedAs(const QString& slot) const;
};

struct Sampler {
    QString name;
    QString group;
    std::shared_ptr<const Image> image; ///< Null for a buffer of the screen chain.
    bool isColor = true;                ///< Stored as sRGB.
    bool repeats = true;
    bool nearest = false;
};

struct Statement {
    QString type;
    QString name;
    QString expression;
    Phase phase = Phase::Surface;
};

/// Statements in order, in the language that every target shares, and the expressions that they lead to.
struct Program {
    std::vector<Statement> statements;
    QMap<QString, QString> results;

    bool isEmpty() const { return results.isEmpty(); }
    /// The declarations of one phase, a line each.
    QString print(Phase phase, int indent = 4) const;
    /// All statements and results, to search for names.
    QString text() const;
    /// Only the results named, with the statements that they need.
    Program trimmed(const QStringList& wanted) const;
};

/// What a set of programs reads from outside.
struct Bindings {
    std::vector<Uniform> uniforms;
    std::vector<Sampler> samplers;

    /// Those whose names are among `words`.
    Bindings usedBy(const QSet<QString>& words) const;
};

/// How one material of the look shades one material of the model. The viewport and every export print this.
struct MaterialPlan {
    Bindings bindings;
    /// Results: `color`, `base`, `normal`, `ambient`; if lit, `light` (the next sum); perhaps `highlight`, `alpha`
    /// and `cutoff`.
    Program surface;
    /// Results: `position`, in view space; on open sheets, `overfill`, which is handed to `hullPixel`. Empty without a
    /// hull.
    Program hullVertex;
    /// Results: `color`; for a cutout, `alpha` and `cutoff`; perhaps `overfill`, above 0 where nothing is drawn.
    Program hullPixel;
    /// Results: `alpha` and `cutoff`. Empty unless the material is a cutout.
    Program cutout;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool twoSided = false;
    bool writesDepth = true;
    bool castsShadow = true;
    bool takesShadows = true;
    int queueOffset = 0;
    float throughOpacity = 0; ///< How strongly it shows through hair.
    bool isShell = false;     ///< A modelled outline, which the screen chain takes for a hull.
    /// Lies behind everything else, so that it cannot cut into the outlines of what stands on it.
    bool isBackdrop = false;
};

} // namespace celsmith
