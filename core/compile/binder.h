#pragma once

#include "core/base/text.h"
#include "core/compile/plan.h"
#include "core/import/images.h"
#include "core/look/look.h"

namespace celsmith {

/// An expression in a plan.
struct Term {
    QString text;
    QString type;
    Phase phase = Phase::Surface;
};

/// Names the uniforms and samplers of one plan. Names come from node types, so like graphs share a shader.
class Binder {
public:
    /// Without `images`, no file is read.
    explicit Binder(ImageCache* images) : m_images(images) {}

    /// `rim` for the first Rim node, then `rim_2`.
    QString prefix(const Node& node);
    Term uniform(const QString& group, const Port& port, glm::vec4 value);
    Term value(const QString& group, const Port& port, const Value& value);
    QString sampler(const Sampler& sampler);
    /// Whether the file of that input holds colours, and not data.
    static bool isColor(const Node& node, const QString& port);
    /// White, and a line in `missingImages`, if the file cannot be read.
    std::shared_ptr<const Image> image(const Node& node, const QString& port);

    Bindings bindings;
    QStringList faults; ///< Wiring that no shader can follow.
    QStringList missingImages;

private:
    ImageCache* m_images;
    QMap<QString, QString> m_prefixes;
    UniqueNames m_names;
};

} // namespace celsmith
